"""Why the advisor chose a move, as a fact about the board that anyone can check."""

from typing import TypeAlias

from game.engine.advisor import chances
from game.engine.cards import CENTRE, FACES, MARKS, Card, is_face
from game.engine.guide import Placing, Rule, rule_for
from game.engine.layout import NUMBERS, RANK_OF, ZONE_OF, Layout
from game.engine.moves import Move, Place
from game.engine.rules import View

#: A `code` and its parameters. A `mark` is the letter of a face zone.
Why: TypeAlias = dict[str, str | int]

_CENTRE_ZONE = len(FACES)
_RULES: dict[object, Rule] = {
    "borrows": Rule.BORROW,
    "twin": Rule.BORROW,
    "centre": Rule.CENTRE,
    "keeps_open": Rule.ROOM,
    "most_room": Rule.ROOM,
    "locks": Rule.LOCK,
    "fewest_due": Rule.DUE,
    "joins": Rule.MIX,
    "apart": Rule.MIX,
}


def why(view: View, move: Move) -> Why:
    """The most telling of these that is true of `move`, the advisor's choice:

    | code | what is true |
    |---|---|
    | `face` | the card is a face card, and the cells with its `mark` are alike |
    | `pushes_out` | the face card is blocked, and it is best to make room by moving `card` |
    | `only_cell`, `only_zone` | no other cell is free, or none of another kind |
    | `no_difference` | every move has the same chance |
    | `centre` | the card takes no cell that a face card could need |
    | `borrows` | the card can leave at the next clearing, and the centre stays free |
    | `twin` | an equal card lies in the centre, and the centre stays free |
    | `keeps_open` | another move would take the last free cell for `mark`, which is still due |
    | `most_room` | no other zone has as many free cells as that of `mark` |
    | `locks` | on the last cell for `mark` it would leave none free after the next clearing |
    | `fewest_due` | of the zones with as much room, none awaits as few face cards: `count` |
    | `joins` | the card can leave, and no zone like this one has as many cards without a partner |
    | `apart` | no zone like this one has as few of those |
    | `leaves` | the card can leave at the next clearing |
    | `all_open` | afterwards every face card that is still due has a free cell |
    | `any_order` | whatever is removed first, the same cells end up free |
    | `frees` | this frees a cell for `mark`, where an equal card in another zone could go instead |
    | `must_go` | these cards leave whatever else does |
    | `best_odds` | nothing simpler: it just has the best chance |

    If that fact is what a rule of the guide rests on, `rule` names it.
    """
    if view.is_blocked:
        return {"code": "pushes_out", "card": str(view.board[move.cells[0]])}
    layout = Layout.of(view)
    if view.card is not None and isinstance(move, Place):
        forced = _forced_placement(layout, view.card)
        reason = _placement(layout, view.card, ZONE_OF[move.cell])
    else:
        forced = {"code": "any_order"} if len(list(layout.cleared())) == 1 else None
        reason = _removal(layout, view, move)
    if forced is None and len(set(chances(view).values())) == 1:
        return {"code": "no_difference"}
    found = forced or reason or {"code": "best_odds"}
    rule = _removal_rule(view, move) if found["code"] == "frees" else _RULES.get(found["code"])
    return found | {"rule": rule.value} if rule else found


def why_not(view: View, played: Move, *, best: Move, reason: Why) -> Why:
    """`reason` speaks for `best`. This is that, unless it is as true of the move that was `played`.

    | code | what is true |
    |---|---|
    | `less_room` | it took a cell of `mark`, which had fewer free ones than the best move's zone |
    | `lower_odds` | nothing simpler: it just has a lower chance |
    """
    free, theirs, ours = Layout.of(view).free, ZONE_OF[played.cells[0]], ZONE_OF[best.cells[0]]
    on_edge = isinstance(played, Place) and _CENTRE_ZONE not in (theirs, ours)
    if on_edge and free[theirs] < free[ours] and reason.get("mark") != FACES[theirs]:
        return {"code": "less_room", "mark": FACES[theirs], "rule": Rule.ROOM.value}
    rule = rule_for(view, good=best, bad=played)
    if rule == reason.get("rule") and reason["code"] != "best_odds":
        return reason
    return {"code": "lower_odds", "rule": rule.value} if rule else {"code": "lower_odds"}


def why_better(view: View, move: Move, *, than: Move) -> Why:
    """For a good move that need not be the best, with the rule that prefers it if one does.

    | code | what is true |
    |---|---|
    | `good_odds` | nothing simpler: its chance is the best, or very nearly |
    """
    reason = why(view, move)
    if reason["code"] == "best_odds":
        reason = {"code": "good_odds"}
    rule = reason.get("rule") or rule_for(view, good=move, bad=than)
    return reason | {"rule": str(rule)} if rule else reason


def _removal_rule(view: View, move: Move) -> Rule | None:
    rules = {rule_for(view, good=move, bad=other) for other in view.legal_moves}
    return next((rule for rule in (Rule.OPEN, Rule.STAY) if rule in rules), None)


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
    if is_face(card):
        return None
    here = Placing(layout, rank, zone)
    if free[_CENTRE_ZONE]:
        return {"code": "borrows"} if here.leaves else {"code": "twin"} if here.has_twin else None
    last = [other for other in others if free[other] == 1]
    if last and free[zone] > 1:
        return {"code": "keeps_open", "mark": FACES[max(last, key=due.__getitem__)]}
    if all(free[zone] > free[other] for other in others):
        return {"code": "most_room", "mark": FACES[zone]}
    rivals = [Placing(layout, rank, other) for other in others if free[other] >= free[zone]]
    if reason := _among_equals(here, rivals):
        return reason
    if here.leaves:
        return {"code": "leaves"}
    if free[zone] > 1 and all(cells for cells, faces in zip(free, due, strict=False) if faces):
        return {"code": "all_open"}
    return None


def _among_equals(here: Placing, rivals: list[Placing]) -> Why | None:
    """`rivals` are the other zones with as much room."""
    due = here.layout.stock[NUMBERS:]
    if not here.locks and rivals and all(rival.locks for rival in rivals):
        return {"code": "locks", "mark": FACES[rivals[0].zone]}
    if all(due[here.zone] < due[rival.zone] for rival in rivals):
        return {"code": "fewest_due", "mark": FACES[here.zone], "count": due[here.zone]}
    alike = [rival.stuck for rival in rivals if due[rival.zone] <= due[here.zone]]
    if here.leaves:
        return {"code": "joins"} if here.stuck > max(alike) else None
    return {"code": "apart"} if here.stuck < min(alike) else None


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
