"""The command, and whom the server answers."""

import json
import re
import signal
import socket
import subprocess
import sys
from urllib.request import urlopen

import pytest

PAIR = {"name": "John Smith", "one": "banker1", "other": "keeper1"}


def test_serve_answers_on_loopback_until_it_is_interrupted(local, tmp_path):
    command = [sys.executable, "-m", "xlink", "serve", "--port", "0", "--store", tmp_path / "store"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            with urlopen(f"{url}api/status") as answer:
                assert json.load(answer)["documents"] == 9
            server.send_signal(signal.SIGINT)
            assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_a_port_in_use_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert result.exit_code == 1
    assert f"Cannot listen on port {port}" in result.stderr


def test_an_unusable_store_fails_before_serving(run, tmp_path):
    (tmp_path / "store").write_text("not a folder")
    result = run("serve", "--port", 0)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "is a file" in result.stderr


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:9000", 200),
        ("127.0.0.1", 200),
        ("[::1]:8765", 200),
        ("example.org", 403),
        ("localhost.example.org:8765", 403),
        ("127.0.0.1:8765@example.org", 403),
        ("", 403),
    ],
)
def test_only_loopback_host_headers_are_answered(empty, api_of, host, status):
    api = api_of(empty)
    for url in "/status", "http://127.0.0.1:8765/":
        assert api.get(url, headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://127.0.0.1:8765", "sec-fetch-site": "same-origin"}, 200),
        ({"origin": "https://example.org"}, 403),
        ({"origin": "http://127.0.0.1:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"content-type": "text/plain"}, 415),
        ({"content-length": "10000001"}, 413),
    ],
)
def test_only_the_page_and_plain_clients_may_write(local, api_of, headers, status):
    assert api_of(local).post("/same", json=PAIR, headers=headers).status_code == status
    assert len(local.judgements()) == (status == 200)


def test_the_page_may_load_nothing_from_elsewhere_and_cannot_be_framed(empty, api_of):
    api = api_of(empty)
    policy = api.get("http://127.0.0.1:8765/").headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert api.get("http://127.0.0.1:8765/docs").status_code == 404
