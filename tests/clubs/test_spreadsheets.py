"""Both CSV downloads, as readers in different countries get them."""

import csv
import re

import pytest
from django.utils import timezone

from game.models import Game
from game.web.spreadsheets import name_cell
from tests.plays import NO_PLACE
from tests.support.groups import enter, tournament_of


@pytest.mark.parametrize(
    ("browser", "chosen", "delimiter", "heading"),
    [
        (None, None, ",", "player"),
        ("en-US,en;q=0.9", None, ",", "player"),
        ("de-DE,de;q=0.9,en;q=0.8", None, ";", "Name"),
        ("en-US", "de", ";", "Name"),
        ("de-AT", "en", ";", "player"),
        ("fr", None, ";", "nom"),
        ("es-MX,es", None, ",", "nombre"),
        ("nl-NL", None, ";", "player"),
        ("*", None, ",", "player"),
    ],
)
def test_the_cells_are_where_the_readers_spreadsheet_expects_them(
    site, browser, chosen, delimiter, heading
):
    player = site.player(f"Jörg{timezone.now():%M%S%f}")
    cup = tournament_of(player, deals=1)
    lost = player.play(player.start(NO_PLACE["seed"]), NO_PLACE["steps"])
    enter(player, cup)
    Game.objects.filter(pk=lost["id"]).update(accuracy=0.25, to_analyse=False)
    if chosen:
        player.http.cookies.set("django_language", chosen)

    def rows(path):
        file = player.http.get(path, headers={"Accept-Language": browser} if browser else {})
        assert file.content.startswith(b"\xef\xbb\xbf")
        return list(
            csv.DictReader(file.content.decode("utf-8-sig").splitlines(), delimiter=delimiter)
        )

    game = rows("/settings/games.csv")[0]
    assert game[heading] == f"'{player.name}"
    assert ("0,25" if delimiter == ";" else "0.25") in game.values()
    time = r"\d{4}-\d\d-\d\d" + (r" [\d:]{8}" if delimiter == ";" else r"T[\d:.]+Z")
    assert sum(bool(re.fullmatch(time, cell)) for cell in game.values()) == 2
    assert [row[heading] for row in rows(f"/tournaments/{cup['id']}/results.csv")] == [player.name]


@pytest.mark.parametrize(
    "name",
    ["Jan05", "MÄRZ-3", "mrz24", "Okt2010", "août1", "dic-5", "1-2", "007", "-A1", "Wahr", "true"],
)
def test_a_name_that_would_be_misread_is_marked_as_text(name):
    assert name_cell(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Jan", "Jana05", "Mark5", "player3", "Jörg"])
def test_any_other_name_stands_as_it_is(name):
    assert name_cell(name) == name
