"""What all messages share."""

from collections.abc import Callable, Mapping
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from game.modes import Mode, kinds
from game.refusals import Code, malformed

#: The most bytes in a socket message or an API body.
MAX_MESSAGE_SIZE = 4096


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def of(cls, source: object, /, **given: object) -> Self:
        """Each field that is not `given` is the attribute of `source` with that name.

        Never the seed, which may be sealed.
        """
        names = {name for name, field in cls.model_fields.items() if field.is_required()}
        return cls(**{name: getattr(source, name) for name in names - {*given, "seed"}}, **given)

    @classmethod
    def read(cls, fields: Mapping[str, object]) -> Self:
        """From a form or a query string. Refuses with `malformed`."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise malformed(error.errors()) from None


class Tagged(Schema):
    """A message on a socket."""

    type: str


class Error(Tagged):
    type: Literal["error"] = "error"
    code: Code
    message: str


def kind_of(where: Callable[[Mode], object]) -> GetPydanticSchema:
    """Annotates a string that must be the kind of such a mode."""
    return GetPydanticSchema(lambda *_: core_schema.literal_schema(kinds(where)))


class Ping(Schema):
    type: Literal["ping"]


class Pong(Tagged):
    type: Literal["pong"] = "pong"
