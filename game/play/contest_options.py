"""What the maker of a race or of a tournament chooses for its games."""

from typing import Literal, TypeAlias

from pydantic import Field

from game.core.schemas import Schema

ContestRules: TypeAlias = Literal["lives", "classic"]


class ContestOptions(Schema):
    rules: ContestRules = Field("lives", description="The deals are of the same sort under both.")
