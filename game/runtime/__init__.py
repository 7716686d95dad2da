"""What any live site needs: threads, timers, outages, metrics, Redis and rate limits."""
