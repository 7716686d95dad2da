import html
import re

import pytest

from tests.daily.days import classic_day, line, played
from tests.plays import WON
from tests.support.games import account, give_up_after_a_move, settle, start
from tests.support.reading import client_of, text_of

pytestmark = pytest.mark.usefixtures("march")


def calendar(client, query="", **headers):
    page = client.get(f"/daily/{query}", headers=headers)
    assert page.status_code == 200
    return re.search(r'<section[^>]* id="calendar".*?</section>', page.text, re.DOTALL)[0]


def links(markup):
    """Where each link leads, by the name that a screen reader gives it."""
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*aria-label="([^"]*)"', markup)
    return {html.unescape(name): html.unescape(url) for url, name in found}


def test_it_names_and_draws_what_became_of_each_day_and_leads_to_its_deal(march):
    ada, bob = account(), account("bob")
    march(2)
    classic_day(2)
    played(ada, *WON["steps"])
    for day, left in [(3, 3), (4, 1), (5, None)]:
        march(day)
        played(ada, *line(left, start(ada, kind="daily").seed))
    march(6)
    played(bob, "resign")
    march(7)
    start(ada, kind="daily")
    march(9)
    settle()
    give_up_after_a_move(ada, start(ada, kind="daily"))
    march(10)
    played(ada)

    markup = calendar(client_of(ada))
    assert links(markup) == {
        "March 2: Won": "/daily/?day=2026-03-02",
        "March 3: Flawless": "/daily/?day=2026-03-03",
        "March 4: Won, 2 lives lost": "/daily/?day=2026-03-04",
        "March 5: Out": "/daily/?day=2026-03-05",
        "March 6: Not played": "/daily/?day=2026-03-06",
        # She looked at it and made no move, which a streak does not count either.
        "March 7: Not played": "/daily/?day=2026-03-07",
        "March 9: Stopped early": "/daily/?day=2026-03-09",
        "March 10, today: In progress": "/daily/",
    }
    assert text_of(markup).startswith("March 2026")
    assert text_of(markup).endswith("2 days in a row · Longest streak 4")
    shapes = re.findall(r'<path d="([^"]*)"', markup.split("</table>")[0])
    assert (len(shapes), len(set(shapes))) == (6, 5)


def test_a_stranger_gets_the_past_deals_and_nobodys_results(client, march):
    played(account(), *line(3))
    march(12)
    markup = calendar(client)
    assert list(links(markup)) == ["March 10", "March 12, today"]
    assert "<svg" not in markup
    assert "With an account, your results and your streak appear here." in text_of(markup)


def test_the_months_go_from_the_first_deal_to_today_and_keep_the_day_shown(client, march):
    assert list(links(calendar(client))) == ["March 10, today"]
    played(account(), "resign")
    march(65)
    april = links(calendar(client))["Previous month"]
    assert links(calendar(client, april.split("#")[0])) == {
        "Previous month": "?month=2026-03#calendar",
        "Next month": "?month=2026-05#calendar",
    }
    assert "Next month" not in links(calendar(client))
    assert links(calendar(client, "?day=2026-03-10")) == {
        "Next month": "?day=2026-03-10&month=2026-04#calendar",
        "March 10": "/daily/?day=2026-03-10",
    }
    assert "March 2026" in calendar(client, "?day=0001-01-01")


@pytest.mark.parametrize(
    ("language", "month", "weekday", "blanks"),
    [
        ("en", "March 2026", "Sunday", 0),
        ("de", "März 2026", "Montag", 6),
        ("fr", "Mars 2026", "lundi", 6),
        ("es", "Marzo de 2026", "lunes", 6),
    ],
)
def test_weeks_begin_as_the_readers_language_has_it(client, language, month, weekday, blanks):
    markup = calendar(client, accept_language=language)
    assert text_of(markup).startswith(f"{month} {weekday[:2].capitalize()} {weekday} ")
    cells = [text_of(cell) for cell in re.findall(r"<td>.*?</td>", markup, re.DOTALL)]
    assert cells[: blanks + 31] == [""] * blanks + [str(day) for day in range(1, 32)]
    assert not any(cells[blanks + 31 :])


@pytest.mark.parametrize("typed", ["2026-03", "2026-3", "+2026-03+", ""])
def test_a_month_can_be_typed_loosely(client, typed):
    assert "March 2026" in calendar(client, f"?month={typed}")


@pytest.mark.parametrize(
    ("typed", "status", "message"),
    [
        *(
            (typed, 400, "There is no such month. Write it as in 2026-03.")
            for typed in ("2026-13", "0000-01", "March", "2026", "-1-1", "9" * 30 + "-01", "\0")
        ),
        ("2026-04", 404, "That month has not begun yet."),
        ("9999-12", 404, "That month has not begun yet."),
        ("2026-02", 404, "That month is before this site’s first daily deal."),
        ("0001-01", 404, "That month is before this site’s first daily deal."),
    ],
)
def test_a_month_that_cannot_be_shown_is_refused_with_the_reason(client, typed, status, message):
    page = client.get("/daily/", {"month": typed})
    assert (page.status_code, message in text_of(page)) == (status, True)
