"""A game on the day's deal, and the warm-up that a guest gets in its place."""

from datetime import date
from typing import Any

from django.db.models import Q
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_lazy, pgettext_lazy

from game.core.days import GRACE, end_of, today
from game.core.locks import lock_owner, locking
from game.core.viewers import Viewer
from game.daily.selectors import day_for, own_daily_game, warm_up_seed
from game.engine import Rules
from game.models import Daily, Game
from game.play.mode import Mode, register
from game.play.page_options import Link, PageOptions
from game.play.seeds import take_contest_seed
from game.play.starting import GameOptions, Started, deal_game
from game.refusals import Code, Refusal


class _PlayItFirst(Refusal):
    def __init__(self, day: date | None) -> None:
        message = _("Finish this daily deal yourself first. Then you can see how others play it.")
        super().__init__(Code.FORBIDDEN, message)
        #: The refusal's page links to this day's deal.
        self.day = day


@register
class DailyDeal(Mode):
    kind = "daily"
    label = pgettext_lazy("kind of game", "Daily deal")
    #: A day has one of them. Only the days from before there were lives are classic.
    rules = (Rules.LIVES, Rules.CLASSIC)
    shares_deal = offered_at_home = True
    invitation = gettext_lazy("Try the daily deal")
    start_page = Link(gettext_lazy("Daily deal"), reverse_lazy("daily"))
    template = "daily/game.html"
    page = PageOptions(
        reactions_need="result",
        challenge_before_seed=True,
        analysis_before_seed=True,
        analysis_opens=gettext_lazy("The analysis opens an hour after midnight."),
    )

    def rules_on_offer(self) -> tuple[Rules, ...]:
        stored = Daily.objects.filter(day=today()).values_list("rules", flat=True).first()
        return (Rules(stored or self.rules[0]),)

    def start(self, viewer: Viewer, options: GameOptions) -> Started:
        if viewer.player_id is None:
            message = _("The daily deal has one try per account. Log in or sign up to play it.")
            raise Refusal(Code.FORBIDDEN, message)
        daily = deal_of(day=today())
        with locking():
            lock_owner(viewer)
            if game := own_daily_game(viewer, daily.day):
                return game, False
            if daily.closes_at <= timezone.now() or daily.shown:
                # The site's clock or its time zone has been changed.
                raise Refusal(Code.FORBIDDEN, _("This daily deal is closed."))
            contest: dict[str, Any] = {"daily": daily, "closes_at": daily.closes_at}
            contest |= {"seed": daily.seed, "rules": Rules(daily.rules)}
            return deal_game(viewer=viewer, mode=self, **contest), True

    def can_start(self, viewer: Viewer) -> bool:
        return own_daily_game(viewer, today()) is None

    def locks_others_out(self, game: Game) -> bool:
        return not game.shown

    def locked(self, game: Game) -> Refusal:
        return _PlayItFirst(game.daily_id)

    def results_open_to(self, viewer: Viewer) -> Q:
        sealed_days = Daily.objects.filter(shown=False).values("day")
        done = Game.objects.filter(viewer.own_games, daily__in=sealed_days).exclude(outcome="")
        return Q(daily__in=done.values("daily"))

    def ranked_among(self, game: Game) -> Q:
        return Q(day=game.daily_id)

    def leaderboard_url(self, game: Game, **query: str) -> str:
        return reverse("daily", query={"day": str(game.daily_id), **query})

    def can_be_challenged(self, game: Game) -> bool:
        """True even while the deal is sealed, as the day's leaderboard shows the score anyway."""
        return True

    def takes_newcomers(self, game: Game) -> bool:
        return game.daily_id == today()

    def join_sealed_deal(self, viewer: Viewer, game: Game) -> Game:
        assert game.daily_id
        own = own_daily_game(viewer, game.daily_id)
        if own is None and not self.takes_newcomers(game):
            raise Refusal(Code.ILLEGAL, _("This daily deal is closed."))
        return own or self.start(viewer, GameOptions())[0]

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        if not (game.daily_id and game.outcome and viewer.plays(game)):
            return {}
        return {"day": day_for(viewer, game.daily_id)}


@register
class WarmUp(Mode):
    """Yesterday's daily deal, or another contest deal for someone who has played that already."""

    kind = "warmup"
    label = pgettext_lazy("kind of game", "Warm-up deal")
    rules = (Rules.LIVES, Rules.CLASSIC)
    ranked = False
    leads_to = "daily"
    template = "daily/warm_up_game.html"

    def new_seed(self, viewer: Viewer, rules: Rules) -> str:
        return warm_up_seed(viewer) or take_contest_seed()


def deal_of(*, day: date) -> Daily:
    """Creates it for the first player. If two come at once, both get the seed stored first."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    # Finding a seed is slow, so it must not happen inside a transaction.
    fields = {"seed": take_contest_seed(), "closes_at": end_of(day) + GRACE}
    return Daily.objects.get_or_create(day=day, defaults=fields)[0]
