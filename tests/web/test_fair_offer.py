import re

import pytest

pytestmark = pytest.mark.django_db


def offered(client, path="/"):
    """The kinds that a page's buttons start, the foremost first."""
    return re.findall(r'name="kind" value="(random|fair)"', client.get(path).text)


def test_the_home_page_offers_both_kinds_and_remembers_the_choice(client):
    assert offered(client) == ["random", "fair"]
    client.post("/games/", {"kind": "fair"})
    assert offered(client) == ["fair", "random"]
    chosen = client.post("/games/", {"kind": "seed", "seed": "1"})
    assert offered(client, chosen.url) == ["fair"]
    client.post("/games/", {"kind": "random"})
    assert offered(client) == ["random", "fair"]
