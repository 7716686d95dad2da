"""Reading pages as a visitor does."""

import html
import re

from django.test import Client
from django.utils.html import strip_tags

from game.models import Player


def client_of(viewer):
    client = Client()
    client.force_login(Player.objects.get(pk=viewer.player_id))
    return client


def post(client, route, **body):
    return client.post(f"/api/v1/{route}", body, "application/json")


def text_of(page):
    """The words of a response, or of a piece of one, with single spaces between elements."""
    markup = page if isinstance(page, str) else page.text
    return " ".join(html.unescape(strip_tags(markup.replace("<", " <"))).split())


def rows_of(page):
    """The text of each table row that is not a heading."""
    rows = re.findall(r"<tr\b.*?</tr>", page.text, re.DOTALL)
    return [text_of(row) for row in rows if 'scope="row"' in row]


def link(page, label):
    """Where the first link whose text starts with `label` leads."""
    links = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    return next(html.unescape(url) for url, text in links if text_of(text).startswith(label))


def figures_on(page):
    """A profile's figures by their labels, in their order."""
    return dict(re.findall(r"<dt>([^<]*)</dt><dd>([^<]*)</dd>", page.text))


def story_of(profile):
    """What a profile was built from."""
    return profile.context["story"]()
