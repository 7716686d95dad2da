from ipaddress import ip_network

import pytest

from kingsite.proxy import with_real_client


@pytest.mark.parametrize(
    ("peer", "headers", "real"),
    [
        ("10.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        ("::ffff:10.0.0.1", ["2001:db8::7"], "2001:db8::7"),
        ("10.0.0.1", ["192.0.2.99, 192.0.2.7, 10.0.0.2"], "192.0.2.7"),
        ("10.0.0.1", ["192.0.2.99", "192.0.2.7"], "192.0.2.7"),
        ("10.0.0.1", ["192.0.2.99, unknown"], "10.0.0.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("192.0.2.7", ["192.0.2.99"], "192.0.2.7"),
    ],
)
def test_only_what_trusted_proxies_wrote_is_believed(settings, peer, headers, real):
    settings.KINGSITE_TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    scope = {"client": [peer, 1], "headers": [(b"x-forwarded-for", h.encode()) for h in headers]}
    assert with_real_client(scope)["client"][0] == real


def test_without_a_proxy_the_header_means_nothing():
    scope = {"client": ["127.0.0.1", 1], "headers": [(b"x-forwarded-for", b"192.0.2.7")]}
    assert with_real_client(scope)["client"][0] == "127.0.0.1"
