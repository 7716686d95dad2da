"""A page refuses a damaged link in its reader's words. The API names the field."""

import pytest

from tests.support.games import account
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("link", "fault"),
    [
        ("/puzzles/?theme=bogus", "There are no such puzzles."),
        ("/leaderboard/?kind=bogus", "There is no such leaderboard."),
        ("/leaderboard/?by=bogus", "There is no such leaderboard."),
        ("/leaderboard/?period=bogus", "There is no such leaderboard."),
        ("/deals/5/?bots=bogus", "There is no such leaderboard."),
        ("/daily/?day=2026-02-30", "There is no such day."),
        ("/players/ada/?page=0", "There is no page with that number."),
        ("/players/?page=bogus", "There is no page with that number."),
    ],
)
def test_a_damaged_link_is_refused_without_internal_names(client, link, fault):
    account("ada")
    page = client.get(link)
    assert page.status_code == 400
    assert f"That did not work {fault} Check that the link is complete. To the" in text_of(page)


def test_a_damaged_form_is_refused_without_internal_names(client):
    page = client.post("/games/", {"kind": "bogus"})
    assert page.status_code == 400
    assert "Reload its page" in page.text
    assert "warmup" not in page.text


def test_the_api_names_the_field(client):
    assert "“by”" in client.get("/api/v1/leaderboard?by=bogus").json()["message"]
