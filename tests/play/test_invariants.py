import pytest
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.utils import timezone
from pydantic import ValidationError

from game.core.schemas import Schema
from game.models import Action, Game, Player
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play, start

pytestmark = pytest.mark.django_db


def refused(name, change):
    with pytest.raises(IntegrityError, match=name), transaction.atomic():
        change()


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize(
    "change", [{"outcome": "resigned"}, {"score": 50}, {"time_ms": 10**9}, {"result_version": 1}]
)
def test_a_result_cannot_be_rewritten(change):
    play(account(), NO_PLACE)
    refused("result_is_written_once", lambda: Game.objects.update(**change))


def test_an_action_cannot_be_changed_or_doubled():
    game = play(account(), WON, steps=1)
    refused("actions_are_append_only", lambda: Action.objects.update(cells=[9]))
    refused(
        "version",
        lambda: game.actions.create(version=1, type="undo", at=timezone.now(), clock_ms=0),
    )


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("rules_suit_the_kind", {"rules": "easy"}),
        ("daily_game_has_its_day", {"kind": "daily"}),
        ("race_game_has_its_race", {"kind": "race"}),
        ("guest_game_is_unranked", {"guest": "abc"}),
        ("seed_is_sealed_until_the_result", {"shown": True}),
        ("only_a_loss_has_a_reason", {"reason": "no_place"}),
        ("game_that_is_over_has_a_result", {"phase": "won"}),
        ("game_has_a_whole_result_or_a_deadline", {"deadline": None}),
        ("game_has_a_whole_result_or_a_deadline", {"score": 3}),
        ("game_has_a_whole_result_or_a_deadline", {"outcome": "lost", "deadline": None}),
    ],
)
def test_the_database_refuses_an_impossible_game(name, change):
    start(account())
    refused(name, lambda: Game.objects.update(**change))


def test_only_a_win_scores_52():
    start(account())
    result = {"time_ms": 1, "finished_at": timezone.now(), "result_version": 0, "deadline": None}
    for outcome, score in (("won", 51), ("lost", 52)):
        change = {"outcome": outcome, "score": score, **result}
        refused("only_a_win_scores_52", lambda change=change: Game.objects.update(**change))


def test_a_player_cannot_have_two_open_games_of_a_kind():
    game = start(account())
    game.pk = "x" * 12
    refused("(?i)unique", lambda: game.save(force_insert=True))


def test_all_spellings_of_a_name_are_one_account():
    jörg = Player.objects.create_user("Jörg")
    for spelling in ("JÖRG ", "Jo\u0308rg", "\uff2aörg"):
        assert Player.objects.get_by_natural_key(spelling) == jörg
        refused("(?i)unique", lambda spelling=spelling: Player.objects.create_user(spelling))
    assert str(jörg) == "Jörg"


@pytest.mark.one_stack
def test_a_message_never_takes_its_seed_from_a_game_by_itself():
    class Careless(Schema):
        id: str
        seed: str

    with pytest.raises(ValidationError, match="seed"):
        Careless.of(Game(seed="sealed"))
