from datetime import timedelta
from itertools import count

import pytest
from django.test import Client
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.hooks import faults
from game.core.viewers import STRANGER, Viewer
from game.engine.players import Strength
from game.leaderboards import skill
from game.leaderboards.selectors import skill_leaderboard
from game.models import Game, Player, Review, Skill
from game.moderation.services import set_barred
from game.web.queries import Paging
from tests.plays import NO_PAIRS
from tests.support.games import account, play, play_dealt, review_all, send, start
from tests.support.reading import client_of, rows_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _known_deals(monkeypatch):
    seeds = (f"deal-{number}" for number in count())
    monkeypatch.setattr("game.play.mode.new_sealed_seed", lambda: next(seeds))


def regular(name, strength, games=10):
    viewer = account(name)
    for _ in range(games):
        play_dealt(viewer, strength)
    review_all()
    return viewer


def leaderboard(viewer=STRANGER, **query):
    return [
        (row.rank, row.player, row.games) for row in skill_leaderboard(viewer, Paging(**query)).rows
    ]


def test_the_better_player_ranks_first_and_barring_and_deleting_keep_it_right():
    regular("bea", Strength.CASUAL)
    ada = Player.objects.get(pk=regular("ada", Strength.MASTER).player_id)
    assert leaderboard() == [(1, "ada", 10), (2, "bea", 10)]
    set_barred(player=ada, barred=True)
    assert leaderboard() == [(1, "bea", 10)]
    set_barred(player=ada, barred=False)
    assert leaderboard()[0] == (1, "ada", 10)
    assert list(faults()) == []
    delete_account(player=ada)
    assert (leaderboard(), Review.objects.count()) == ([(1, "bea", 10)], 10)


def test_before_ten_games_the_reader_is_told_how_many_are_missing():
    ada = regular("ada", Strength.MASTER, games=3)
    answer = client_of(ada).get("/api/v1/skill").json()
    assert (answer["rows"], answer["me"]["rank"], answer["me"]["games"]) == ([], None, 3)
    page = client_of(ada).get("/leaderboard/?by=skill")
    assert "7 more games, and you have a rank." in text_of(page)
    assert "The first place is free." in text_of(page)
    me = answer["me"]
    assert rows_of(page) == [f"– ada You +{me['change']} {me['skill']} {me['tier'].title()}"]


@pytest.mark.parametrize(
    ("value", "tier", "following", "missing", "gained"),
    [
        (0, "novice", "jack", 87, 0),
        (86.9, "novice", "jack", 0.1, 6.9),
        (87, "jack", "queen", 5, 0),
        (93.7, "queen", "king", 2.3, 1.7),
        (98.9, "king", "ace", 0.1, 2.9),
        (99, "ace", None, 0, 0),
        (100, "ace", None, 0, 0),
    ],
)
def test_a_skill_has_a_tier_and_a_way_to_the_next(value, tier, following, missing, gained):
    level = skill.Level(value, change=0)
    assert (level.tier.key, level.next and level.next.key) == (tier, following)
    assert (level.missing, level.gained) == (missing, gained)


def test_the_profile_says_the_tier_and_what_the_next_takes(client):
    regular("ada", Strength.MASTER, games=2)
    Skill.objects.update(value=93.7)
    assert (
        "Tier: Queen Skill 93.7 +8.7 in the last 7 days 2.3 more to the next tier: King, at 96."
    ) in text_of(client.get("/players/ada/"))
    Skill.objects.update(value=99.5)
    assert "next tier" not in text_of(client.get("/players/ada/"))


