"""Measurements. Each one runs beside a peer, and reports the ratio."""
