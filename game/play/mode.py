"""What can differ between kinds of game. Callers ask a game's mode, and never which kind it is."""

from datetime import timedelta
from functools import partial
from typing import Any, TypeAlias, TypeVar

from django.db.models import Q
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext as _, gettext_lazy

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.moves import Move
from game.engine.progress import Act, Progress
from game.engine.rules import Phase, Position, Reason, View
from game.features import MODES
from game.models import Game, Outcome
from game.models.ids import new_sealed_seed
from game.play.page_options import Link, PageOptions
from game.play.starting import GameOptions, Started, checked_seed, reuse_or_deal
from game.refusals import Code, Refusal
from game.web.queries import Paging
from game.web.sockets import Consumer

NO_GAMES = Q(pk__in=[])
RULES_NAMES: dict[str, Promise] = {
    Rules.CLASSIC: gettext_lazy("classic rules"),
    Rules.EASY: gettext_lazy("easy rules"),
    Rules.LIVES: gettext_lazy("three lives"),
}
#: An outcome, and the position whose score and lives count.
Ending: TypeAlias = tuple[Outcome, Position]
_Mode = TypeVar("_Mode", bound="Mode")


def register(mode: type[_Mode]) -> type[_Mode]:
    MODES[mode.kind] = mode()
    return mode


