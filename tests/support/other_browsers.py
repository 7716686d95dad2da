"""Debian's own Firefox and WebKit, each as a Selenium driver."""

import contextlib
import json
import socket
import subprocess
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.programs import find, free_port, listens, plain_environment, wait_for


class Marionette:
    """Takes Selenium's commands straight to Firefox, as Debian has no geckodriver."""

    #: Where Firefox's name is not Selenium's with a capital.
    _NAMES = {
        "actions": "PerformActions",
        "clickElement": "ElementClick",
        "get": "Navigate",
        "getElementValueOfCssProperty": "GetElementCSSValue",
        "quit": "DeleteSession",
        "w3cExecuteScript": "ExecuteScript",
    }

    def __init__(self, port):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            self._stream = connection.makefile("rwb")
        self.close = self._stream.close
        self._receive()

    def execute(self, command, parameters):
        name = self._NAMES.get(command, command[0].upper() + command[1:])
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters])
        self._stream.write(f"{len(message)}:{message}".encode())
        self._stream.flush()
        *_, error, result = self._receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        return result if isinstance(result, dict) and "value" in result else {"value": result}

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextlib.contextmanager
def _running(*command, stdout=subprocess.DEVNULL, **env):
    options = {"stdout": stdout, "stderr": subprocess.DEVNULL, "env": plain_environment(**env)}
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def firefox():
    program, port = find("firefox-esr", package="firefox-esr"), free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        Path(home, "user.js").write_text(f'user_pref("marionette.port", {port});')
        options = ["--headless", "--marionette", "--no-remote", "--profile", home]
        # The variable keeps it from calling any host but this one.
        with _running(program, *options, HOME=home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"):
            wait_for(lambda: listens(port), seconds=60, what="Firefox")
            with webdriver.Remote(Marionette(port), options=webdriver.FirefoxOptions()) as driver:
                driver.set_window_size(800, 500)
                yield driver


@contextlib.contextmanager
def webkit():
    program, port = find("WebKitWebDriver", package="webkit2gtk-driver"), free_port()
    xvfb = [find("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    direct = ClientConfig(f"http://127.0.0.1:{port}", Proxy({"proxyType": "DIRECT"}))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running(*xvfb, stdout=subprocess.PIPE) as screen,
    ):
        env = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": home}
        # Without a graphics card, compositing is emulated, and takes most of the time.
        with _running(program, f"--port={port}", WEBKIT_DISABLE_COMPOSITING_MODE="1", **env):
            wait_for(lambda: listens(port), what="WebKit")
            line = RemoteConnection(client_config=direct)
            with webdriver.Remote(line, options=webdriver.WebKitGTKOptions()) as driver:
                driver.set_window_size(420, 700)
                yield driver
