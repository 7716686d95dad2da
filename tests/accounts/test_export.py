import csv
import io

from game.accounts.export import BATCH
from game.core.viewers import Viewer
from game.engine import Position, seal
from game.models import Game
from tests.plays import NO_PLACE, move_of
from tests.support.games import play, send, start


def test_json_has_the_players_own_games_move_by_move_but_no_sealed_seed(site):
    ada = site.player()
    viewer = Viewer(ada.account.pk)
    lost = play(viewer, NO_PLACE)
    sealed = start(viewer)
    send(viewer, sealed, sealed.position.legal_moves[0])
    play(Viewer(site.player().account.pk), NO_PLACE)

    download = ada.http.get("/settings/games.json")
    first, second = download.json()["games"]
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert (first["id"], first["outcome"], first["score"]) == (lost.id, "lost", lost.score)
    position = Position.deal(first["seed"])
    for action in first["actions"]:
        position = position.play(move_of(action))
    assert position == lost.position
    assert (second["seed"], second["seal"], second["outcome"]) == (None, seal(sealed.seed), None)
    assert sealed.seed not in download.text + ada.http.get("/settings/games.csv").text


def test_names_and_seeds_stay_text_in_a_spreadsheet(site):
    player = site.player("-Ä1")
    viewer = Viewer(player.account.pk)
    for seed in ("-a1", "1-2", "1e5"):
        game = start(viewer, seed)
        send(viewer, game, game.position.legal_moves[0])
    content = player.http.get("/settings/games.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["seed"] for row in rows] == ["'-a1", "'1-2", "'1e5"]
    assert {row["player"] for row in rows} == {"'-Ä1"}


def test_no_games_and_many_games_both_make_a_whole_file(site):
    ada = site.player()
    empty = ada.http.get("/settings/games.json").json()
    assert empty.pop("account")["name"] == ada.account.name
    assert empty == {
        "skill": None,
        **{key: [] for key in ("games", "puzzles", "clubs", "past_weeks", "answers", "following")},
        **{key: [] for key in ("tournaments", "notices", "addresses", "provider", "tokens")},
        **{key: [] for key in ("races", "reports_made", "reports", "measures", "unsent_mail")},
        **{key: [] for key in ("parties", "hosted_parties")},
    }
    game = play(Viewer(ada.account.pk), NO_PLACE)
    row = Game.objects.values().get(pk=game.pk)
    del row["id"]
    copies = Game.objects.bulk_create(Game(**row | {"ranked": False}) for _ in range(BATCH))
    games = ada.http.get("/settings/games.json").json()["games"]
    assert sorted(g["id"] for g in games) == sorted(g.id for g in [game, *copies])
