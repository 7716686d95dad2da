"""Starting the site, and failing to."""

import contextlib
import re
import resource
import socket
import subprocess
import sys

import httpx
import psutil
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.support.programs import free_port, plain_environment, wait_for
from tests.support.site import ROOT


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.mark.parametrize(
    ("arguments", "env", "named"),
    [
        ("--port 0", {"KINGSITE_TIME_ZONE": "Mars"}, "KINGSITE_TIME_ZONE"),
        ("--port {busy}", {}, "port {busy}: Address already in use"),
        ("--port many", {}, "--port"),
        ("--port 70000", {}, "--port"),
        ("--port 0 --workers 0", {}, "--workers"),
        ("--port 0 --workers 2", {}, "set REDIS_URL"),
        ("--port 0", {"KINGSITE_METRICS": "{busy}"}, "KINGSITE_METRICS"),
        ("--port 0", {"DATABASE_URL": "postgres://a:hunter2@127.0.0.1:{free}/b"}, "DATABASE_URL"),
    ],
)
@pytest.mark.one_stack("it starts without the stack's servers")
def test_start_up_stops_with_one_line_that_names_the_cause(
    kingsite, busy_port, arguments, env, named
):
    ports = {"busy": busy_port, "free": free_port()}
    env = {name: value.format(**ports) for name, value in env.items()}
    stopped = kingsite("serve", *arguments.format(**ports).split(), **env)
    (line,) = (stopped.stdout + stopped.stderr).splitlines()
    assert stopped.returncode in (1, 2)
    assert named.format(**ports) in line
    assert "hunter2" not in line


@pytest.mark.one_stack("it starts without the stack's servers")
def test_a_file_that_is_no_database_is_named_and_left_alone(kingsite, tmp_path):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data/kingsite.sqlite3").write_text("precious " * 100)
    (line,) = kingsite("serve", "--port", "0").stderr.splitlines()
    assert "KINGSITE_DATA" in line
    assert file.read_text() == "precious " * 100


@pytest.mark.one_stack("it starts without the stack's servers")
def test_the_deployment_check_is_clean_behind_https(kingsite):
    strict = ("check", "--deploy", "--fail-level", "WARNING")
    checked = kingsite(*strict, KINGSITE_URL="https://kings.example.org")
    assert (checked.returncode, checked.stderr) == (0, "")


def test_a_site_is_safe_by_default(site):
    http = site.guest().http
    assert http.get("/healthz").json()["status"] == "ok"
    assert http.get("/metrics").status_code == 404
    assert "URLconf" not in http.get("/nowhere/").text
    assert http.get("/", headers={"Host": "rebound.example.org"}).status_code == 400
    listening = psutil.Process(site.process.pid).net_connections()
    assert [c.laddr for c in listening if c.status == "LISTEN"] == [("127.0.0.1", site.port)]
    for path in ("/", "/accounts/login/", "/api/v1/docs", "/nowhere/"):
        page = http.get(path)
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'self';" in policy
        assert not re.search(r"unsafe|https?:|\*", policy)
        assert not re.search(r"<(script|img|link rel=.stylesheet)[^>]*=.(https?:)?//", page.text)


def test_static_files_are_hashed_compressed_and_served_without_a_warning(site):
    http, seen = site.guest().http, len(site.log)
    style = http.get(re.search(r"/static/css/shared/base\.\w+\.css", http.get("/").text)[0])
    assert "immutable" in style.headers["Cache-Control"]
    assert style.headers["Content-Encoding"] == "br"
    assert site.log[seen:] == ""


@pytest.mark.one_stack("about hosts and sockets")
def test_a_phone_on_the_same_network_can_play_at_the_printed_address(make_site):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, limits[1]))
    try:
        site = make_site("--host", "0.0.0.0")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    if sys.platform == "linux":
        assert psutil.Process(site.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] > 1024
    assert "0.0.0.0" not in site.log
    printed = re.findall(r"On your network: http://(\S+)/", site.log)
    linked = printed[0] if printed else f"127.0.0.1:{site.port}"
    assert f"page: http://{linked} serves the site" in site.run("doctor").stdout
    for host in (*printed, f"192.168.1.20:{site.port}", f"laptop.local:{site.port}"):
        with httpx.Client(base_url=site.url, headers={"Host": host}, trust_env=False) as http:
            cookie = http.get("/accounts/login/").headers["Set-Cookie"]
            token = cookie.partition(";")[0].partition("=")[2]
            proof = {
                "Origin": f"http://{host}",
                "X-CSRFToken": token,
                "Cookie": f"csrftoken={token}",
            }
            assert http.post("/api/v1/games", headers=proof, timeout=30).status_code == 201


def test_a_restarted_server_cleans_up_and_notices_another_key(make_site):
    site = make_site()
    site.guest().start()
    site.stop()
    with site.database():
        Session.objects.update(expire_date=timezone.now())
    assert "secret key" not in site.log
    site.env["KINGSITE_SECRET_KEY"] = "k" * 50
    site.start()
    assert "the same KINGSITE_SECRET_KEY" in site.log
    with site.database():
        wait_for(lambda: not Session.objects.exists())


@pytest.mark.server
@pytest.mark.one_stack("it starts without the stack's servers")
def test_runserver_works_on_a_fresh_data_directory(tmp_path):
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", "--noreload", str(port)]
    env = plain_environment(KINGSITE_DATA=str(tmp_path / "data"))
    with (
        subprocess.Popen(command, env=env, cwd=ROOT) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
    ):

        def home():
            with contextlib.suppress(httpx.ConnectError):
                return http.get("/")

        try:
            assert "/static/css/shared/base.css" in wait_for(home, seconds=120).text
            assert http.get("/static/css/shared/base.css").status_code == 200
            started = http.post("/api/v1/games")
            assert started.status_code == 201
        finally:
            server.terminate()
