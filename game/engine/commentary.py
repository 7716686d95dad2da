"""What is worth saying about a game. It is told from `View`s, so it knows no face-down card.

A move is judged only once the next card is up. Until then it could be taken back for free, and a
remark would be advice.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.engine.advisor import EXACT_CARDS, chance, chances_of_layouts
from game.engine.analysis import Grade, grade_of
from game.engine.cards import CELLS, CENTRE, DECK, FACES, MARKS, RANKS, Board, Card
from game.engine.layout import Layout
from game.engine.risk import boards_at_next_card, deadly_ranks
from game.engine.rules import Rules, View, removals

#: A danger is announced from this share of the face-down cards on.
_DANGEROUS = 0.075
#: To lose against a risk below the first is bad luck. To get past the second is a narrow escape.
_SMALL, _NARROW = 1 / 6, 1 / 3
#: A move is blamed or praised only if it moved the chance by this much.
_NOTICEABLE = 0.02
#: The best move is hard to find if the natural one keeps no more than this share of its chance.
_NATURAL_KEEPS = 0.92


class Topic(StrEnum):
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FIND = "find"
    DANGER = "danger"
    LAST_CELL = "last_cell"
    ESCAPE = "escape"
    UNLUCKY = "unlucky"
    LIFE = "life"
    CERTAIN = "certain"


@dataclass(frozen=True, slots=True)
class Remark:
    """`docs/protocol.md` says which fields each code has."""

    code: Topic
    card: Card | None = None
    ranks: str = ""
    count: int | None = None
    out_of: int | None = None
    good: tuple[int, ...] = ()
    bad: tuple[int, ...] = ()
    cleared: bool = False
    best: float | None = None
    chance: float | None = None
    lives: int | None = None


@dataclass(frozen=True, slots=True)
class Threat:
    """The `ranks` that end the game or cost a life: `count` `out_of` the face-down cards."""

    ranks: str
    count: int
    out_of: int
    #: Whether they would fill the board without a pair. If not, they are face cards without a cell.
    jams: bool

    @property
    def share(self) -> float:
        return self.count / self.out_of


class Turn(NamedTuple):
    """From one face-up card to the next."""

    before: View
    after: View
    #: The moves were not the player's own idea.
    hinted: bool = False


class Turns:
    """Finds the turns in a game's successive views. Views may be missing."""

    def __init__(self) -> None:
        self._start: View | None = None
        self._hinted = False
        self._fewest_unseen = len(DECK)

    def follow(self, view: View, *, hinted: bool) -> Turn | None:
        """The turn that ends with this view. A card that comes again after an undo is no news."""
        start, unseen = self._start, len(view.unseen)
        if start and len(start.unseen) == unseen:
            self._hinted |= hinted
            return None
        is_next = start and len(start.unseen) == unseen + 1 and view.card in start.unseen
        is_news = unseen < self._fewest_unseen
        turn = Turn(start, view, self._hinted) if start and is_next and is_news else None
        self._start, self._hinted = view, hinted
        self._fewest_unseen = min(unseen, self._fewest_unseen)
        return turn


def danger(view: View) -> Threat | None:
    """What the next card must not be, however the player gets there. So it hints at no move."""
    boards = list(boards_at_next_card(view))
    if view.rules is Rules.EASY and view.card:
        if view.card[0] in deadly_ranks(view.board, view.rules):
            return None
        # The player can make room first.
        boards += [view.board] * any(removals(view.board))
    if not boards:
        return None
    return _threat(set.intersection(*(deadly_ranks(b, view.rules) for b in boards)), view.unseen)


@lru_cache(maxsize=4096)
def comment(turn: Turn) -> tuple[Remark, ...]:
    """The remarks on the move, and then those on the cards. Most turns get none."""
    found = _on_move(turn), _on_card(turn), _on_outlook(turn)
    return tuple(remark for remark in found if remark)


def _threat(ranks: set[str], cards: tuple[Card, ...]) -> Threat | None:
    hits = [card[0] for card in cards if card[0] in ranks]
    named = "".join(rank for rank in RANKS if rank in hits)
    return Threat(named, len(hits), len(cards), not ranks <= set(FACES)) if hits else None


def _announced(view: View) -> Threat | None:
    """The danger, if it is worth a warning."""
    ahead = None if view.is_blocked else danger(view)
    return ahead if ahead and ahead.share >= _DANGEROUS else None


def _in_the_way(board: Board, ranks: str) -> tuple[int, ...]:
    """The number cards on the cells of these face cards."""
    held = ((cell, board[cell]) for cell in CELLS if MARKS[cell] in ranks)
    return tuple(cell for cell, card in held if card and card[0] not in FACES)


