"""Logins, what a reader may do, and the folder of uploads."""

import io
import re

import pytest
from fastapi.testclient import TestClient

from xlink import Corpus, Document, InputError, StoreError
from xlink.web import logins
from xlink.web.app import create_app

PASSWORD = "correct horse"


@pytest.fixture
def team(local):
    local.add_user("Edith", "editor", PASSWORD)
    local.add_user("Rui", "reader", PASSWORD)
    return create_app(local)


def client(app, name=None, base="http://news.example/api", **options):
    api = TestClient(app, base_url=base, **options)
    if name:
        assert api.post("login", json={"name": name, "password": PASSWORD}).status_code == 200
    return api


def state(corpus):
    """All that users have put in, and the results that they are shown."""
    store = corpus._project.store
    tables = ("documents", "judgements", "concepts", "decisions", "notes", "users", "files")
    corpus.export("mentions", shown := io.StringIO())
    files = sorted(corpus.uploads().rglob("*"))
    return [sorted(map(str, store.scan(table))) for table in tables], shown.getvalue(), files


def test_no_route_is_open_and_a_reader_changes_nothing_by_any(team, local):
    smith, other, _ = local.resolve("John Smith").entities
    local.add([Document("new", "Ada Berg met John Smith.")])
    body = {"entity": smith.id, "entities": [smith.id, other.id], "on": smith.id, "text": "x"}
    body |= {
        "name": "Ada Berg",
        "label": "x",
        "what": "entities",
        "format": "csv",
        "queries": ["x"],
    }
    before, answers = state(local), {}
    stranger, reader = client(team), client(team, "Rui")
    for path, methods in team.openapi()["paths"].items():
        route = re.sub(r"{\w+}", smith.id, path).removeprefix("/api/")
        is_file = route in ("uploads/file", "lists/file")
        sent = {"content": b"x", "headers": {"content-type": "application/octet-stream"}}
        for method in methods if route not in ("login", "logout") else ():
            request = {"params": {"name": "a.txt", "path": "a.txt", "query": "Ada Berg"}}
            request |= {} if method == "get" else sent if is_file else {"json": body}
            assert stranger.request(method, route, **request).status_code == 401, path
            answers[method, route] = reader.request(method, route, **request).status_code
    assert state(local) == before
    assert len(answers) > 70 and max(answers.values()) < 500
    assert answers["post", "bearers"] == answers["get", "entities"] == 200
    assert answers["post", "merge"] == answers["post", "note"] == answers["post", "undo"] == 403
    assert client(team, "edith").post("merge", json=body).json()["by"] == "Edith"


def test_a_session_ends_with_a_logout_or_a_change_of_the_login(team, local):
    api = client(team, "Edith")
    copied = client(team, cookies=dict(api.cookies))
    assert copied.get("status").status_code == 200
    api.post("logout", json={})
    assert copied.get("status").status_code == 401
    editor, reader = client(team, "Edith"), client(team, "Rui")
    assert editor.get("status", headers={"origin": "http://other.example"}).status_code == 403
    local.add_user("Edith", "reader", PASSWORD, replace=True)
    local.remove_user("Rui")
    assert editor.get("status").status_code == reader.get("status").status_code == 401
    secure = client(team, base="https://news.example/api")
    cookie = secure.post("login", json={"name": "Edith", "password": PASSWORD}).headers[
        "set-cookie"
    ]
    assert {"secure", "httponly", "samesite=strict"} <= {*cookie.lower().split("; ")}


def test_wrong_passwords_are_slowed_more_and_more(team, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(logins, "monotonic", lambda: clock[0])

    def attempt(password, address="10.0.0.1", name="Edith"):
        api = client(team, client=(address, 1))
        answer = api.post("login", json={"name": name, "password": password})
        return answer.status_code, answer.headers.get("retry-after")

    assert [attempt("wrong") for _ in range(4)] == [(401, None)] * 3 + [(429, "1")]
    assert attempt(PASSWORD, "10.0.0.2") == attempt("wrong", name="Rui") == (429, "1")
    clock[0] += 1
    assert [attempt("wrong"), attempt(PASSWORD)] == [(401, None), (429, "2")]
    clock[0] += 2
    assert attempt(PASSWORD) == (200, None)


def test_the_commands_for_logins(run, empty):
    refused = run("serve", "--host", "0.0.0.0")
    assert refused.exit_code == 1 and "xlink users add" in refused.stderr
    assert run("users", "add", "Edith", "--role", "editor", input="short\n").exit_code == 1
    assert run("users", "add", "Edith", "--role", "editor", input=f"{PASSWORD}\n").exit_code == 0
    assert "--replace" in run("users", "add", "EDITH", "--role", "reader").stderr
    made_up = run("users", "add", "Rui", "--role", "reader").stdout.split()[-1]
    assert (empty.log_in("edith", PASSWORD).role, empty.log_in("Rui", made_up).role) == (
        "editor",
        "reader",
    )
    assert empty.log_in("Rui", PASSWORD) is empty.log_in("Nobody", "") is None
    assert PASSWORD not in str(list(empty._project.store.scan("users")))
    run("users", "remove", "Rui")
    assert run("users", "list").stdout.split()[-2:] == ["Edith", "editor"]


def test_every_members_page_finds_the_uploads_of_a_server(server, project, tmp_path, monkeypatch):
    folders = []
    for member in "one", "other":
        (tmp_path / member).mkdir()
        monkeypatch.chdir(tmp_path / member)
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / f"home of {member}"))
        with Corpus(server, project) as corpus:
            folders.append(corpus.uploads())
    assert folders[0] == folders[1] and not folders[0].is_relative_to(tmp_path / "one")
    with Corpus(server, project) as corpus:
        assert corpus.uploads(tmp_path / "shared") == corpus.uploads() == tmp_path / "shared"
        (tmp_path / "shared").rmdir()
        with pytest.raises(StoreError, match="this machine lacks"):
            corpus.uploads()
    with Corpus(tmp_path / "store") as corpus, pytest.raises(InputError):
        corpus.uploads(tmp_path)
