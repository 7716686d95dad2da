"""`deploy/nginx.conf`, in a real nginx with TLS."""

import ssl
import subprocess

import httpx
import pytest
import redis
from websockets import InvalidStatus
from websockets.sync.client import connect

from tests.plays import WON, message_of
from tests.support import stack
from tests.support.programs import find, free_port, wait_for
from tests.support.site import ROOT, Socket

pytestmark = pytest.mark.one_stack("always with Redis, and the proxy sees no database")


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
def proxied(nginx, make_site, redis_server, tmp_path):
    """The site, and a TLS context that trusts its proxy."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    openssl = [find("openssl", package="openssl"), *request.split(), *names.split()]
    subprocess.run(openssl, cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    env = stack.environment() | {"REDIS_URL": redis_server.url, "KINGSITE_RATE_LIMITS": "on"}
    site = make_site(KINGSITE_URL=f"https://localhost:{port}", **env)
    replacements = {
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/kings.example.org": str(tmp_path),
    }
    command = [nginx, "-e", "stderr", "-c", configured(tmp_path, replacements)]
    with subprocess.Popen(command) as process:
        try:
            wait_for((tmp_path / "pid").exists, what="nginx")
            yield site, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            process.terminate()


def test_someone_signs_up_and_plays_over_tls(proxied, redis_server):
    site, tls = proxied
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
