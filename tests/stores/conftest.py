import pytest


@pytest.fixture(params=["embedded", "server", "server-of-three-shards"])
def address(request, tmp_path, monkeypatch):
    if request.param == "embedded":
        return str(tmp_path / "store")
    monkeypatch.setenv("XLINK_SHARDS", "1" if request.param == "server" else "3")
    return request.getfixturevalue("server")
