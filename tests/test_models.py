"""Fetching models, from a server of the tests' own. The models and texts are made up."""

import hashlib
import json
import ssl
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.secured import certify
from tests.support.servers import missing
from xlink import Corpus, Document, Reporter
from xlink.annotating.models import model_cache, spacy_models
from xlink.annotating.models.model_cache import ENCODER
from xlink.errors import ModelError, XlinkError
from xlink.installing import pip_install
from xlink.reading.programs import LIBREOFFICE, READPST, TESSERACT

SMALL, MULTILINGUAL = "en_core_web_sm", "xx_ent_wiki_sm"
ENGLISH = "The mill was bought by Helen Brandvold in May."
GERMAN = "Die Mühle wurde im Mai von Helen Brandvold gekauft, und sie ist noch immer in Betrieb."


class Releases(BaseHTTPRequestHandler):
    def do_GET(self):
        server, model = self.server, self.path.split("/")[1].partition("-")[0]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.resumes else 0
        server.asked.append((model, start))
        body = server.archives.get(model)
        if not body or self.path != f"/{model}-3.8.0/{model}-3.8.0.tar.gz":
            return self.send_error(404)
        if start >= len(body):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        return self.wfile.write(body[start : server.breaks_at])

    def log_message(self, *_):
        pass


class Listener(Reporter):
    def __init__(self):
        self.warnings, self.steps = [], []

    def track(self, items, doing, total=None):
        self.steps.append((doing, total))
        return items

    def warn(self, message):
        self.warnings.append(message)


@contextmanager
def serving(archives, tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Releases) as server:
        server.archives, server.asked, server.breaks_at, server.resumes = archives, [], None, True
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    import spacy

    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("release")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Helen Brandvold"}])
    nlp.add_pipe("attribute_ruler").add([[{}]], {"POS": "NOUN", "TAG": "NN"})
    nlp.to_disk(folder / "pipeline")
    with tarfile.open(folder / "archive.tar.gz", "w:gz") as archive:
        archive.add(folder / "pipeline", "model-3.8.0/model/model-3.8.0")
    return folder


@pytest.fixture
def releases(pipeline, tie_models, tmp_path, monkeypatch):
    """A new installation: no model is here, and the only source is this server."""
    from xlink.annotating.tagging import taggers
    from xlink.annotating.tagging.reader.tagger import shipped_reader
    from xlink.annotating.ties.entailment import support
    from xlink.pipeline import tagging

    def from_the_hub(model, name, revision, local_dir):
        server.asked += [(model, 0)] * (name == "tokenizer.json")
        local_dir.mkdir(exist_ok=True)
        (local_dir / name).write_bytes(server.archives[model])

    if not model_cache.holds(ENCODER):
        missing(f"No encoder. Run: {spacy_models.installing(ENCODER)}")
    shipped_reader()  # it stays loaded, so that a few bytes can stand for its files
    support("Likewise.", "Likewise.")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", from_the_hub)
    archive = (pipeline / "archive.tar.gz").read_bytes()
    for model in model_cache.PINNED:
        monkeypatch.setitem(model_cache.PINNED, model, hashlib.sha256(archive).hexdigest())
    for *_, files in model_cache.ON_THE_HUB.values():
        for name in files:
            monkeypatch.setitem(files, name, hashlib.sha256(archive).hexdigest())
    monkeypatch.setattr(spacy_models, "_is_package", lambda model: False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XLINK_MODEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    monkeypatch.delenv("XLINK_OFFLINE", raising=False)
    loaded = (taggers._loaded, tagging._pipeline)  # these go by the names that are borrowed here
    for models in loaded:
        models.cache_clear()
    with serving(dict.fromkeys(model_cache.OWN, archive)) as server:
        monkeypatch.setenv("XLINK_MODEL_MIRROR", server.url)
        yield server
    for models in loaded:
        models.cache_clear()


def fetch(model=SMALL):
    spacy_models.obtain(model, False, Reporter())


def link(folder, *texts, quick=False, **settings):
    with Corpus(folder / "store", reporter=(listener := Listener()), **settings) as corpus:
        corpus.add([Document(text, text) for text in texts])
        corpus.link(quick=quick)
        assert {entity.name for entity in corpus.entities(type="PERSON").items} == {
            "Helen Brandvold"
        }
    return listener


def asked(server):
    return [model for model, _ in server.asked]


def program(folder, name, script):
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / name).write_text(f"#!{sys.executable}\n{script}")
    (folder / "bin" / name).chmod(0o700)


