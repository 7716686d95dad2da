"""What is needed to find outages, and to make up for them."""

from django.db import models


class Heartbeat(models.Model):
    """One row: when any process was last known to run, and to reach the database."""

    at = models.DateTimeField()


class LostDay(models.Model):
    """A day that an outage cut short. Missing its deal breaks no streak."""

    day = models.DateField(primary_key=True)
