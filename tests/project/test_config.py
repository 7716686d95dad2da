import stat

import pytest

from kingsite import config
from tests.support.site import ROOT

WRONG = [
    ("DATABASE_URL", "mysql://ada:hunter2@db/site"),
    ("DATABASE_URL", "nonsense://ada:hunter2@db/site"),
    ("DATABASE_URL", "postgres://ada:hunter2@db"),
    ("DATABASE_URL", "postgres://ada:hunter2@db:port/site"),
    ("DATABASE_URL", "sqlite://:memory:"),
    ("REDIS_URL", "ada:hunter2@cache"),
    ("REDIS_URL", "redis://:hunter2@cache:port"),
    ("REDIS_URL", "redis://:hunter2@cache/0?colour=red"),
    ("KINGSITE_URL", "example.org"),
    ("KINGSITE_URL", "https://example.org/kings"),
    ("KINGSITE_URL", "https://ada:hunter2@example.org"),
    ("KINGSITE_URL", "https://example.org:99999"),
    ("KINGSITE_URL", "https://*"),
    ("KINGSITE_TIME_ZONE", "Mars/Olympus"),
    ("KINGSITE_TIME_ZONE", "Europe"),
    ("KINGSITE_TIME_ZONE", "../etc\npasswd"),
    ("KINGSITE_RATE_LIMITS", "maybe"),
    ("KINGSITE_DEBUG", "2"),
    ("KINGSITE_PRIVATE", "maybe"),
    ("KINGSITE_SIGNUP", "invited"),
    ("KINGSITE_NAME", "Kings\nBcc: all"),
    ("EMAIL_URL", "ada:hunter2@mail"),
    ("EMAIL_URL", "https://ada:hunter2@mail:587"),
    ("EMAIL_URL", "smtp://ada:hunter2@mail:port"),
    ("KINGSITE_SECRET_KEY", "hunter2"),
    ("KINGSITE_TRUSTED_PROXIES", "nginx"),
    ("KINGSITE_METRICS", "on"),
    ("KINGSITE_METRICS", "70000"),
    ("KINGSITE_DATA", "/dev/null/data"),
    ("KINGSITE_DATA", "~nobody-of-that-name/data"),
]


@pytest.fixture
def read(tmp_path):
    return lambda **env: config.read({"KINGSITE_DATA": str(tmp_path / "data"), **env})


@pytest.mark.parametrize(("name", "value"), WRONG)
def test_a_wrong_setting_is_one_line_with_its_name_and_no_secret(read, name, value):
    with pytest.raises(config.BadSetting, match=rf"^{name}\b.*\Z") as raised:
        read(**{name: value})
    assert "hunter2" not in str(raised.value)


def test_a_setting_that_lacks_its_partner_or_its_data_is_named(read, monkeypatch, tmp_path):
    with pytest.raises(config.BadSetting, match=r"^KINGSITE_OIDC_CLIENT_ID is missing"):
        read(KINGSITE_OIDC_URL="https://example.org", KINGSITE_OIDC_SECRET="hunter2")
    with pytest.raises(config.BadSetting, match=r"^KINGSITE_EMAIL_FROM"):
        read(EMAIL_URL="smtp://mail", KINGSITE_EMAIL_FROM="Kings")
    monkeypatch.setattr(config, "_SYSTEM_ZONES", tmp_path)
    with pytest.raises(config.BadSetting, match=r"^KINGSITE_TIME_ZONE: .* tzdata-legacy"):
        read(KINGSITE_TIME_ZONE="US/Eastern")


def test_a_mail_servers_password_may_have_any_character(read):
    mail = read(EMAIL_URL="smtp+tls://ada%40example.org:a%2Fb+c@mail").mail
    found = [mail[key] for key in ("username", "password", "port", "use_tls")]
    assert found == ["ada@example.org", "a/b+c", 587, True]


def test_the_defaults_are_safe(read):
    defaults = read(KINGSITE_DEBUG="", KINGSITE_URL=" ")
    assert (defaults.debug, defaults.rate_limits) == (False, True)
    assert (defaults.metrics, defaults.trusted_proxies) == (None, [])
    assert read(KINGSITE_METRICS="9100").metrics == ("127.0.0.1", 9100)


def test_the_secret_key_is_made_once_for_each_site_and_is_private(read, tmp_path):
    first = read()
    assert first.secret_key == read().secret_key
    assert first.secret_key != read(KINGSITE_DATA=str(tmp_path / "other")).secret_key
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (first.data, *first.data.iterdir())]
    assert modes == [0o700, 0o600]
    assert read(KINGSITE_SECRET_KEY="k" * 50).secret_key == "k" * 50


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Example.org:443/", "https://example.org"),
        ("http://könige.example:8080", "http://xn--knige-jua.example:8080"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(read, given, origin):
    assert read(KINGSITE_URL=given).url == origin


def test_every_variable_is_documented():
    page = (ROOT / "docs/settings.md").read_text()
    assert [name for name, _ in WRONG if f"| `{name}`" not in page] == []