def _on_card(turn: Turn) -> Remark | None:
    """What the card that has just been turned did, or might have done."""
    view, card = turn.after, turn.after.card
    assert card
    deadly = deadly_ranks(view.board, view.rules)
    if not (faced := _threat(deadly, (card, *view.unseen))):
        return None
    odds = replace(_counted(Topic.ESCAPE, faced), card=card)
    if view.is_blocked and view.lives:
        return Remark(Topic.LIFE, card, bad=_in_the_way(view.board, card[0]), lives=view.lives - 1)
    if card[0] in deadly:
        is_surprise = faced.share < _SMALL and not _announced(turn.before)
        return replace(odds, code=Topic.UNLUCKY) if is_surprise else None
    ahead = danger(view)
    is_over = not ahead or ahead.share < faced.share
    return odds if faced.share >= _NARROW and is_over else None


def _on_outlook(turn: Turn) -> Remark | None:
    """What the cards that are still face down can do, if that has changed."""
    view = turn.after
    if _is_certain(view):
        return None if _is_certain(turn.before) else Remark(Topic.CERTAIN)
    ahead, known = _announced(view), _announced(turn.before)
    if not ahead or (known and set(ahead.ranks) <= set(known.ranks)):
        return None
    if not ahead.jams:
        bad = _in_the_way(view.board, ahead.ranks)
        card = view.card if view.card and view.card[0] in ahead.ranks else None
        return replace(_counted(Topic.DANGER, ahead), card=card, bad=bad, lives=view.lives)
    saving = _threat(set(RANKS) - set(ahead.ranks), view.unseen)
    return _counted(Topic.LAST_CELL, saving) if saving else None


def _counted(code: Topic, threat: Threat) -> Remark:
    return Remark(code, ranks=threat.ranks, count=threat.count, out_of=threat.out_of)


def _is_certain(view: View) -> bool:
    """Whether the right moves win in any order of the cards. What wins a classic game wins all."""
    classic = replace(view, rules=Rules.CLASSIC, lives=None)
    return len(view.unseen) <= EXACT_CARDS and chance(classic) == 1


def _on_move(turn: Turn) -> Remark | None:
    before, played = turn.before, turn.after.board
    if turn.hinted or before.is_blocked or before.rules is Rules.EASY:
        return None
    worth = _chances_of_boards(before, [played, *boards_at_next_card(before)])
    # Of the best boards, the one most like the player's.
    better = max(worth, key=lambda board: (worth[board], -len(_only_on(board, played))))
    best, kept = worth[better], worth[played]
    grade = grade_of(best, kept)
    if grade in (Grade.MISTAKE, Grade.BLUNDER) and best - kept >= _NOTICEABLE:
        return _compared(Topic(grade), turn, worth, better, played)
    if kept < best or before.board.count(None) < 2 or not before.card:
        return None
    natural = max(_natural(before, list(worth)), key=worth.__getitem__)
    if worth[natural] <= min(_NATURAL_KEEPS * best, best - _NOTICEABLE):
        return _compared(Topic.FIND, turn, worth, played, natural)
    return None


def _compared(
    code: Topic, turn: Turn, worth: dict[Board, float], better: Board, worse: Board
) -> Remark:
    good, bad = _only_on(better, worse), _only_on(worse, better)
    cleared = len(turn.after.removed) > len(turn.before.removed)
    best, kept = round(worth[better], 4), round(worth[worse], 4)
    return Remark(code, worse[bad[0]], good=good, bad=bad, cleared=cleared, best=best, chance=kept)


def _only_on(board: Board, other: Board) -> tuple[int, ...]:
    return tuple(cell for cell in CELLS if board[cell] and not other[cell])


def _natural(before: View, boards: list[Board]) -> list[Board]:
    """The placements that come to mind first: the centre, or else where there is most room."""
    free = [MARKS[cell] for cell in CELLS if not before.board[cell]]
    marks = {board: MARKS[_only_on(board, before.board)[0]] for board in boards}
    appeal = {board: (mark == CENTRE, free.count(mark)) for board, mark in marks.items()}
    return [board for board in boards if appeal[board] == max(appeal.values())]


def _chances_of_boards(before: View, boards: list[Board]) -> dict[Board, float]:
    """The chance with each board that this turn can leave, before the next card is turned."""
    seen = set(DECK) - set(before.unseen)
    layouts = {
        board: Layout.of(replace(before, board=board, removed=tuple(seen - set(board))))
        for board in boards
    }
    worth = chances_of_layouts(layouts.values())
    return {board: worth[layout] for board, layout in layouts.items()}
