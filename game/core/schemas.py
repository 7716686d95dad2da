"""What all messages share."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic_core import PydanticKnownError, core_schema

from game.features import kinds
from game.refusals import Code, malformed

if TYPE_CHECKING:
    from game.play.mode import Mode

#: The most bytes in a socket message or an API body.
MAX_MESSAGE_SIZE = 4096


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def of(cls, source: object, /, **given: object) -> Self:
        """Takes each field that is not `given` from `source`, except a seed: it may be sealed."""
        names = _required_fields(cls) - {*given, "seed"}
        return cls(**{name: getattr(source, name) for name in names}, **given)

    @classmethod
    def read(cls, fields: Mapping[str, object]) -> Self:
        """Parses a form or a query string, or refuses it as malformed."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise malformed(error.errors()) from None


@cache
def _required_fields(schema: type[Schema]) -> frozenset[str]:
    return frozenset(name for name, field in schema.model_fields.items() if field.is_required())


class Tagged(Schema):
    """A message on a socket."""

    type: str


class Error(Tagged):
    type: Literal["error"] = "error"
    code: Code
    message: str


def kind_of(where: Callable[["Mode"], object]) -> GetPydanticSchema:
    """Annotates a string that must be the kind of such a mode."""

    def check(kind: object) -> object:
        if kind not in kinds(where):
            raise PydanticKnownError("literal_error", {"expected": ", ".join(kinds(where))})
        return kind

    # Schemas are defined before the modes are registered, so the kinds are looked up each time.
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(check),
        lambda *_: {"type": "string", "enum": kinds(where)},
    )


class Ping(Schema):
    type: Literal["ping"]


class Pong(Tagged):
    type: Literal["pong"] = "pong"
