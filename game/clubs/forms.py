"""The forms on the clubs' pages. The services validate names, because the API needs that too."""

from django import forms

from game.web.pages import Button


class NameForm(forms.Form):
    name = forms.CharField(required=False, strip=False)


class MembersForm(NameForm):
    """The buttons of the members' page. If none was pressed, the form renames the club."""

    leave = Button()
    delete = Button()
    renew = Button()
    #: These two carry a member's name.
    remove = forms.Field(required=False)
    heir = forms.Field(required=False)
