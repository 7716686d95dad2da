"""The leaderboards: by results, for one deal or day, and by skill."""
