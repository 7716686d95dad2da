"""Texts from Django and allauth that players see, and whose German translation is formal.

Listing them here adds them to our catalog, which takes precedence and says "du".
"""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("You must type the same password each time.")
gettext_noop("You have signed out.")
gettext_noop("Enter a valid email address.")
gettext_noop("This field is required.")
ngettext_lazy(
    "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
    "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    "limit_value",
)
