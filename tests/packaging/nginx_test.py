"""Runs the real nginx in front of the real daemon, with the settings that docs/network.md gives for both.

Usage: nginx_test.py PROGRAM
"""

import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

MANUAL = (Path(__file__).resolve().parents[2] / "docs/network.md").read_text().partition("## Behind a proxy")[2]
NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
HOST = "game.example:8080"


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def start(*words, **options):
    process = subprocess.Popen(words, text=True, **options)
    unittest.addModuleCleanup(process.communicate, timeout=90)
    unittest.addModuleCleanup(process.terminate)
    return process


def setUpModule():
    global port
    scratch = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, scratch)
    quietly = {"cwd": scratch, "check": True, "stdout": subprocess.DEVNULL}
    subprocess.run([program, "init", "content"], **quietly)
    subprocess.run([program, "account", "add", "ada", "--role", "admin"], input=b"her password\n", **quietly)
    (scratch / "wildkeep.toml").write_text(example("toml"))
    daemon = start(program, "serve", "--config", "wildkeep.toml", "--listen", "127.0.0.1:0", "--log-level", "error",
                   cwd=scratch, stdout=subprocess.PIPE)
    location = example("nginx").replace("http://127.0.0.1:7777", daemon.stdout.readline().split()[-1])

    # nginx cannot pick a port and tell which. A socket that does not listen keeps one for it.
    with socket.socket() as reservation:
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind(("127.0.0.1", 0))
        port = reservation.getsockname()[1]
        folders = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (scratch / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} "
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}")
        nginx = start(NGINX, "-p", scratch, "-c", "nginx.conf", "-e", "stderr")
        while not (scratch / "nginx.pid").exists():
            assert nginx.poll() is None, "nginx did not start"
            time.sleep(0.01)


def ask(method, path, body=None, **headers):
    """The status and the body."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    try:
        connection.request(method, path, body and json.dumps(body),
                           {"Host": HOST, "Content-Type": "application/json", **headers})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()
    finally:
        connection.close()


class BehindNginx(unittest.TestCase):
    def test_a_draft_may_be_as_large_as_the_daemon_allows(self):
        token = json.loads(ask("POST", "/api/login", {"name": "ada", "password": "her password"})[1])["token"]
        for size in (1_200_000, 16_000_000):
            changes = [{"path": f"items/plum{number}.toml", "version": None, "text": f"# {'x' * 100_000}\n"}
                       for number in range(size // 100_000)]
            status, body = ask("POST", "/api/content/check", {"changes": changes}, Authorization=f"Bearer {token}")
            self.assertEqual(status, 200, body[:200])

    def test_the_health_check_is_public_and_the_metrics_are_not(self):
        self.assertEqual(ask("GET", "/healthz")[0], 200)
        self.assertEqual(ask("GET", "/metrics", Host="localhost")[0], 403)

    def test_only_the_games_own_page_opens_a_websocket(self):
        for page, status in ((HOST, b"101"), ("evil.example", b"403")):
            with socket.create_connection(("127.0.0.1", port), timeout=60) as client, client.makefile("rb") as stream:
                client.sendall(f"GET /ws HTTP/1.1\r\nHost: {HOST}\r\nOrigin: http://{page}\r\nUpgrade: websocket\r\n"
                               "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                               "Sec-WebSocket-Version: 13\r\n\r\n".encode())
                self.assertEqual(stream.readline().split()[1], status)
                if status == b"101":
                    http.client.parse_headers(stream)
                    ping = b'{"id": 1, "op": "ping"}'
                    client.sendall(bytes([0x81, 0x80 | len(ping), 0, 0, 0, 0]) + ping)
                    self.assertTrue(json.loads(stream.read(stream.read(2)[1]))["ok"])


if __name__ == "__main__":
    if not NGINX:
        sys.exit(77)
    program = Path(sys.argv.pop(1)).resolve()
    unittest.main(verbosity=2)
