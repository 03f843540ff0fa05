import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from xlink.errors import InputError, StoreError
from xlink.stores import open_store
from xlink.stores.protocol import FORMAT_VERSION


@pytest.fixture
def address(tmp_path):
    return str(tmp_path / "store")


def python(script, *arguments):
    command = [sys.executable, "-c", f"import sys\nfrom xlink.stores import open_store\n{script}"]
    return subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE, text=True)


@pytest.mark.parametrize("name", ["", "../up", "a.b", "Upper", "a b", "*", "-a", "a\n", "x" * 101])
def test_a_bad_project_name_is_refused(address, name):
    with pytest.raises(InputError, match="project's name"):
        open_store(address, name)


def test_an_address_that_is_no_store_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="is a file"):
        open_store(str(tmp_path / "file"), "p")
    with pytest.raises(InputError, match="folder or an http"):
        open_store("ftp://127.0.0.1", "p")


def test_reading_creates_nothing(store, tmp_path):
    with store.snapshot():
        assert store.count("entities") == len(store.find(["a"])) == 0
    store.drop()
    assert list(tmp_path.iterdir()) == []


def test_drop_spares_files_that_are_not_the_stores(store, tmp_path, project):
    store.put("blocks", [{"key": "g"}])
    notes = tmp_path / "store" / project / "notes.txt"
    notes.touch()
    store.drop()
    assert notes.exists()
    assert store.count("blocks") == 0


def test_a_newer_format_is_refused_untouched(store, address, project, tmp_path):
    store.put("blocks", [{"key": "g"}])
    store.close()
    folder = tmp_path / "store" / project
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(StoreError, match="newer xlink"):
        open_store(address, project)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "results.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=r"results\.sqlite.*backup"):
        open_store(str(tmp_path), "p")


@pytest.mark.parametrize("table", ["documents", "entities"])
def test_a_full_disk_is_reported_and_loses_nothing(store, address, project, table):
    store.put(table, [{"key": "0", "title": "old"}])
    script = f"""
import os, resource
from xlink.errors import StoreError
resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
try:
    rows = ({{"key": str(n), "title": os.urandom(2000).hex()}} for n in range(1000))
    open_store(*sys.argv[1:]).put("{table}", rows)
except StoreError as error:
    print(error)
"""
    assert "disk" in python(script, address, project).communicate()[0]
    store.put(table, [{"key": "next"}])
    assert store.page(table) == (2, [{"key": "0", "title": "old"}, {"key": "next"}])


def test_processes_can_create_and_fill_a_project_together(store, address, project):
    script = """
store = open_store(*sys.argv[1:3])
for n in range(30):
    store.put("documents", [{"key": f"{sys.argv[3]}{n}", "digest": "", "text": "word"}])
"""
    for process in [python(script, address, project, name) for name in "abc"]:
        process.communicate()
    assert len(store.find(["word"])) == 90


def test_it_imports_nothing_heavy(address):
    script = """
store = open_store(sys.argv[1], "p")
store.put("blocks", [{"key": "g"}])
print(store.count("blocks"), {"numpy", "scipy", "elasticsearch"} & sys.modules.keys())
"""
    assert python(script, address).communicate()[0] == "1 set()\n"


def test_an_sqlite_without_json_is_refused_with_a_way_on(run, monkeypatch):
    def without_json(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute("CREATE TEMP TABLE json_each (value)")  # this hides the function
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_json)
    result = run("status")
    assert result.exit_code == 1 and "3.30 or newer, built with JSON" in result.stderr
