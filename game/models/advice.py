from django.db import models


class FairSeed(models.Model):
    """A sealed seed whose deal a simulated player wins, found before anyone asked for it."""

    seed = models.CharField(primary_key=True, max_length=32)
    #: Who won it: a beginner, or the advisor, named by the digest of its weights.
    advisor = models.CharField(max_length=16)
