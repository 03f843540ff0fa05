import pytest


@pytest.fixture(scope="session")
def _ruler(tmp_path_factory):
    """A pipeline that takes any two capitalised words for a person, and is quick."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": "PERSON", "pattern": [{"IS_TITLE": True}] * 2}]
    )
    nlp.add_pipe("attribute_ruler").add([[{"IS_TITLE": True}]], {"POS": "PROPN"})
    nlp.to_disk(folder := tmp_path_factory.mktemp("ruler"))
    return str(folder)


@pytest.fixture(autouse=True)
def model(_ruler, monkeypatch):
    monkeypatch.setenv("XLINK_MODEL", _ruler)
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    return _ruler
