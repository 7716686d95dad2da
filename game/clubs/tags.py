"""The QR code of a club's invitation."""

import segno
from django import template

register = template.Library()


@register.filter
def qr_code(address: str) -> str:
    """A data URI for the `src` of an image."""
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)
