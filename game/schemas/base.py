"""What all messages share."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from game.refusals import Code, Refusal, malformed

#: The most bytes in a socket message or an API body.
MAX_MESSAGE_SIZE = 4096


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def read(cls, fields: Mapping[str, object]) -> Self:
        """From a form or a query string. Refuses with `malformed`."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise malformed(error.errors()) from None


class Error(Schema):
    type: Literal["error"] = "error"
    code: Code
    message: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(code=refusal.code, message=refusal.message)
