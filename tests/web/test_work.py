"""Uploads and long work, through the API and on the page."""

import os
import re
import threading
import time

import pytest
from playwright.sync_api import expect

from tests.support.page import follow, press
from tests.support.stories import SMITHS
from xlink import ContradictionError, Document, InputError
from xlink.pipeline import indexing
from xlink.web.failures import for_the_page

FILE = {"content-type": "application/octet-stream"}


def send(api, path, content=b"Ann Lee played.", **headers):
    return api.post("/uploads/file", params={"path": path}, content=content, headers=FILE | headers)


def finished(api, route, **body):
    number = api.post(route, json=body).json()["id"]
    for _ in range(3000):
        (job,) = (job for job in api.get("/jobs").json() if job["id"] == number)
        if job["state"] not in ("waiting", "running"):
            return job
        time.sleep(0.02)
    raise TimeoutError(job)


def test_uploads_are_indexed_replace_nothing_and_can_be_removed(corpus, api_of):
    api = api_of(corpus)
    kept = [send(api, "notes/a.txt", text).json() for text in (b"One.", b"Two.", b"One.")]
    assert kept == ["notes/a.txt", "notes/a (2).txt", "notes/a.txt"]
    send(api, "rows.csv", b"ref,said\n1,Ann Lee played.\n")
    assert api_of(corpus).get("/uploads").json()["waiting"] == 2  # also after a restart
    result = finished(api, "/jobs/index", options={"text_column": "said"})["result"]
    assert (result["added"], api.get("/uploads").json()["waiting"]) == (3, 0)
    api.post("/uploads/remove", json={"name": "notes"})
    assert finished(api, "/jobs/index")["result"]["removed"] == 2
    assert [document.body for document in corpus.documents().items] == ["Ann Lee played."]


def test_an_upload_stays_inside_the_project_and_comes_only_from_the_page(empty, api_of, tmp_path):
    api = api_of(empty)
    for path in "../a.txt", "a/../../b.txt", str(tmp_path / "a.txt"), "", ". .", "n" * 300:
        assert send(api, path).status_code == 400, path
    refused = {"origin": "http://127.0.0.1:3000", "content-type": "text/plain"}
    refused["content-length"] = "2000000001"
    statuses = [send(api, "a.txt", **{name: value}).status_code for name, value in refused.items()]
    assert statuses == [403, 415, 413]
    assert api.post("/uploads/remove", json={"name": ".."}).status_code == 400
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".txt", ".part")]
    assert send(api, "..\\c:d.txt").json() == ".._c_d.txt"


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("No entity e0. Find ids with: xlink entities", "No entity e0."),
        ("It is lost. Make it again, or run: xlink undo 3", "It is lost. Make it again, or undo"),
        ("unclear; say which with --date-order dmy or mdy", "unclear; say which with “Order of"),
        ("Another xlink is writing. Run this again later.", "Another xlink is writing. Try again"),
    ],
)
def test_advice_names_no_command(said, shown):
    assert for_the_page(said).startswith(shown)
    assert not re.search(r": xlink|--", for_the_page(said))


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Cannot use {}/a.db: it is full. See a/b.", "Cannot use a.db: it is full. See a/b."),
        ("{0}/a.csv and {0}/My Gone/b.csv, id 'x/y'", "a.csv and b.csv, id 'x/y'"),
        ("No such file: '{}/gone/a b.txt'", "No such file: 'a b.txt'"),
        (r"Cannot read C:\Users\Ann Lee\a.txt: gone", "Cannot read a.txt: gone"),
        ("At http://localhost:9200/a/b, yes / no, docs/a.txt, 1/2/2020", None),
    ],
)
def test_a_message_names_no_folder(tmp_path, said, shown):
    (folder := tmp_path / "Lee, Ann; St. Ives").mkdir()
    assert for_the_page(said.format(folder)) == (shown or said)


def test_warnings_errors_and_unread_files_name_no_folder(empty, api_of, tmp_path):
    api = api_of(empty)
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 broken")
    (tmp_path / "first.csv").write_text("id,text\n1,One.\n")
    empty.index(tmp_path / "broken.pdf", tmp_path / "first.csv")
    send(api, "pile/rows.csv", b"id,text,date\n1,Other.,01/02/2020\n2,Two.,03/04/2020\n")
    warnings = str(finished(api, "/jobs/index")["warnings"])
    failure = api.post("/lists/file", params={"name": "l.csv"}, content=b"", headers=FILE).text
    unread = api.get("/unread").text
    assert "rows.csv" in warnings and "l.csv" in failure
    assert all(name in unread for name in ("broken.pdf", "pile/rows.csv", "first.csv"))
    assert tmp_path.name not in warnings + failure + unread


