"""Everything over HTTP: pages, account forms and the API."""
