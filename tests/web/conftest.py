import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn
from playwright.sync_api import Error, expect, sync_playwright

from tests.support import page as support
from tests.support.servers import missing
from tests.support.stories import SMITHS
from xlink import Corpus, Document
from xlink.web.app import create_app


@pytest.fixture(autouse=True)
def _no_embedding(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XLINK_EMBEDDING", "none")


def _with_smiths(corpus):
    corpus.add(
        Document(key, text, title=f"Story {key}", date=f"2020-{month:02}-15")
        for month, (key, text) in enumerate(SMITHS.items(), 1)
    )
    return corpus


@pytest.fixture
def smiths(corpus):
    """A banker, a goalkeeper and a botanist, in each store."""
    return _with_smiths(corpus)


@pytest.fixture
def empty(page_store):
    """The embedded corpus that `run` uses."""
    with Corpus(*page_store) as corpus:
        yield corpus


@pytest.fixture
def local(empty):
    return _with_smiths(empty)


@pytest.fixture
def api_of():
    return support.api_of


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=120_000)  # a job may have to load a tagger
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            browser = playwright.chromium.launch(executable_path=found)
        except Error as error:
            missing(f"No Chromium. Run: playwright install chromium\n{error}")
        yield browser
        browser.close()


@contextmanager
def _served(corpus):
    app = create_app(corpus)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}{app.state.root}/"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def site(empty):
    with _served(empty) as url:
        yield url


@pytest.fixture
def page(browser, site):
    """A tab on the embedded corpus. A script error, or a request to elsewhere, fails the test."""
    page = browser.new_page(base_url=site, reduced_motion="reduce")
    faults = []

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(site):
            faults.append(request.url)

    page.on("request", note_request)
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    page.close()
    assert not faults