def test_all_that_is_kept_is_closed_to_other_accounts(corpus, api_of, tmp_path, request):
    before = os.umask(0)
    request.addfinalizer(lambda: os.umask(before))
    api = api_of(corpus)
    send(api, "pile/deep/a.txt")
    finished(api, "/jobs/index")
    corpus.add([Document("note", "Ann Lee rang.")])
    send(api, "waiting.txt")
    api.post("/lists/file", params={"name": "l.csv"}, content=b"name\nAnn Lee\n", headers=FILE)
    finished(api, "/jobs/screen", name="l.csv")
    (hit,) = api.get("/lists/l.csv", params={"group": "unsure"}).json()["items"]
    api.post("/lists/l.csv/decide", json={"entry": hit["entry"], "decision": "cleared"})
    everything = {*tmp_path.rglob("*"), corpus.uploads(), *corpus.uploads().rglob("*")}
    kept = [path for path in everything if path.suffix != ".lock"]  # those are empty
    assert {"a.txt", "results.json"} < {path.name for path in kept}
    assert [path for path in kept if path.stat().st_mode & 0o077] == []


def test_what_a_killed_server_had_received_is_removed_later(empty, api_of):
    send(api := api_of(empty), "a.txt")
    old, arriving = (api.app.state.workplace.home / f".{digit * 32}.part" for digit in "01")
    for draft in old, arriving:
        draft.touch()
    os.utime(old, (0, 0))
    send(api, "b.txt")
    assert (old.exists(), arriving.exists()) == (False, True)


def test_a_marked_name_becomes_an_entity_until_it_is_undone(corpus, spacy_model):
    text = "The crew called the old cook “quillon”, and liked his soup."
    corpus.add([Document("log", text)])
    corpus.link()
    before = corpus.entities()
    start = text.index("“")
    marked = corpus.mark("log", start, start + 9, "person")
    assert corpus.mark("log", start + 1, start + 8, "PERSON") == marked
    assert corpus.status().unlinked_documents == 0
    (cook,) = corpus.entities("quillon", type="PERSON").items
    assert corpus.show(cook.id).documents[0].mentions[0].text == "quillon"
    corpus.undo()
    assert (corpus.entities(), corpus.status().unlinked_documents) == (before, 0)
    with pytest.raises(InputError, match="letter or digit"):
        corpus.mark("log", 50, 5000, "PERSON")


def test_a_judgement_on_an_entity_that_has_changed_is_refused(smiths):
    banker, keeper, _ = smiths.resolve("John Smith").entities
    smiths.split(banker.id, ["banker1"])
    with (
        pytest.raises(ContradictionError, match=r"in 3 of the documents.*no\. 1"),
        smiths.unchanged({banker.id: banker.version}),
    ):
        smiths.rename(banker.id, "Missed")
    with smiths.unchanged({keeper.id: keeper.version}):
        assert smiths.rename(keeper.id, "Kept").entities == {keeper.id: "Kept"}


def test_from_an_empty_project_to_a_marked_name(empty, spacy_model, page, tmp_path, monkeypatch):
    (folder := tmp_path / "pile").mkdir()
    for key in "banker1", "banker2", "keeper1":
        (folder / f"{key}.txt").write_text(f"{SMITHS[key]} 🎻 They call him the\nold quillon.")
    (folder / "torn.pdf").write_text("%PDF-1")
    go_on, read = threading.Event(), indexing.items_in_file
    monkeypatch.setattr(indexing, "items_in_file", lambda *a: go_on.wait(60) and read(*a))
    page.goto("./")
    page.locator("input[webkitdirectory]").set_input_files(folder)
    expect(page.locator("#jobs")).to_contain_text("Reading files: 0 of 4")
    with page.expect_response(re.compile("stop")):
        press(page, "Stop")
    go_on.set()
    expect(page.locator("#jobs")).to_contain_text("Stopped")
    page.reload()
    press(page, "Resume")
    expect(page.locator("tbody")).to_contain_text("John Smith")
    assert (empty.status().documents, empty.status().unlinked_documents) == (3, 0)
    follow(page, "1 file not read in full")
    expect(page.locator("tbody strong")).to_have_text("pile/torn.pdf")
    page.goto("./#/read?id=pile/keeper1.txt")
    expect(page.locator(".text a").first).to_have_text("John Smith")
    press(page, "Mark a missed name")
    page.get_by_label("The name").fill("old quillon")
    press(page, "Mark")
    expect(page.locator(".text a").last).to_have_text("old quillon")
    empty.add([Document("late", SMITHS["banker3"])])
    page.reload()
    expect(page.locator("#behind")).to_contain_text("behind the documents: 1 document")


@pytest.fixture
def without_its_model(monkeypatch, tmp_path):
    monkeypatch.setenv("XLINK_EMBEDDING", str(tmp_path))


def test_a_first_search_shows_progress_and_gets_past_a_missing_model(
    without_its_model, local, page
):
    # The embedding is consulted only where the words leave doubt.
    vague = ("John Smith spoke in Glasgow.", "John Smith praised the cup.", "John Smith, a lender.")
    local.add(Document(text, text) for text in vague)
    with local._project.store.lock():
        page.goto("./#/name?name=John+Smith")
        expect(page.locator("#waiting")).to_contain_text("Working")
    expect(page.get_by_role("alert")).to_contain_text("language model")
    expect(page.get_by_role("alert")).not_to_contain_text("--embedding")
    press(page, "Go on without it")
    expect(page.locator(".card").first).to_contain_text("Harbourline")
