"""Documents in other languages. The texts are made up."""

import json

import pytest

from tests.support.stories import groups, told, write
from xlink import Corpus, Document
from xlink.errors import ModelError

TEXTS = {
    "en": "Oda Wrenlow said that the harbour would be closed for the rest of the week.",
    "de": "Oda Wrenlow sagte, dass der Hafen für den Rest der Woche geschlossen bleibt.",
    "fr": "Oda Wrenlow a dit que le port resterait fermé pendant le reste de la semaine.",
    "es": "Oda Wrenlow dijo que el puerto seguirá cerrado durante el resto de la semana.",
    "pt": "Oda Wrenlow disse que o porto não será aberto até ao fim da próxima semana.",
    "ru": "Как сказала Oda Wrenlow, порт будет закрыт до конца недели из-за шторма.",
    "nl": "Oda Wrenlow zei dat de haven voor de rest van de week gesloten blijft.",
}
TABLE = "Oda Wrenlow 34 cts vs 1.19 dlrs\nNet 807,000 vs 2,858,000\nAvg shrs 5.1 mln"
BAKER = [
    "Der Bäcker {} aus Aldervik hat für sein Roggenbrot den Preis der Innung gewonnen, sagte er.",
    "Für sein Roggenbrot hat die Innung den Bäcker {} aus Aldervik mit einem Preis geehrt.",
]
STRANGERS = [
    "Die Polizei hat {} nach einem Überfall festgenommen, wie gestern bekannt wurde, und sucht.",
    "Die Oper hat {} nach einem Vorsingen verpflichtet, wie gestern bekannt wurde, und jubelt.",
]


def languages(corpus):
    entities = corpus.resolve("Oda Wrenlow").entities
    return {document.id: document.language for e in entities for document in e.documents}


def test_each_documents_language_is_detected_and_a_table_has_none(local, fill):
    fill(local, TEXTS | {"table": TABLE})
    assert languages(local) == {code: code for code in TEXTS} | {"table": "en"}


def test_the_user_can_overrule_the_language(run, tmp_path):
    run("index", write(tmp_path / "a.jsonl", {"a": TABLE}), "--language", "de")
    with Corpus(tmp_path / "store") as corpus:
        corpus.add([Document("b", TEXTS["de"], fields={"Language": "French"})])
        assert languages(corpus) == {"a": "de", "b": "fr"}
    assert "a [de]" in run("resolve", "Oda Wrenlow").stdout
    assert "two-letter" in run("index", tmp_path / "a.jsonl", "--language", "Klingon").stderr


def test_a_languages_own_pronouns_and_titles_are_followed(local, fill):
    text = (
        "Gestern hat Herr Jonas Wrenlow den Hafen besucht. Dort hielt er eine Rede über die Fähre."
    )
    (entity,) = fill(local, {"a": text}).resolve("Jonas Wrenlow").entities
    assert entity.name == "Jonas Wrenlow"
    assert [text[start:end] for start, end in entity.documents[0].references] == ["er"]


def test_a_languages_everyday_words_are_no_evidence(local, fill):
    fill(local, told("Thomas Weber", baker=BAKER, stranger=STRANGERS))
    found = groups(local.resolve("Thomas Weber").entities)
    assert found == [{"baker1", "baker2"}, {"stranger1"}, {"stranger2"}]


def test_a_german_and_a_russian_story_about_one_man_meet_by_their_meaning(local, fill):
    texts = {
        "de": "Der Bäcker Anton Wrenlow hat für sein Roggenbrot den ersten Preis gewonnen.",
        "ru": "Первую премию за лучший ржаной хлеб вручили пекарю Антону Вренлову.",
        "other": "Вратарь Антон Вренлов отразил два пенальти в финале кубка по футболу.",
    }
    assert groups(fill(local, texts).resolve("Anton Wrenlow").entities) == [{"de", "ru"}, {"other"}]


def test_a_missing_multilingual_embedding_is_explained(tmp_path, fill, monkeypatch):
    monkeypatch.setenv("XLINK_MODEL_CACHE", str(tmp_path / "models"))
    with Corpus(tmp_path / "store", offline=True) as corpus:
        fill(corpus, told("Thomas Weber", stranger=STRANGERS))
        with pytest.raises(ModelError, match=r"other than English.*--embedding none"):
            corpus.resolve("Thomas Weber")


@pytest.mark.usefixtures("spacy_model")
def test_a_model_can_be_named_for_one_language(tmp_path, fill):
    import spacy

    german = spacy.blank("de")
    german.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "der Hafen"}])
    german.to_disk(tmp_path / "german")
    with Corpus(tmp_path / "store", model=f"en_core_web_sm,de={tmp_path / 'german'}") as corpus:
        fill(
            corpus,
            {"de": TEXTS["de"], "en": "The ferry has been sold to a buyer in Norway, he said."},
        ).link()
        assert {entity.name for entity in corpus.entities(type="PLACE").items} == {
            "Hafen",
            "Norway",
        }


def test_doctor_gives_the_command_for_what_is_missing(run, monkeypatch, spacy_model):
    monkeypatch.setenv("PATH", "")
    found = {part["name"]: part for part in json.loads(run("doctor", "--json").stdout)}
    assert found["en_core_web_sm"]["present"] and not found["tesseract"]["present"]
    assert found["tesseract"]["command"] in run("doctor").stdout
    assert run("--version").stdout.startswith("xlink 0.")
