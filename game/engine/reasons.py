"""Why the advisor chose a move, as a fact about the board that anyone can check."""

from typing import TypeAlias

from game.engine.advisor import chances
from game.engine.cards import CENTRE, FACES, MARKS, PIPS, Card, is_face
from game.engine.layout import NUMBERS, RANK_OF, ZONE_OF, Layout
from game.engine.moves import Move, Place
from game.engine.rules import View

#: A `code` and its parameters. A `mark` is the letter of a face zone.
Why: TypeAlias = dict[str, str | int]

_CENTRE_ZONE = len(FACES)


def why(view: View, move: Move) -> Why:
    """The most telling of these that is true of `move`, the advisor's choice:

    | code | what is true |
    |---|---|
    | `face` | the card is a face card, and the cells with its `mark` are alike |
    | `only_cell`, `only_zone` | no other cell is free, or none of another kind |
    | `no_difference` | every move has the same chance |
    | `centre` | the card takes no cell that a face card could need |
    | `borrows` | the card can leave at the next clearing, and the centre stays free |
    | `keeps_open` | another move would take the last free cell for `mark`, which is still due |
    | `most_room` | no other zone has as many free cells as that of `mark` |
    | `fewest_due` | of the zones with a free cell, none awaits as few face cards: `count` |
    | `leaves` | the card can leave at the next clearing |
    | `all_open` | afterwards every face card that is still due has a free cell |
    | `any_order` | whatever is removed first, the same cells end up free |
    | `frees` | this frees a cell for `mark`, where an equal card in another zone could go instead |
    | `must_go` | these cards leave whatever else does |
    | `best_odds` | nothing simpler: it just has the best chance |
    """
    layout = Layout.of(view)
    if view.card is not None and isinstance(move, Place):
        forced = _forced_placement(layout, view.card)
        reason = _placement(layout, view.card, ZONE_OF[move.cell])
    else:
        forced = {"code": "any_order"} if len(list(layout.cleared())) == 1 else None
        reason = _removal(layout, view, move)
    if forced is None and len(set(chances(view).values())) == 1:
        return {"code": "no_difference"}
    return forced or reason or {"code": "best_odds"}


def _forced_placement(layout: Layout, card: Card) -> Why | None:
    if sum(layout.free) == 1:
        return {"code": "only_cell"}
    if is_face(card):
        return {"code": "face", "mark": card[0]}
    return {"code": "only_zone"} if max(layout.free) == sum(layout.free) else None


def _placement(layout: Layout, card: Card, zone: int) -> Why | None:
    if zone == _CENTRE_ZONE:
        return {"code": "centre"}
    rank, free, due = RANK_OF[card[0]], layout.free, layout.stock[NUMBERS:]
    others = [other for other in range(len(FACES)) if other != zone and free[other]]
    leaves = card in PIPS and layout.placed(rank, zone).leaving(rank) > layout.leaving(rank)
    if free[_CENTRE_ZONE]:
        return {"code": "borrows"} if leaves else None
    last = [other for other in others if free[other] == 1]
    if last and free[zone] > 1:
        return {"code": "keeps_open", "mark": FACES[max(last, key=due.__getitem__)]}
    if all(free[zone] > free[other] for other in others):
        return {"code": "most_room", "mark": FACES[zone]}
    if all(due[zone] < due[other] for other in others):
        return {"code": "fewest_due", "mark": FACES[zone], "count": due[zone]}
    if leaves:
        return {"code": "leaves"}
    if free[zone] > 1 and all(cells for cells, faces in zip(free, due, strict=False) if faces):
        return {"code": "all_open"}
    return None


def _removal(layout: Layout, view: View, move: Move) -> Why | None:
    ranks = {cell: RANK_OF[card[0]] for cell in move.cells if (card := view.board[cell])}
    spare = [cell for cell, rank in ranks.items() if sum(layout.on[rank]) > layout.leaving(rank)]
    if not spare:
        return {"code": "must_go"}
    for cell in spare:
        on = layout.on[ranks[cell]]
        if MARKS[cell] != CENTRE and on[ZONE_OF[cell]] < sum(on):
            return {"code": "frees", "mark": MARKS[cell]}
    return None
