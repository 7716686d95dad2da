"""A game's commentary and chances so far, for a replay or a spectator who comes late."""

from functools import lru_cache
from itertools import islice

from django.utils.translation import gettext as _
from pydantic import Field

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.schemas import Schema
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.commentary import Turns
from game.engine.progress import Act
from game.models import Game
from game.play.schemas import Remark
from game.play.states import versions
from game.play.visibility import is_result_withheld, state_for
from game.refusals import Code, Refusal


class Story(Schema):
    remarks: list[Remark]
    chances: list[float] = Field(
        description="The chance to win at each version from 0 on, as far as spectators get odds."
    )


def story_of(game: Game, viewer: Viewer) -> Story:
    state = state_for(game, viewer)
    if viewer.plays(game) and not state.result:
        raise Refusal(Code.FORBIDDEN, _("This game has no result yet."))
    # The version on which a party's player waits has a card that nobody has seen.
    story, last_turn = _story(game, state.version - state.waiting)
    if is_result_withheld(game):
        return story.model_copy(update={"chances": []})
    if state.seed or state.result:
        return story
    # Moves since the last card was turned can be taken back for free, so their chances are advice.
    return story.model_copy(update={"chances": story.chances[: last_turn + 1]})


@lru_cache(maxsize=256)
def _story(game: Game, last: int) -> tuple[Story, int]:
    """Up to version `last`, and the version of its last turn. No later action changes it."""
    turns, found, views = Turns(), {}, []
    for version in islice(versions(game), last + 1):
        views.append(view := version.progress.position.view)
        hinted = version.last is not None and version.last["type"] == Act.HINT
        if turn := turns.follow(view, hinted=hinted):
            found[version.number] = turn
    judged = () if game.rules == Rules.EASY else tuple(views)
    said, chances = ask(Priority.STUDY, jobs.story, tuple(found.values()), judged)
    remarks = [
        Remark.of(remark, version=version)
        for version, on_turn in zip(found, said, strict=True)
        for remark in on_turn
    ]
    story = Story(remarks=remarks, chances=[round(chance, 4) for chance in chances])
    return story, max(found, default=0)
