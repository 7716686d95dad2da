"""The text and the picture for each rule of the strategy guide, which `engine/guide.py` plays."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from game.engine.guide import Rule


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Promise
    text: Promise
    #: How a profile describes the habit of breaking this rule.
    habit: Promise
    #: The wins that this rule adds in 10,000 deals, measured by `make bench ARGS=guide`.
    adds: int
    #: In the notation of `{% diagram %}`. A test checks that it marks the guide's move.
    board: str
    card: str
    caption: Promise


LESSONS: dict[str, Lesson] = {
    Rule.BORROW: Lesson(
        _("Lend the edge to cards that can leave"),
        _(
            "Some cards leave at the next clearing: a ten, a card whose partner is on the board, "
            "and a card whose number is in the centre already. Put these on the edge, where there"
            " is most room, and save the centre. But leave the kings, queens or jacks there two "
            "free cells. One is enough if the centre has only one left."
        ),
        _("You spend the centre on cards that can leave"),
        70,
        "KS * * . / . 4H 9S . / JC 7D . . / . * * KH",
        "6C",
        _("The 6 will leave with the 4, so it saves the centre. The queens have most room."),
    ),
    Rule.CENTRE: Lesson(
        _("Fill the centre first"),
        _(
            "Every other number card goes in the centre. No face card ever needs it, so a card "
            "without a partner may lie there for many rounds and be in nobody’s way."
        ),
        _("You block the edge while the centre is free"),
        143,
        "KS . QC . / . 4H * . / JC * * . / . . . .",
        "8D",
        _("There is no 2 on the board, so the 8 may stay for long."),
    ),
    Rule.ROOM: Lesson(
        _("Go where there is most room"),
        _(
            "When a card goes on the edge, count the free cells of the kings, the queens and the "
            "jacks. Take one from those who have most, so that last cells go last."
        ),
        _("You take cells from face cards that have few"),
        315,
        "KS * QC 2H / JD 4H 9S . / JC 7D 4C . / KD * * .",
        "5D",
        _("The queens have three free cells, the jacks two and the kings one."),
    ),
    Rule.LOCK: Lesson(
        _("Never lock a face card out"),
        _(
            "Sometimes a card that will stay must take the last free cell of the kings, queens or"
            " jacks. Choose those who have a card in their cells that will leave. Then they get a"
            " cell back at the next clearing."
        ),
        _("You shut face cards out for a whole round"),
        11,
        "KS TH QC KD / JD 4H 9S JS / JC 7D 4C JH / KH QS * .",
        "5D",
        _("The 10 will free a queen’s cell. In the corner, the 5 would shut the last king out."),
    ),
    Rule.DUE: Lesson(
        _("Block those who are least likely to come"),
        _(
            "If kings, queens and jacks have equal room, count how many of each are on the board."
            " Take a cell from those with most: few of them are still to come."
        ),
        _("You block the face cards that are most likely to come"),
        100,
        "KS 2H 3C KD / JD 4H 9S JS / JC 7D 4C JH / KH QS . *",
        "TD",
        _("Only one king is still to come, but three queens."),
    ),
    Rule.MIX: Lesson(
        _("Spread the cards that are stuck"),
        _(
            "If it is still a tie, keep the cards without a partner apart. Put a card that will "
            "leave beside them, so that a cell there is free again after the clearing."
        ),
        _("You pile up cards that have no partner"),
        6,
        "KS TH QC . / JD 4H 9S JS / JC 7D 4C JH / 2H * * .",
        "5D",
        _("A 2 is stuck in a corner already, while the 10 will leave."),
    ),
    Rule.STAY: Lesson(
        _("Clear the edge, not the centre"),
        _(
            "When two equal cards could go but only one has a partner, remove the one on the edge."
            " The other does no harm in the centre."
        ),
        _("You clear the centre and leave the edge blocked"),
        411,
        "KS QH QC 3S* / JH 3H 9S 2C / JC 7D* 4C JD / 5D QS 4D KH",
        "back",
        _("The 7 takes the 3 from the corner, and the 3 in the centre stays."),
    ),
    Rule.OPEN: Lesson(
        _("Clear where it is tightest"),
        _(
            "If the equal cards all lie on the edge, free a cell for the face cards that would "
            "have fewest. If that is a tie, clear where more number cards lie."
        ),
        _("You leave face cards without a cell when you clear"),
        36,
        "KS QH QC 3S* / JH 4H 9S 3H / JC 2D 4C 7D* / 5D QS QD KH",
        "back",
        _("The 7 frees a jack’s cell in any case. So the 3 in the corner goes with it."),
    ),
}
