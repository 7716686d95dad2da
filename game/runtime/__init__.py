"""Threads, timers, the request queue, outages, metrics, Redis and rate limits."""