def test_the_leaderboard_shows_what_only_the_last_seven_days_changed(client, monkeypatch):
    def change():
        return client.get("/api/v1/skill").json()["rows"][0]["change"]

    with monkeypatch.context() as clock:
        long_ago = timezone.now() - timedelta(days=8)
        clock.setattr(timezone, "now", lambda: long_ago)
        ada = regular("ada", Strength.MASTER)
    before = Skill.objects.get().value
    assert change() == 0
    for sign, games in [("+", [[]]), ("\N{MINUS SIGN}", [["resign"]] * 4)]:
        for then in games:
            play_dealt(ada, Strength.MASTER, *then, moves=2 if then else None)
        review_all()
        assert change() == round(Skill.objects.get().value - before, 1)
        assert f"{sign}{abs(change())} " in rows_of(client.get("/leaderboard/?by=skill"))[0]


def test_a_rows_change_is_worked_out_once(client, django_assert_max_num_queries):
    regular("ada", Strength.CASUAL)
    client.get("/api/v1/skill")
    with django_assert_max_num_queries(1):
        client.get("/api/v1/skill")


def test_only_ranked_sealed_games_count_once_their_seed_is_shown():
    ada = account()
    play(ada, NO_PAIRS)
    daily = play_dealt(ada, Strength.CASUAL, kind="daily")
    start(ada), start(ada, "7")
    review_all()
    assert list(Review.objects.values_list("counts", flat=True)) == [False]
    assert Client().get(f"/api/v1/games/{daily.id}/skill").status_code == 403
    assert not Skill.objects.exists()
    Game.objects.filter(pk=daily.pk).update(shown=True)
    review_all()
    assert Skill.objects.get().games == 1


def test_an_action_by_token_is_no_way_out_of_a_bad_game():
    ada = regular("ada", Strength.MASTER)
    game = play_dealt(ada, Strength.CASUAL, moves=3)
    send(Viewer(ada.player_id, by_token=True), game, "resign")
    review_all()
    assert (leaderboard(), leaderboard(bots=True)) == ([], [(1, "ada", 11)])


def test_each_game_says_what_it_did_and_the_changes_add_up(client):
    ada = regular("ada", Strength.MASTER, games=2)
    quit_game = play_dealt(ada, Strength.MASTER, "resign", moves=2)
    assert client.get(f"/api/v1/games/{quit_game.id}/skill").json()["pending"]
    review_all()
    games = Game.objects.order_by("finished_at")
    said = [client.get(f"/api/v1/games/{game.id}/skill").json() for game in games]
    assert [(each["change"] > 0, each["stopped"]) for each in said] == [
        *[(True, False)] * 2,
        (False, True),
    ]
    value = Skill.objects.get().value
    assert said[-1]["skill"] == value == pytest.approx(85 + sum(each["change"] for each in said))
    assert [value for _, value in skill.skill_history(ada.player_id)] == [s["skill"] for s in said]


def test_the_profile_names_habits_to_their_owner_alone(client):
    ada = regular("ada", Strength.CASUAL)
    costliest = skill.habits(ada.player_id)[0]
    page = client_of(ada).get("/players/ada/").text
    assert f"/games/{costliest.worst.game}/#move-{costliest.worst.mistake.version}" in page
    assert f"/puzzles/?theme={costliest.rule}" in page
    assert "?theme=" not in client.get("/players/ada/").text


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda: Review.objects.update(stopped=True), "review differs"),
        (lambda: Review.objects.all().delete(), "review differs"),
        (lambda: Skill.objects.update(value=99), "skill differs"),
        (lambda: Skill.objects.all().delete(), "skill differs"),
    ],
)
def test_verify_finds_damage(damage, named):
    regular("ada", Strength.CASUAL, games=1)
    damage()
    assert named in next(faults())


def test_admins_can_list_suspicious_accounts_and_nothing_else_happens(admin_client):
    regular("ada", Strength.MASTER), regular("bea", Strength.CASUAL, games=1)
    Review.objects.filter(player__name="ada").update(hard=9, matched=9)
    play_dealt(Viewer(Player.objects.get(name="ada").pk), Strength.MASTER)
    review_all()
    listed = admin_client.get("/admin/game/player/?skill__suspicious__exact=1").context["cl"]
    assert [player.name for player in listed.result_list] == ["ada"]
    assert leaderboard() == [(1, "ada", 11)]
