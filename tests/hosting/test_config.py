import contextlib
import re
import socket
import sqlite3
import stat
from functools import partial
from ipaddress import ip_address

import pytest
from redis.connection import parse_url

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
    ("EMAIL_URL", "smtp://mail#hunter2"),
    ("EMAIL_URL", "smtp://ada:hunter2%fc@mail"),
    ("EMAIL_URL", "smtp://hunter2@mail"),
    ("EMAIL_URL", "smtp+tls://ada:hunter2@mail?ca=/no/such/file"),
    ("EMAIL_URL", "smtp+tls://ada:hunter2@mail?verify=no"),
    ("KINGSITE_BACKUPS", "~nobody-of-that-name/backups"),
    ("KINGSITE_SECRET_KEY", "hunter2"),
    ("KINGSITE_TRUSTED_PROXIES", "nginx"),
    ("KINGSITE_PUBLISHED_AT", "example.org"),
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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("a%2Fb+c", "a/b+c"), *((it, it) for it in ["Grün§2026", "12#3", "a/b?c@d", "[x]:y", "100%"])],
)
def test_a_password_may_have_any_character(read, typed, meant):
    found = read(
        EMAIL_URL=f"smtp+tls://ada@example.org:{typed}@mail",
        DATABASE_URL=f"postgres://ada:{typed}@db:5433/site?sslmode=require",
        REDIS_URL=f"redis://:{typed}@cache:6380/2",
    )
    mail, database = found.mail, found.database
    assert (mail.username, mail.password, mail.host) == ("ada@example.org", meant, "mail")
    assert [database[key] for key in ("PASSWORD", "HOST", "NAME")] == [meant, "db", "site"]
    assert parse_url(found.redis_url) == {"password": meant, "host": "cache", "port": 6380, "db": 2}


@pytest.mark.parametrize(
    ("place", "mode"),
    [
        ("db.example.org/site", "require"),
        ("unknown.example.org/site", "require"),
        ("postgres.default/site", None),
        ("db.example.org/site?sslmode=disable", "disable"),
        ("/site?host=db.example.org", "require"),
        *((f"{host}/site", None) for host in ("", "db", "db.lan", "10.0.0.5", "[::1]:5432")),
    ],
)
def test_a_database_across_the_internet_is_reached_only_over_tls(read, monkeypatch, place, mode):
    names = {"db.example.org": "1.2.3.4", "postgres.default": "10.96.0.7"}
    look_up = partial(socket.getaddrinfo, flags=socket.AI_NUMERICHOST)
    monkeypatch.setattr(socket, "getaddrinfo", lambda it, port: look_up(names.get(it, it), port))
    assert read(DATABASE_URL=f"postgres://{place}").database["OPTIONS"].get("sslmode") == mode


@pytest.mark.parametrize("place", ["db:5433", "ada:pw@db", "ada:pw@db:5433"])
def test_an_at_sign_in_an_option_is_no_login(read, place):
    found = read(DATABASE_URL=f"postgres://{place}/site?application_name=kings@school").database
    assert (found["HOST"], found["OPTIONS"]["application_name"]) == ("db", "kings@school")


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtp://ada:pw@mail.example.org", "starttls"),
        ("smtp://ada:pw@10.0.0.5:25", "starttls"),
        ("smtp://ada:pw@127.0.0.1", "none"),
        ("smtp://mail.example.org", "none"),
        ("smtps://ada:pw@mail.example.org", "tls"),
    ],
)
def test_a_password_goes_to_another_host_only_over_tls(read, url, security):
    assert read(EMAIL_URL=url).mail.security == security


@pytest.mark.parametrize("quotes", ['""', "''", "„“", "“”"])
def test_quotes_around_any_value_are_no_part_of_it(tmp_path, quotes):
    plain = {
        "KINGSITE_DATA": str(tmp_path),
        "KINGSITE_BACKUPS": "off",
        "KINGSITE_NAME": "Kings & Co",
        "KINGSITE_PRIVATE": "on",
        "KINGSITE_DEBUG": "",
        "KINGSITE_URL": "https://kings.example.org",
        "KINGSITE_SECRET_KEY": "k" * 50,
        "KINGSITE_EMAIL_FROM": "Kings <kings@example.org>",
        "EMAIL_URL": "smtp+tls://ada:pw@mail",
        "DATABASE_URL": "postgres://ada:pw@db/site",
    }
    # The last character is what a file from Windows leaves.
    quoted = {name: f"{quotes[0]}{value}{quotes[1]}\r" for name, value in plain.items()}
    assert config.read(quoted) == config.read(plain)


@pytest.mark.parametrize("name", ['"Kings" and "Queens"', "Opa's", "'s Kartenspiel", '5b "Kings"'])
def test_quotes_within_a_value_stay(read, name):
    assert read(KINGSITE_NAME=name).name == name


def test_sqlite_flushes_each_commit_to_the_disk_itself(read):
    database = read().database
    with contextlib.closing(sqlite3.connect(database["NAME"])) as connection:
        connection.executescript(database["OPTIONS"]["init_command"])
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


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
        ("https://Straße.example", "https://xn--strae-oqa.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_would(read, given, origin):
    assert read(KINGSITE_URL=given).url == origin


def test_every_variable_is_documented():
    rows = re.findall(
        r"^\| (`[A-Z_`, ]+) \|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE
    )
    assert set(re.findall(r"\w+", " ".join(rows))) == set(config.NAMES)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("KINGSITE_PRIVAT", "KINGSITE_PRIVATE"),
        ("kingsite_private", "KINGSITE_PRIVATE"),
        ("KINGSITE_SIGN_UP", "KINGSITE_SIGNUP"),
        ("KINGSITE_SINGUP", "KINGSITE_SIGNUP"),
        ("KINGSITE_BACKUP", "KINGSITE_BACKUPS"),
        ("KINGSITE_DATABASE_URL", "DATABASE_URL"),
    ],
)
def test_a_misspelt_name_is_not_passed_over(read, typed, meant):
    with pytest.raises(config.BadSetting, match=f"^{typed} is not a setting: .* {meant}"):
        read(**{typed: "on"})


def test_a_container_trusts_a_proxy_on_its_host_only_if_there_is_one(read):
    def trusts_the_host(**env):
        networks = read(KINGSITE_PUBLISHED_AT="8000", **env).trusted_proxies
        return any(ip_address("172.18.0.1") in network for network in networks)

    assert (trusts_the_host(KINGSITE_URL="https://example.org"), trusts_the_host()) == (True, False)


def test_the_variables_that_kubernetes_or_a_script_sets_do_no_harm(read):
    names = ["PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_80_TCP", "PORT_80_TCP_ADDR"]
    names += ["DATABASE_PORT", "DB_NAME", "API_URL", "PRIVATE_IP", "SECRET_KEY_FILE", "GAME"]
    assert read(**{f"KINGSITE_{name}": "80" for name in names}) == read()


@pytest.mark.parametrize(
    ("given", "origin"),
    [("8080", "127.0.0.1:8080"), ("0.0.0.0:80", "127.0.0.1"), ("10.0.0.5:81", "10.0.0.5:81")],
)
def test_a_container_knows_where_it_is_published(read, given, origin):
    assert read(KINGSITE_PUBLISHED_AT=given).published == f"http://{origin}"
