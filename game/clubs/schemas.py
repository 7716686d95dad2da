"""Clubs, as their members see them."""

from pydantic import Field, StrictStr

from game.core.schemas import Schema


class ClubName(Schema):
    name: StrictStr


class Invitation(Schema):
    invite: StrictStr


class ClubState(Schema):
    id: str
    name: str
    invite: str = Field(description="Whoever sends it to `join` becomes a member.")
    owner: str
    members: list[str] = Field(description="Their names, in the order in which they joined.")
