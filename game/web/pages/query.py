"""Reading a page's query string with the API's schemas, so that both refuse alike."""

from typing import TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, ValidationError

from game import refusals

_Schema = TypeVar("_Schema", bound=BaseModel)


def read_query(request: HttpRequest, schema: type[_Schema]) -> _Schema:
    given = {name: request.GET[name] for name in schema.model_fields if request.GET.get(name)}
    try:
        return schema.model_validate(given)
    except ValidationError as error:
        raise refusals.malformed(error.errors()) from None
