"""The forms for making a tournament, and for the buttons on its page."""

from collections.abc import Iterable

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from game.models import Club
from game.tournaments.schemas import FEWEST_MINUTES, MOST_DEALS, MOST_MINUTES, NewTournament
from game.web.pages import Button

_DAY = 24 * 60
_DEFAULTS = {"deals": 3, "minutes": _DAY}
_LENGTHS = {
    30: _("Half an hour"),
    60: _("An hour"),
    180: _("An evening: three hours"),
    _DAY: _("A day"),
    3 * _DAY: _("Three days"),
    7 * _DAY: _("A week"),
    14 * _DAY: _("A fortnight"),
}
_RULES = {"lives": _("Three lives"), "classic": _("Classic rules")}
_BAD_NUMBER = ("invalid", "min_value", "max_value")
_BAD_START = dict.fromkeys(
    ("invalid", "ambiguous_timezone"),
    _("Give a day and a time, outside the hour in which the clocks change."),
)


class TournamentForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("Left empty, it is named by its day."),
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    club = forms.ChoiceField(
        label=_("For"),
        required=False,
        error_messages={"invalid_choice": _("You are no longer a member of that club.")},
    )
    deals = forms.IntegerField(
        label=_("Deals"),
        required=False,
        min_value=1,
        max_value=MOST_DEALS,
        error_messages=dict.fromkeys(_BAD_NUMBER, _("A tournament has 1 to 20 deals.")),
    )
    rules = forms.ChoiceField(
        label=_("Rules"),
        required=False,
        choices=_RULES,
        error_messages={"invalid_choice": _("Choose three lives or the classic rules.")},
    )
    minutes = forms.IntegerField(
        label=_("Length"),
        required=False,
        min_value=FEWEST_MINUTES,
        max_value=MOST_MINUTES,
        widget=forms.Select(choices=list(_LENGTHS.items())),
        error_messages=dict.fromkeys(
            _BAD_NUMBER, _("A tournament lasts from 10 minutes to 14 days.")
        ),
    )
    #: This is read in the site's time zone.
    local_start = forms.DateTimeField(
        label=_("Start"),
        help_text=_("Left empty, it starts now."),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages=_BAD_START,
    )
    #: The page's script fills this in: `local_start` with the visitor's time zone. It takes
    #: precedence.
    starts_at = forms.DateTimeField(
        required=False, widget=forms.HiddenInput, error_messages=_BAD_START
    )

    def __init__(self, data: QueryDict | None, *, clubs: Iterable[Club]) -> None:
        own = [(club.id, club.name) for club in clubs]
        initial = {**_DEFAULTS, "club": own[0][0] if own else ""}
        super().__init__(data, initial=initial, auto_id="%s")
        club = self.fields["club"]
        assert isinstance(club, forms.ChoiceField)
        club.choices = [("", _("Everyone")), *own]
        if not (own or self.data.get("club")):
            del self.fields["club"]

    def clean(self) -> None:
        if self.cleaned_data.get("starts_at"):
            self.errors.pop("local_start", None)
        elif "starts_at" in self.errors:
            self.errors["local_start"] = self.errors.pop("starts_at")

    @property
    def is_from_club_button(self) -> bool:
        """The button on a club's page sends no name. Pressing it twice makes one tournament."""
        return "name" not in self.data

    def new_tournament(self) -> NewTournament:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        return NewTournament.read({**_DEFAULTS, "starts_at": given.get("local_start"), **given})


class ButtonsForm(forms.Form):
    """If neither button was pressed, the form starts or resumes a game."""

    cancel = Button()
    remind = Button()