class Mode:
    """A kind of game. By default it is shuffled, sealed until its result, ranked and listed."""

    #: The name that is stored with each game, in twelve characters at most.
    kind: str
    label: Promise

    # Starting

    #: Whether a player can ask for it by its kind. If not, its feature calls `deal_game`.
    requestable = True
    #: Whether its player can name the seed.
    takes_seed = False
    #: Whether its seed is secret at first.
    sealed = True
    #: Whether several players get the same deal. If so, a result does not show the seed: the
    #: feature must do that. A game then counts as played even if its player never acts.
    shares_deal = False
    #: The rules that its games can have. The first are the default.
    rules: tuple[Rules, ...] = (Rules.CLASSIC,)

    def check_rules(self, asked: Rules | None) -> None:
        """Refuses rules that a new game cannot have."""
        if asked and asked not in (choices := self.rules_on_offer()):
            message = _("The kind “%(kind)s” cannot have these rules. Expected: %(expected)s.")
            names = {"kind": self.kind, "expected": ", ".join(choices)}
            raise Refusal(Code.MALFORMED, message % names)

    def rules_on_offer(self) -> tuple[Rules, ...]:
        """Those of its `rules` that a game can have if it starts now."""
        return self.rules

    def start(self, viewer: Viewer, options: GameOptions) -> Started:
        """Starts a game that a player has asked for, or raises a `Refusal`."""
        rules = options.rules or self.rules[0]
        if options.seed is not None:
            seed = checked_seed(options.seed)
            return reuse_or_deal(viewer=viewer, mode=self, seed=seed, rules=rules)
        new_seed = partial(self.new_seed, viewer, rules)
        return reuse_or_deal(viewer=viewer, mode=self, seed=new_seed, rules=rules)

    def new_seed(self, viewer: Viewer, rules: Rules) -> str:
        return new_sealed_seed()

    def replaced_games(self) -> Q:
        """Selects those of a player's open games that a new one gives up."""
        return Q(kind=self.kind)

    # Playing

    #: Whether it has hints and undos.
    has_help = True
    #: Whether hints and undos are free. If not, using one writes the result.
    free_help = False
    #: If not, a game that is stuck has no result until it is resigned.
    loss_is_final = True
    #: A game is resigned after this long without an action.
    idle_limit = timedelta(hours=24)

    def extends_deadline(self, act: Act) -> bool:
        """Whether this action starts `idle_limit` anew."""
        return True

    def must_wait(self, before: Position, after: Position) -> bool:
        """Whether this action makes the game `waiting`. The feature must end that."""
        return False

    def too_late(self) -> str:
        """What a player is told whose action was made on an older version."""
        return _("The game has moved on in the meantime.")

    def hint(self, game: Game) -> jobs.Hint:
        if game.rules != Rules.EASY:
            return ask(Priority.PLAY, jobs.hint, game.position.view)
        # The advisor does not know the easy rules, so this hint looks at the stock.
        return ask(Priority.PLAY, jobs.hint_knowing_the_stock, game.position)

    def warnings(self, view: View) -> dict[Move, str]:
        """The moves to warn of, each with the face cards that it would leave without a cell."""
        return {}

    def undos_to_win(self, game: Game) -> int | None:
        """How many undos lead back to a winnable position. None if the player may not ask."""
        return None

    def result_of(self, act: Act, before: Progress, after: Progress) -> Ending | None:
        """The result, if this action settles it."""
        is_help = act is Act.HINT or (act is Act.UNDO and not before.undo_is_free)
        if is_help and not self.free_help:
            return Outcome.ASSISTED, before.position
        end = after.position
        if end.phase is Phase.LOST and (self.loss_is_final or act is Act.RESIGN):
            return Outcome.RESIGNED if end.reason is Reason.RESIGNED else Outcome.LOST, end
        return (Outcome.WON, end) if end.phase is Phase.WON else None

    def at_result(self, game: Game) -> None:
        """Runs in the transaction that writes a result."""

    def after_action(self, game: Game) -> None:
        """Runs after each action's commit. The action stands even if this fails."""

    def strike_result(self, game: Game) -> None:
        """Runs when an admin voids a result."""

    # Who sees it. `visibility.py` enforces the answers.

    #: Whether it appears in the lobby and on TV.
    listed = True
    #: For a kind that is not listed, whether a player can have one of its games listed.
    can_invite = False
    #: Whether those who are locked out get in with a result of their own on the same deal.
    result_unlocks = True

    def unlisted_games(self) -> Q:
        """For a listed kind, selects the games for which `is_listed` is false."""
        return NO_GAMES

    def lingering_games(self) -> Q:
        """Selects those of its games that stay in the lobby after their last move."""
        return NO_GAMES

    def locks_others_out(self, game: Game) -> bool:
        """Whether others cannot see it at all, except as `result_unlocks` allows."""
        return False

    def is_listed(self, game: Game) -> bool:
        return self.listed or game.audience

    def locked(self, game: Game) -> Refusal:
        """What those who are locked out are told."""
        return Refusal(Code.FORBIDDEN, _("This deal is still sealed. Ask again once it is shown."))

    def results_open_to(self, viewer: Viewer) -> Q:
        """Selects others' games whose results the viewer may know while the seed is sealed."""
        return NO_GAMES

    def holds_back(self, game: Game) -> bool:
        """Whether others see it only as far as `horizon`, even if it has a result by now."""
        return False

    def horizon(self, game: Game) -> int:
        """How many cards of a game that is held back others may see."""
        return 1

    def read_horizons(self, games: list[Game]) -> None:
        """Can prefetch the horizons of these games, to save `horizon` a query for each."""

    def other_topics(self, game: Game) -> list[str]:
        """The topics of the rooms that get its states, in addition to the game's own room."""
        return []

    def admit_spectator(self, game: Game, socket: Consumer) -> None:
        """Runs on the event loop, when a spectator's socket has entered the game's room."""

    # Where it counts

    #: Whether its results go on the leaderboards. If it is sealed, they also count for skill.
    ranked = True
    #: Whether it counts in a profile's figures, and its mistakes become puzzles.
    on_record = True

    def why_unranked(self, game: Game) -> str | None:
        """In a few words, why its result is on no leaderboard."""
        if game.voided:
            return _("struck by an admin")
        if game.guest:
            return _("begun as a guest")
        if not self.ranked:
            return _("for practice")
        if game.player is None:
            return _("no account")
        if game.player.barred:
            return _("barred from the leaderboards")
        return None if game.ranked else self.why_rank_was_lost(game)

    def why_rank_was_lost(self, game: Game) -> str:
        return _("deal played before") if game.played or not game.outcome else _("never begun")

    def ranked_among(self, game: Game) -> Q | None:
        """Selects the `Entry` rows to rank its result among. None ranks its player by wins."""
        return None

    def leaderboard_url(self, game: Game, **query: str) -> str:
        return reverse("leaderboard", query={"kind": self.kind, **query})

    def ratings(self, viewer: Viewer, paging: Paging) -> Schema | None:
        """Its players' ratings, if it has any. Its leaderboard then opens on those."""
        return None

    # As a score to beat

    def can_be_challenged(self, game: Game) -> bool:
        return game.shown

    def takes_newcomers(self, game: Game) -> bool:
        """Whether someone can still begin the sealed deal of a game that can be challenged."""
        return False

    def join_sealed_deal(self, viewer: Viewer, game: Game) -> Game:
        """Returns or starts the viewer's own game on the sealed deal of a challenge."""
        raise self.locked(game)

    # On pages

    #: Whether a game's label says which rules it has.
    names_rules = False
    #: Whether "New deal" on its page starts another game of this kind.
    deals_anew = False
    #: Whether the home page offers this kind to someone who played it last, if `can_start`.
    offered_at_home = False
    #: The kind that a player is invited to try after a win, unless that was under the easy rules.
    leads_to: str | None = None
    #: The label of the button with which another kind's `leads_to` offers this one.
    invitation: Promise | None = None
    #: The page where its games start. Its invitation and its empty leaderboard link there.
    start_page: Link | None = None
    #: The template of its games' page. A mode's own template must extend this default.
    template = "play/game.html"
    page = PageOptions()

    def played_at(self, game: Game) -> str | None:
        """The address of the page where its player plays it, if that is not the game's own."""
        return None

    def can_start(self, viewer: Viewer) -> bool:
        return True

    def label_under(self, rules: str) -> str:
        return f"{self.label}, {RULES_NAMES[rules]}" if self.names_rules else str(self.label)

    def heading(self, game: Game) -> str:
        return self.label_under(game.rules)

    def name_without_account(self, game: Game) -> str:
        """The player's name to show for a game that belongs to no account and no guest."""
        return _("Deleted account")

    def page_context(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        """What it adds to the context of a game's page."""
        return {}
