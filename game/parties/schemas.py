"""What the server says of a party, and what its host and its players send."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictBool, StrictStr

from game.core.schemas import Schema
from game.models import Party

Deals: TypeAlias = Annotated[int, Field(strict=True, ge=Party.DEALS[0], le=Party.DEALS[-1])]
Seconds: TypeAlias = Annotated[int, Field(strict=True, ge=Party.SECONDS[0], le=Party.SECONDS[-1])]
SeatStatus: TypeAlias = Literal["watching", "playing", "away", "out", "won", "left"]


class Row(Schema):
    """One seat. All but `moved` is as it stood when the present turn began."""

    seat: int
    rank: int | None = Field(description="Null until its player's first deal. Ties share a rank.")
    name: str = Field(description="Empty for a deleted account.")
    bot: bool
    advisor: int | None = Field(description="For the advisor, its strength from 1 to 3.")
    status: SeatStatus = Field(
        description="`watching` plays from the next deal. `away` is not waited for."
    )
    score: int = Field(description="The sum over all deals so far.")
    lives: int = Field(description="The sum of the lives left in all deals so far.")
    missed: int = Field(description="The turns in which the server had to move.")
    thinking_ms: int
    moved: bool = Field(description="Whether it has finished the present turn.")
    deal_lives: int | None = Field(description="The lives left in the present deal.")
    board: str | None = Field(description="Two characters for each cell, `--` if it is empty.")
    just_lost_life: bool = Field(description="In the last turn.")
    just_missed: bool = Field(description="The last turn.")


class LastTurn(Schema):
    card: str | None = Field(description="Null for a clearing.")
    cells: list[int] = Field(description="How many put the card on each cell, or cleared it.")


class DecidingTurn(Schema):
    """The turn of a deal that cost the room most of its chances, shown on one of its boards."""

    turn: int
    board: tuple[str | None, ...]
    card: str | None = Field(description="Null for a clearing.")
    played: tuple[int, ...]
    played_chance: float = Field(description="Of going on to win without another life.")
    advised: tuple[int, ...]
    advised_chance: float
    why: dict[str, object] = Field(description="The advisor's reason, like a state's `hint_why`.")
    slipped: int = Field(description="How many lost a tenth of their chance or more in this turn.")
    played_by: int = Field(description="How many played this turn.")


class Review(Schema):
    decisions: int = Field(description="How many turns the players played themselves, in all.")
    deciding_turn: DecidingTurn | None = Field(description="Null if nobody made a mistake.")


class Shared(Schema):
    """What everyone is told alike."""

    id: str
    code: str | None = Field(description="Null at the open table, and once `next` has it.")
    open_table: bool
    status: Literal["waiting", "running", "finished"]
    phase: Literal["placing", "clearing", "break"] | None = Field(
        description="While it runs: the sort of turn, or the break between two deals."
    )
    deals: int
    seconds: int
    door_open: bool
    given_names: bool
    paused: bool
    deal: int = Field(description="From 1; 0 before the start.")
    turn: int = Field(description="From 1 in each deal; 0 before the start.")
    card: str | None = Field(description="The card of this turn.")
    turned: int = Field(description="How many of the deal's 52 cards have been turned.")
    ends_in_ms: int | None = Field(
        description="What is left of the turn or the break; null while paused. At the open table"
        " also the time until the start, and how long the podium is shown."
    )
    length_ms: int | None = Field(description="What `ends_in_ms` counts down from.")
    people: int = Field(description="How many have a seat. Bots are not counted.")
    playing: int = Field(description="How many are still in this deal, without the advisor.")
    moved: int = Field(description="How many of those have finished this turn.")
    last_turn: LastTurn | None
    review: Review | None = Field(description="It comes a moment after a deal has ended.")
    next: str | None = Field(description="The party in which this one's room goes on.")


class PartyState(Shared):
    rows: list[Row] = Field(description="By rank, and then in the order of arrival.")
    me: Row | None = Field(description="Your own seat.")
    game: str | None = Field(description="The id of your game in the present deal.")
    hosts: bool = Field(description="Whether you are the host.")
    removed: bool = Field(description="Whether the host has removed you.")


class NewParty(Schema):
    deals: Deals = 3
    seconds: Seconds = 8
    given_names: StrictBool = Field(False, description="Whether names are given out, not typed.")
    club: StrictStr | None = Field(None, description="A club of yours, whose page then offers it.")


class Options(Schema):
    """What is left out stays as it is."""

    deals: Deals | None = Field(None, description="Only before the start.")
    seconds: Seconds | None = Field(None, description="It holds from the next turn on.")
    door_open: StrictBool | None = None
    given_names: StrictBool | None = Field(None, description="True also replaces all names.")


class Joining(Schema):
    code: StrictStr
    name: StrictStr | None = Field(None, description="By default an account's own name.")


class NewName(Schema):
    name: StrictStr


class Skip(Schema):
    """Name what you are skipping, so that a request that comes twice skips only once."""

    deal: int | None = Field(None, strict=True)
    turn: int | None = Field(None, strict=True)
    phase: Literal["placing", "clearing", "break"] | None = None


class Rows(Schema):
    rows: int | None = Field(None, ge=0, le=200, description="Only this many of the best rows.")
