"""Form fields that pages share."""

from typing import Any

from django import forms

from game.models.names import tidy_name


class TypedText(forms.CharField):
    """Its length is what its writer sees: a line break or an accented letter counts as one."""

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "").replace("\r\n", "\n")


class _IsSent(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        return name in data


class Button(forms.BooleanField):
    """True if the form was sent by the button with this name."""

    widget = _IsSent

    def __init__(self) -> None:
        super().__init__(required=False)
