"""`deploy/nginx.conf`, in a real nginx with TLS."""

import socket
import ssl
import subprocess

import httpx
import psutil
import pytest
import redis
from websockets import InvalidStatus
from websockets.sync.client import connect

from tests.plays import WON, message_of
from tests.support import stack
from tests.support.programs import find, free_port, frozen, make_certificate, wait_for
from tests.support.site import ROOT, Socket

pytestmark = pytest.mark.one_stack("always with Redis, and the proxy sees no database")
HAS_IPV6 = any(it.address == "::1" for each in psutil.net_if_addrs().values() for it in each)


def configured(folder, replacements):
    text = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{text}\n}}")
    return folder / "nginx.conf"


@pytest.fixture
def nginx():
    return find("nginx", package="nginx-light")


@pytest.fixture
def behind(nginx, make_site, redis_server, tmp_path):
    """Makes a site behind nginx, with these lines of its file replaced.

    With `apart`, a second server on the same data takes the sockets and the moves.
    """
    make_certificate(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    processes = []

    def make(changes=(), *, apart=False, **env):
        port, plain = free_port(), free_port()
        env = {"KINGSITE_URL": f"https://localhost:{port}", "REDIS_URL": redis_server.url, **env}
        site = make_site(**stack.environment() | env | {"KINGSITE_RATE_LIMITS": "on"})
        site.env["SSL_CERT_FILE"], site.public = str(tmp_path / "fullchain.pem"), port
        six = "listen [::1]" if HAS_IPV6 else "#"
        site.live = make_site(**site.env) if apart else site
        live = "upstream kingsite_live {\n    server 127.0.0.1:"
        replacements = {
            f"{live}8000": f"{live}{site.live.port}",
            "127.0.0.1:8000": f"127.0.0.1:{site.port}",
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]:80": f"{six}:{plain}",
            "listen [::]:443": f"{six}:{port}",
            "/etc/letsencrypt/live/kings.example.org": str(tmp_path),
            **dict(changes),
        }
        command = [nginx, "-e", "stderr", "-c", configured(tmp_path, replacements)]
        processes.append(subprocess.Popen(command))
        wait_for((tmp_path / "pid").exists, what="nginx")
        return site

    yield make
    for process in processes:
        process.terminate()
        process.wait()


@pytest.mark.parametrize(
    ("changes", "env", "named"),
    [
        ({"proxy_set_header X-Forwarded-Proto $scheme;": ""}, {}, "X-Forwarded-Proto"),
        ({"proxy_set_header Upgrade $http_upgrade;": ""}, {}, "Upgrade and Connection"),
        ({"proxy_set_header Host $http_host;": ""}, {}, "Set KINGSITE_URL"),
        ({}, {"KINGSITE_URL": ""}, "set KINGSITE_URL to just that address"),
    ],
    ids=["proto", "upgrade", "host", "url"],
)
def test_a_wrong_setting_is_named_by_the_doctor_and_in_the_log(behind, changes, env, named):
    site = behind(changes, **env)
    found = site.run("doctor", "--url", f"https://localhost:{site.public}")
    assert (found.returncode, named in found.stdout, named in site.log) == (1, True, True)


def test_a_proxy_that_is_not_trusted_is_named_once(make_site):
    site = make_site()
    for _ in range(2):
        site.guest(**{"X-Forwarded-For": "192.0.2.1"})
    assert site.log.count("KINGSITE_TRUSTED_PROXIES") == 1


def test_someone_signs_up_and_plays_over_tls(behind, redis_server, tmp_path):
    site, tls = behind(), ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    assert "FAILED" not in site.run("doctor").stdout
    assert not HAS_IPV6 or socket.create_connection(("::1", site.public)).close() is None
    origin = site.env["KINGSITE_URL"]
    headers = {"Origin": origin, "X-Forwarded-For": "192.0.2.1"}
    transport = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
    with httpx.Client(base_url=origin, headers=headers, transport=transport, timeout=30) as http:
        page = http.get("/accounts/signup/")
        assert "max-age" in page.headers["Strict-Transport-Security"]
        form = {"username": "ada", "password1": "twelve faces", "password2": "twelve faces"}
        form["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
        assert http.post("/accounts/signup/", data=form).status_code == 302
        assert all(cookie.secure for cookie in http.cookies.jar)
        csrf = {"X-CSRFToken": http.cookies["csrftoken"]}
        game = http.post("/api/v1/games", json={"seed": WON["seed"]}, headers=csrf).json()
        cookie = {"Cookie": f"sessionid={http.cookies['sessionid']}"}

    with redis.from_url(redis_server.url) as client:
        counted = {key.rpartition(b":")[2] for key in client.keys("*allauth:rl:*:ip:*")}
    assert counted == {b"127.0.0.2"}, "neither the proxy's address nor the claimed one"

    url = f"wss{origin.removeprefix('https')}/ws/games/{game['id']}/"
    # This client reads and writes in two threads. Over TLS 1.3 it now and then hangs as it opens.
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    options = {"ssl": tls, "additional_headers": cookie, "proxy": None}
    with connect(url, origin=origin, **options) as connection:
        player = Socket(connection)
        player.send(message_of(WON["steps"][0], 0))
        assert player.state(1)["player"] == "ada"
    for foreign in ("https://localhost", origin.replace("https", "http")):
        with pytest.raises(InvalidStatus, match="403"):
            connect(url, origin=foreign, **options)

    direct = site.guest().http
    assert direct.get("/rules/").headers["Location"] == f"{origin}/rules/"
    assert direct.get("/healthz").status_code == 200


def test_pages_and_moves_can_have_separate_workers(behind, tmp_path):
    site, tls = behind(apart=True), ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    origin = site.env["KINGSITE_URL"]
    with httpx.Client(base_url=origin, verify=tls, trust_env=False, timeout=30) as http:
        game = http.post("/api/v1/games", json={"seed": WON["seed"]}).json()
        csrf = {"X-CSRFToken": http.cookies["csrftoken"], "Origin": origin}
        url = f"wss{origin.removeprefix('https')}/ws/games/{game['id']}/"
        with frozen(psutil.Process(site.process.pid)), connect(url, ssl=tls, proxy=None) as opened:
            spectator = Socket(opened)
            move = message_of(WON["steps"][0], 0)
            http.post(f"/api/v1/games/{game['id']}/actions", json=move, headers=csrf)
            assert spectator.state(1)["version"] == 1
        with frozen(psutil.Process(site.live.process.pid)):
            assert f'data-game="{game["id"]}"' in http.get("/watch/").text


def test_a_proxy_can_keep_a_strangers_page_and_gives_it_to_no_other(behind, tmp_path):
    keeping = "proxy_cache pages; add_header X-Cache $upstream_cache_status;"
    changes = {
        "map $uri": f"proxy_cache_path {tmp_path}/pages keys_zone=pages:1m; map $uri",
        "proxy_http_version": f"{keeping} proxy_http_version",
    }
    site = behind(changes, KINGSITE_CACHE="on")
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    ada = {"Cookie": f"sessionid={site.player('ada').http.cookies['sessionid']}"}

    def get(**headers):
        url = f"{site.env['KINGSITE_URL']}/rules/"
        return httpx.get(url, headers=headers, verify=tls, trust_env=False, timeout=30)

    wait_for(lambda: get().headers["X-Cache"] == "HIT")
    assert "Log out" in get(**ada).text
    assert '<html lang="de"' in get(**{"Accept-Language": "de"}).text
    assert "Log out" not in get().text
