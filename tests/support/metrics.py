from collections import Counter

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.support.site import LOOPBACK


def metric(site, name, *, by="worker", query=""):
    """Totals by one label, of a site that was given `KINGSITE_METRICS`."""
    url = f"http://127.0.0.1:{site.env['KINGSITE_METRICS']}/metrics{query}"
    totals = Counter()
    for family in text_string_to_metric_families(httpx.get(url, **LOOPBACK).text):
        for sample in (sample for sample in family.samples if sample.name == name):
            totals[sample.labels.get(by)] += sample.value
    return totals