def test_link_fetches_what_its_documents_need_and_only_once(releases, tmp_path):
    heard = link(tmp_path, ENGLISH)
    assert asked(releases) == [ENCODER, SMALL] and not heard.warnings
    assert {(f"Downloading {SMALL} (MB)", 1), ("Downloading the encoder", 2)} <= set(heard.steps)
    assert not link(tmp_path, ENGLISH + " Good.", offline=True).warnings
    link(tmp_path, GERMAN)
    assert asked(releases) == [ENCODER, SMALL, "de_core_news_md"]


def test_what_happens_to_be_here_does_not_choose_the_tagger(releases, tmp_path):
    link(tmp_path, ENGLISH, quick=True)
    assert asked(releases) == [SMALL]
    link(tmp_path, ENGLISH)
    assert asked(releases) == [SMALL, ENCODER]


def test_spot_fetches_its_model_and_says_so(releases, tmp_path, run):
    (tmp_path / "a.txt").write_text("It was sold to Wexmoor Inc in May.")
    run("index", tmp_path / "a.txt")
    result = run("spot", "firm", "--seed", "Wexmoor Inc")
    assert result.exit_code == 0 and f"Downloading the spaCy model {SMALL}" in result.stderr
    assert asked(releases) == [SMALL]


def test_offline_asks_nobody(releases, tmp_path):
    with pytest.raises(ModelError, match=f"{ENCODER} is missing.*--offline"):
        link(tmp_path, ENGLISH, offline=True)
    assert not releases.asked


@pytest.mark.parametrize("offline", [True, False])
@pytest.mark.parametrize("text", [ENGLISH, GERMAN])
def test_the_small_model_stands_in_and_every_run_says_so(releases, tmp_path, offline, text):
    fetch()
    archives, releases.archives = releases.archives, {}
    for _ in range(2):
        (warning,) = link(tmp_path, text, offline=offline).warnings
        assert f"{SMALL} in place of {ENCODER}" in warning
    releases.archives = archives
    heard = link(tmp_path, text)
    assert not heard.warnings and "Tagging" in dict(heard.steps)


def test_without_onnx_runtime_the_small_model_stands_in(releases, tmp_path, monkeypatch):
    fetch()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    (warning,) = link(tmp_path, ENGLISH).warnings
    assert f"{SMALL} in place of {ENCODER}" in warning and "install onnxruntime" in warning


@pytest.mark.parametrize("text", [ENGLISH, GERMAN])
def test_the_reader_goes_on_alone_where_only_the_hub_is_in_reach(releases, tmp_path, text):
    releases.archives = {ENCODER: releases.archives[ENCODER]}
    (warning,) = link(tmp_path, text).warnings
    assert f"{ENCODER} in place of" in warning


def test_nothing_stands_in_for_a_model_that_the_user_named(releases, tmp_path):
    fetch()
    releases.archives = {}
    with pytest.raises(ModelError, match=f"{MULTILINGUAL} is missing.*Not Found.*micromamba"):
        link(tmp_path, ENGLISH, model=MULTILINGUAL)


@pytest.mark.parametrize("model", [SMALL, ENCODER])
def test_a_file_with_another_checksum_is_not_kept(releases, model):
    genuine, releases.archives[model] = releases.archives[model], b"<p>Log in to the network</p>"
    with pytest.raises(ModelError, match="wrong checksum"):
        fetch(model)
    assert not spacy_models.is_installed(model)
    releases.archives[model] = genuine
    fetch(model)
    assert releases.asked == [(model, 0), (model, 0)]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_is_resumed(releases, tmp_path, resumes):
    releases.breaks_at, releases.resumes = 500, resumes
    with pytest.raises(ModelError, match="broke off"):
        fetch()
    releases.breaks_at = None
    fetch()
    assert releases.asked[-1] == (SMALL, 500 if resumes else 0)
    left = {path.name for path in (tmp_path / "cache").iterdir() if path.suffix != ".lock"}
    assert left == {f"{SMALL}-3.8.0"}


