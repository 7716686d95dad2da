import re

import pytest

pytestmark = pytest.mark.django_db


def offered(client, path="/"):
    """The kinds that a page's buttons start, the foremost first."""
    return re.findall(r'name="kind" value="(random|fair)"', client.get(path).text)


def test_new_deals_stay_with_the_kind_that_was_chosen(client):
    assert offered(client, "/play/") == ["fair", "fair", "random"]
    client.post("/games/", {"kind": "fair"})
    chosen = client.post("/games/", {"kind": "seed", "seed": "1"})
    assert offered(client) == offered(client, chosen.url) == ["fair"]
    client.post("/games/", {"kind": "random"})
    assert offered(client) == ["random"]
