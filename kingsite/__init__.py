"""The project: settings, routing, the `kingsite` command and the Daphne server."""
