"""The command, and whom the server answers."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import xlink.web

PAIR = {"name": "John Smith", "one": "banker1", "other": "keeper1"}


def test_serve_answers_on_loopback_until_it_is_interrupted(local, tmp_path):
    command = [sys.executable, "-m", "xlink", "serve", "--port", "0", "--store", tmp_path / "store"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            (url,) = re.findall(r"http://127\.0\.0\.1:\d+/\w{32}/", server.stdout.readline())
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
    for url in "/status", api.base_url.join(".."):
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
    policy = api.get(api.base_url.join("..")).headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert api.get(api.base_url.join("../docs")).status_code == 404


def test_every_route_and_file_needs_the_secret(local, api_of):
    api, static = api_of(local), Path(xlink.web.__file__).with_name("static")
    described = api.get("/openapi.json").json()["paths"]
    routes = [(m, re.sub(r"{\w+}", "1", path)) for path in described for m in described[path]]
    routes += [("get", f"/{file.relative_to(static).as_posix()}") for file in static.rglob("*")]
    routes += [("get", "/"), ("get", "/api/openapi.json")]
    assert {("post", "/api/same"), ("get", "/main.js")} < set(routes)
    secret, another = (client.app.state.root[1:] for client in (api, api_of(local)))
    for method, path in routes:
        for wrong in "", "/", f"/{another}", f"/{secret[:-1]}", f"/{secret}0", "/é":
            answer = api.request(method, f"http://127.0.0.1:8765{wrong}{path}", json=PAIR)
            assert answer.status_code == 403, (wrong, path)
            assert "lacks the secret" in answer.text and secret not in answer.text
    assert not local.judgements()


def test_the_address_works_without_its_last_slash_and_sets_no_cookie(local, page, site):
    page.goto(site)
    assert urlopen(site.rstrip("/")).url == site
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert not page.context.cookies()


def test_a_script_can_choose_the_secret_but_no_weak_one(empty, api_of, run, monkeypatch):
    monkeypatch.setenv("XLINK_SECRET", "made-up_0123456789")
    assert api_of(empty).get("http://localhost/made-up_0123456789/api/status").status_code == 200
    for weak in "api", "made/up_0123456789":
        monkeypatch.setenv("XLINK_SECRET", weak)
        assert "XLINK_SECRET must be" in run("serve", "--port", 0).stderr


def test_open_keeps_the_secret_off_the_browsers_command_line(local, browser, tmp_path):
    command = [sys.executable, "-m", "xlink", "serve", "--port", "0", "--open"]
    settings = os.environ | {"BROWSER": "echo %s", "XLINK_STORE": str(tmp_path / "store")}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, given = server.stdout.readline().split()[4], server.stdout.readline().strip()
            file = Path(given.removeprefix("file://"))
            assert url.split("/")[3] not in given and file.parent.stat().st_mode & 0o077 == 0
            with browser.new_page() as page:
                page.goto(given, wait_until="commit")
                expect(page.locator("main")).to_have_attribute("aria-busy", "false")
                assert page.url == url
                expect(page.get_by_role("alert")).to_have_count(0)
        finally:
            server.send_signal(signal.SIGINT)
    assert not file.exists()
