import os
import signal
import tarfile
import uuid
from contextlib import closing, suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.servers import missing, search_server
from xlink.annotating.models import spacy_models
from xlink.stores import open_store


def pytest_configure(config):
    """Parallel workers share one server, which outlives them."""
    # A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if config.getoption("numprocesses", None) and not config.getoption("collectonly"):
        # Without one, each test that needs it says why.
        with suppress(pytest.skip.Exception, pytest.fail.Exception):
            server = search_server()
            os.environ["XLINK_TEST_URL"] = server.__enter__()
            config.add_cleanup(lambda: server.__exit__(None, None, None))


def pytest_itemcollected(item):
    if "server_url" in item.fixturenames or "server" in item.name.partition("[")[2]:
        item.add_marker("server")


@pytest.fixture(autouse=True)
def _no_user_store(monkeypatch, tmp_path_factory):
    """A developer's own settings must never point a test at their data."""
    for name in ("XLINK_STORE", "XLINK_PROJECT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / "uploads"))


@pytest.fixture(scope="session")
def server_url():
    with search_server() as url:
        yield url


@pytest.fixture
def project():
    return f"test-{uuid.uuid4().hex[:12]}"


@pytest.fixture
def server(server_url, project):
    """The server's URL; the test's project is removed from it afterwards."""
    yield server_url
    with closing(open_store(server_url, project)) as store:
        store.drop()


@pytest.fixture(params=["embedded", "server"])
def address(request, tmp_path):
    if request.param == "embedded":
        return str(tmp_path / "store")
    return request.getfixturevalue("server")


@pytest.fixture
def store(address, project):
    with closing(open_store(address, project)) as store:
        yield store


@pytest.fixture
def corpus(address, project):
    from xlink.corpus import Corpus

    with Corpus(address, project) as corpus:
        yield corpus


@pytest.fixture
def page_store(request, tmp_path, project):
    """The address and project behind the web page: those of `run`, unless a server is asked for."""
    if os.environ.get("XLINK_TEST_PAGE_ON_SERVER"):
        return request.getfixturevalue("server"), project
    return tmp_path / "store", "default"


@pytest.fixture
def run(tmp_path):
    """`run("index", path)` runs the command line on an embedded store of the test's own."""
    from xlink.cli import app

    def run(*arguments, input=None):
        return CliRunner().invoke(
            app,
            [str(argument) for argument in arguments],
            input=input,
            env={"XLINK_STORE": str(tmp_path / "store")},
            catch_exceptions=False,
        )

    return run


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The evaluation data, unpacked. It cannot be published with the repository."""
    default = Path(__file__).parents[2] / "shared" / "data"
    archives = sorted(Path(os.environ.get("XLINK_TEST_DATA") or default).glob("*.tar.xz"))
    if not archives:
        pytest.skip("No evaluation data. Set XLINK_TEST_DATA to the folder of its archives.")
    folder = tmp_path_factory.mktemp("data")
    for path in archives:
        with tarfile.open(path) as archive:
            archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def spacy_model():
    name = "en_core_web_sm"
    if not spacy_models.is_installed(name):
        missing(f"No spaCy model. Run: {spacy_models.installing(name)}")
    return name


@pytest.fixture(scope="session")
def tie_models(spacy_model):
    from xlink.annotating.models.model_cache import ENTAILMENT
    from xlink.errors import ModelError
    from xlink.progress import Reporter

    try:
        spacy_models.obtain(ENTAILMENT, False, Reporter())
    except ModelError as error:
        missing(str(error))
