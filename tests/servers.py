"""Real nginx, Apache and Chromium, on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or pytest.skip(
        f"{name} is absent"
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, port):
    server = subprocess.Popen(command, start_new_session=True)
    try:
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield port
    finally:
        server.terminate()
        server.wait()


def nginx(folder, http, server):
    port = free_port()
    temporary = " ".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{ {temporary} default_type text/html; access_log {folder}/default.log; {http}
            server {{ listen 127.0.0.1:{port}; absolute_redirect off; {server} }} }}"""
    )
    return serving(
        [program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"], port
    )


def apache(folder, directives):
    port = free_port()
    modules = "\n".join(
        f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so"
        for name in ("mpm_prefork", "authz_core")
    )
    (folder / "apache.conf").write_text(
        f"{modules}\nServerName localhost\nServerRoot {folder}\nPidFile pid\nErrorLog error.log\n"
        f"DocumentRoot {folder}\nListen 127.0.0.1:{port}\n{directives}\n"
    )
    return serving([program("apache2"), "-X", "-f", folder / "apache.conf"], port)


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    path = program("chromium")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()