def test_a_download_that_was_stopped_while_unpacking_is_finished(releases, tmp_path):
    (tmp_path / "cache" / f"{SMALL}-3.8.0.unpacking" / "half").mkdir(parents=True)
    (tmp_path / "cache" / f"{SMALL}-3.8.0.part").write_bytes(releases.archives[SMALL])
    link(tmp_path, ENGLISH, quick=True)


def test_several_at_once_download_once(releases):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fetch, [SMALL] * 4))
    assert asked(releases) == [SMALL]


def test_a_cache_that_cannot_be_written_is_named(releases, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(ModelError, match=r"cannot be saved in .*cache .*XLINK_MODEL_CACHE"):
        fetch()


def test_micromamba_is_the_second_source(releases, pipeline, tmp_path):
    releases.archives = {}
    program(tmp_path, "micromamba", "raise SystemExit('no such package')")
    with pytest.raises(ModelError, match=r"conda-forge \(no such package\)"):
        fetch()
    script = f"""import shutil, sys
assert sys.argv[-1] == "spacy-model-{SMALL}=3.8.0" and "--override-channels" in sys.argv
shutil.copytree({str(pipeline / "pipeline")!r}, sys.argv[sys.argv.index("--prefix") + 1] + "/a/b")
"""
    program(tmp_path, "micromamba", script)
    assert not link(tmp_path, ENGLISH, quick=True).warnings


@pytest.fixture
def authority(tmp_path):
    return certify(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="It stands in for Linux's list of authorities.")
def test_a_python_without_certificates_trusts_the_systems(
    authority, releases, tmp_path, monkeypatch
):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "node.pem", tmp_path / "node.key")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    with serving(releases.archives, tls) as server:
        monkeypatch.setenv("XLINK_MODEL_MIRROR", server.url)
        with pytest.raises(ModelError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch()
        monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(authority)])
        fetch()
        with pytest.raises(XlinkError), Corpus(server.url) as corpus:  # it is no search server
            corpus.status()
        assert len(server.asked) > 1


def doctor(run, *options):
    result = run("doctor", "--json", *options)
    return result, {part["name"]: part for part in json.loads(result.stdout)}


def test_doctor_downloads_only_when_told(releases, run):
    result, found = doctor(run)
    assert result.exit_code == 0 and not releases.asked
    assert not found[SMALL]["present"] and found[SMALL]["command"] in run("doctor").stdout
    result, found = doctor(run, "--download")
    assert result.exit_code == 0 and all(found[model]["present"] for model in model_cache.OWN)


def test_doctor_finds_what_is_installed_and_does_not_work(releases, run, tmp_path, monkeypatch):
    fetch()
    (model_cache.folder(SMALL) / "tokenizer").write_text("damaged")
    program(tmp_path, "tesseract", "raise SystemExit(127)")
    (tmp_path / "bin" / "python_calamine.py").write_text("raise ImportError('undefined symbol')")
    monkeypatch.syspath_prepend(tmp_path / "bin")
    monkeypatch.delitem(sys.modules, "python_calamine", raising=False)
    result, found = doctor(run)
    faulty = {name for name, part in found.items() if part["fault"] and not part["present"]}
    assert result.exit_code == 1 and faulty == {SMALL, "tesseract", "python-calamine"}
    assert "undefined symbol" in result.stderr
    assert f"Delete {model_cache.folder(SMALL)}" in result.stderr


def test_advice_on_windows(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("xlink.installing.find_spec", lambda module: True)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "executable", r"C:\py\python.exe")
        assert pip_install("a") == r"C:\py\python.exe -m pip install a"
        windows.setattr(sys, "executable", r"C:\Program Files\python.exe")
        assert pip_install("a") == r'& "C:\Program Files\python.exe" -m pip install a'
        assert all(p.installation.startswith("winget install") for p in (TESSERACT, LIBREOFFICE))
        assert "WSL" in READPST.installation


def test_advice_where_there_is_no_pip(monkeypatch):
    monkeypatch.setattr("xlink.installing.find_spec", lambda module: None)
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    assert pip_install("a") == "uv pip install a --python '/my tools/python'"
