"""Races for tests: through the services, and on a running site."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from game.models import Game, Race
from game.races import entering, starting
from tests.support.programs import wait_for


def waiting(maker, *rivals, **options):
    race, _ = entering.make_race(viewer=maker, **options)
    for rival in rivals:
        entering.join_race(viewer=rival, race_id=race.id)
    return race


def skip_countdown(race_id):
    Race.objects.filter(pk=race_id, status="countdown").update(starts_at=timezone.now())


def dealt(race):
    """The racers' games, once the countdown has been cut short. Refreshes `race`."""
    skip_countdown(race.id)
    starting.begin_if_due(race_id=race.id)
    race.refresh_from_db()
    return [racer.game for racer in race.racers.all()]


def running(maker, *rivals, **options):
    """A race that has just been dealt, and then each racer's game."""
    race = waiting(maker, *rivals, **options)
    starting.start_race(viewer=maker, race_id=race.id)
    return race, *dealt(race)


def pass_time(race_id, **duration):
    """Moves a race's stored times into the past."""

    def earlier(*fields):
        return {field: F(field) - timedelta(**duration) for field in fields}

    Race.objects.filter(pk=race_id).update(**earlier("starts_at", "joined_at"))
    times = earlier("started_at", "moved_at", "deadline", "closes_at")
    Game.objects.filter(race=race_id).update(**times)


def race_of(maker, *rivals):
    """For a site's visitors: a race that has just been dealt, and then each racer's state."""
    race = maker.post("races").raise_for_status().json()
    for rival in rivals:
        rival.post(f"races/{race['id']}/join").raise_for_status()
    maker.post(f"races/{race['id']}/start").raise_for_status()
    skip_countdown(race["id"])
    race = wait_for_race(maker, race["id"], "running")
    return race, *(
        visitor.get(f"games/{racer['game']}").json()
        for visitor, racer in zip((maker, *rivals), race["racers"], strict=True)
    )


def wait_for_race(visitor, race_id, status):
    def has_status():
        race = visitor.get(f"races/{race_id}").json()
        return race if race["status"] == status else None

    return wait_for(has_status, what=f"the race to be {status}")


def seed_of(race):
    """The race's sealed seed, read from the site's database."""
    return Race.objects.get(pk=race["id"]).seed
