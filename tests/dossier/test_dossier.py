"""The dossier on both stores, through the API, the commands and the routes. All text is made up."""

import csv
import io
import json

import networkx
import pytest
from bs4 import BeautifulSoup

from tests.support.page import api_of
from xlink import Corpus, Document, InputError, Part
from xlink.annotating.models import model_cache
from xlink.annotating.ties import prose

PILOT = "Oda Wrenlow, a pilot at Skerrin Airways, flew the night mail."
DOCUMENTS = [
    Document("news/a", f"{PILOT}\n\nShe landed in fog on 3 March 1998.", date="1998-03-05"),
    Document("news/b", f"{PILOT}\n\nThe fog lifted.", date="1999"),
    Document(
        "court/c",
        "Ivo Brandt, the chairman of Skerrin Airways, spoke.\n\nIvo Brandt married Zoë Brück.",
        pages=(0, 52),
    ),
]
NAMES = {"Oda Wrenlow": "PERSON", "Ivo Brandt": "PERSON", "Zoë Brück": "PERSON"}


@pytest.fixture(autouse=True)
def _no_embedding(monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")


def cast(corpus, documents=DOCUMENTS):
    """The ids of Oda, Ivo, Zoë and the airline."""
    corpus.add(documents)
    names = NAMES | {"Skerrin Airways": "ORG"}
    return [corpus.resolve(name, type=type).entities[0].id for name, type in names.items()]


@pytest.fixture
def local(tmp_path):
    with Corpus(tmp_path / "store") as corpus:
        yield corpus


def marked(passage):
    return [passage.text[a - passage.start : b - passage.start] for a, b in passage.highlights]


def exported(corpus, what, format):
    corpus.export(what, file := io.StringIO(newline=""), format=format)
    return file.getvalue()


def test_search(corpus):
    oda, ivo, _, airline = cast(corpus)

    def found(query="", **filters):
        return [(p.document, marked(p)) for p in corpus.search(query, **filters).items]

    assert found("zoe BRUCK") == [("court/c", ["Zoë", "Brück"])]
    assert corpus.search("married").items[0].page == 2
    assert found('"mail night"') == []
    assert found("fog", entities=[oda]) == [("news/a", ["She", "fog"])]
    assert found(entities=[ivo, airline]) == [("court/c", ["Ivo Brandt", "Skerrin Airways"])]
    assert found("fo*", since="1999-01-01") == [("news/b", ["fog"])]
    assert found("fog", until="March 1998") == [("news/a", ["fog"])]
    assert found("skerrin", source="COURT/") == [("court/c", ["Skerrin"])]
    hits = corpus.search('"night mail"')
    assert (hits.documents, hits.total, hits.items[0].repeats) == (2, 1, 1)
    ((other, start, end),) = hits.items[0].alike
    assert other != hits.items[0].document and hits.repeats == 1
    assert "night mail" in corpus.document(other).text[start:end].lower()
    assert [document.id for document in corpus.documents("ourt/").items] == ["court/c"]
    for query in ('"', "*", "fog NEAR (", "NEAR(a b)", "a:b \\ \0", "x" * 999, "\ud800"):
        assert found(query) == []
    with pytest.raises(InputError, match="could be two"):
        corpus.search("fog", since="3/4/2005")


def test_search_pages_through_more_documents_than_it_reads_at_once(local):
    local.add(Document(f"d{n}", f"Crate {n} holds tea.") for n in range(230))
    first, last = local.search("tea", limit=150), local.search("tea", limit=150, offset=150)
    assert (first.documents, first.complete, last.complete) == (230, False, True)
    assert len({passage.document for passage in first.items + last.items}) == 230


def test_ties_follow_judgements_and_documents(corpus, caplog):
    oda, ivo, zoe, airline = cast(corpus)
    (route,) = corpus.path(oda, zoe)
    assert [entity.id for entity in route.entities] == [oda, airline, ivo, zoe]
    assert [(t.role, t.count) for t in route.steps] == [
        ("pilot", 2),
        ("chairman", 1),
        ("spouse", 1),
    ]
    assert corpus.path(oda, zoe, steps=2) == []
    judgement = corpus.untie(airline, oda)
    assert corpus.ties(oda) == corpus.path(oda, zoe) == []
    corpus.merge(zoe, oda)
    assert [tie.kind for tie in corpus.ties(oda)] == ["family"]
    corpus.undo(judgement.number)
    assert {tie.kind for tie in corpus.ties(zoe)} == {"family", "affiliation"}
    corpus.split(oda, ["court/c"])
    roles = {tie.role: tie for tie in corpus.ties(ivo) + corpus.ties(airline)}
    assert roles["spouse"].other != roles["pilot"].one
    corpus.add([Document("court/c", "Struck out.")])
    assert corpus.ties(ivo) == []
    assert "ties in 1 changed" in caplog.text


def test_a_rejected_tie_stays_so_when_it_is_stated_again(local):
    oda, *_, airline = cast(local)
    local.untie(oda, airline, kind="affiliation")
    cast(local, [Document("news/d", f"{PILOT} It was cold.")])
    assert local.show(oda).document_count == 3
    assert local.ties(oda) == []


def test_a_firm_did_not_send_what_its_staff_sent(local, tmp_path):
    head = "From: Oda Wrenlow <oda@kirrinair.example>\nDate: 7 May 2001 10:00 +0000\n"
    (tmp_path / "1.eml").write_text(f"{head}Subject: Fuel\n\nPlease order more fuel.\n")
    local.index(tmp_path / "1.eml")
    (firm,) = local.resolve("Kirrinair", type="ORG").entities
    assert local.timeline(firm.id) == []


def test_a_message_counts_once_however_often_it_is_quoted(local, tmp_path):
    head = "From: {}\nTo: {}\nDate: {} May 2001 10:00 +0000\nSubject: Fuel\n\n"
    oda, ivo = "Oda Wrenlow <oda@air.example>", "Ivo Brandt <ivo@air.example>"
    ask = "Please order more fuel for the night flights next week.\n"
    quoted = f"-----Original Message-----\nFrom: {oda}\nSent: 7 May 2001 11:00\nTo: {ivo}\n"
    (tmp_path / "1.eml").write_text(head.format(oda, ivo, 7) + ask)
    (tmp_path / "2.eml").write_text(
        f"{head.format(ivo, oda, 8)}Done.\n\n{quoted}Subject: Fuel\n\n{ask}"
    )
    (tmp_path / "3.eml").write_text(head.format(oda, ivo, 9) + "Thank you.\n")
    local.index(*tmp_path.glob("*.eml"))
    (sender,), (_,) = (local.resolve(name).entities for name in ("Oda Wrenlow", "Ivo Brandt"))
    sent = [(m.date, m.subject) for m in local.timeline(sender.id) if m.basis == "sent"]
    assert sent == [("2001-05-07", "Fuel"), ("2001-05-09", "Fuel")]
    ties = local.ties(sender.id, kind="wrote to")
    assert [(t.one == sender.id, t.count, t.since, t.until) for t in ties] == [
        (True, 2, "2001-05-07", "2001-05-09"),
        (False, 1, "2001-05-08", "2001-05-08"),
    ]


def test_a_wrapped_subject_and_a_date_that_reads_two_ways_make_no_second_message(
    local, tmp_path, run
):
    oda, ivo = "Oda Wrenlow <oda@air.example>", "Ivo Brandt <ivo@air.example>"
    head = "From: {}\nTo: {}\nDate: {} May 2001 10:00 +0000\nSubject: Fuel\n\n"
    ask = "Please order more fuel for the night flights next week.\n"
    quoted = f"-----Original Message-----\nFrom: {oda}\nSent: 05/07/2001 11:00\nTo: {ivo}\n"
    quoted += "Subject: Fuel for the night flights to the northern islands and for\nthe spare\n"
    (tmp_path / "1.eml").write_text(head.format(oda, ivo, 7) + ask)
    (tmp_path / "2.eml").write_text(f"{head.format(ivo, oda, 8)}Done.\n\n{quoted}\n{ask}")
    local.index(*tmp_path.glob("*.eml"))
    (sender,), (_,) = (local.resolve(name).entities for name in ("Oda Wrenlow", "Ivo Brandt"))
    received, sent = run("ties", sender.id, "--quotes", "0").stdout.split("Mail sent")
    assert "Mail received" in received and "1 message, 2001-05-08" in received
    assert "1 message, 2001-05-07" in sent


def test_the_timeline_and_search_leave_out_another_persons_pronoun(local):
    text = (
        "Ivo Brandt, a pilot, said he was tired. In 1998 he flew north. "
        "In 1999 the President said that he was tired too."
    )
    local.add([Document("a", text)])
    (ivo,) = local.resolve("Ivo Brandt").entities
    assert [moment.date for moment in local.timeline(ivo.id)] == ["1998"]
    found = local.search("", entities=[ivo.id]).items
    marked = [text[start:end] for passage in found for start, end in passage.highlights]
    assert marked == ["Ivo Brandt", "he", "he"]


def test_quotations_are_spread_over_a_long_document_and_skip_its_contents(local):
    contents = "Oda Wrenlow and the long night of the mail 12\n\n"
    text = contents + "\n\n".join(f"Oda Wrenlow flew route {n} in the dark." for n in range(60))
    local.add([Document("book", text, parts=(Part("furniture", 0, len(contents) - 2),))])
    (oda,) = local.resolve("Oda Wrenlow", like=f"book@{len(contents)}").entities
    assert local.search("wrenlow", limit=99).total == 60
    quotes = local.dossier(oda.id, limit=3).quotes
    assert [quote.text.split()[4] for quote in quotes.items] == ["0", "29", "59"]
    page = local.report(entity=oda.id, quotes=5)
    assert "route 59" in page and "long night" not in page


def test_a_kind_of_tie_is_taught_by_a_sentence_and_taken_back(corpus):
    text = "Oda Wrenlow filed a lawsuit against Skerrin Airways. "
    text += "Ivo Brandt never sued Skerrin Airways."
    oda, ivo, _, airline = cast(corpus, [Document("a", f"{text} Zoë Brück was away.")])
    (route,) = corpus.path(oda, airline)
    assert not route.stated and "lawsuit" in route.steps[0].quotes[0].text
    taught = corpus.relate("sued", "{PERSON} sued {ORG}")
    assert corpus.relate("Sued", "{PERSON}  sued {ORG}") == taught
    assert [(t.one, t.kind) for t in corpus.ties(airline, kind="sued")] == [(oda, "sued")]
    assert corpus.path(oda, airline)[0].stated and not corpus.ties(ivo)
    corpus.undo(taught.number)
    assert corpus.ties(oda) == []
    for sentence in ("{PERSON} sued", "{PERSON} {ORG}", "{PERSON} sued {FIRM} and {ORG}"):
        with pytest.raises(InputError, match="two ends"):
            corpus.relate("sued", sentence)


def test_only_the_entitys_own_sentences_are_read_and_each_of_them_once(local, monkeypatch):
    read, parses = [], prose.parses
    monkeypatch.setattr(
        prose,
        "parses",
        lambda text, some: read.extend(text[a:b] for a, b in some) or parses(text, some),
    )
    _, ivo, zoe, airline = cast(local)
    assert [tie.role for tie in local.ties(zoe)] == ["spouse"] and len(read) == 1
    assert [tie.role for tie in local.ties(airline)] == ["pilot", "chairman"]
    assert len(read) == 5  # the pilot is in two documents, and in one of them she lands
    local.rename(ivo, "The chairman")
    assert {tie.one_label for tie in local.ties(ivo)} == {"The chairman"}
    assert len(read) == 5


def test_without_the_entailment_model_it_says_so_and_reads_again_once_that_is_here(
    tmp_path, monkeypatch, caplog, tie_models
):
    with Corpus(tmp_path / "store", offline=True) as corpus:
        _, ivo, *_ = cast(corpus)
        holds = model_cache.holds
        with monkeypatch.context() as lacking:
            lacking.setattr(
                model_cache, "holds", lambda model: model != model_cache.ENTAILMENT and holds(model)
            )
            assert [(t.role, t.confidence) for t in corpus.ties(ivo)] == [("chairman", None)]
        assert "Ties are not checked" in caplog.text and "--offline" in caplog.text
        assert [tie.confidence > 0.9 for tie in corpus.ties(ivo)] == [True, True]


def test_a_pronouns_claim_quotes_the_name_and_a_speaker_stands_apart(local, tmp_path):
    turns = [
        "Ivo Brandt: Let us all begin now.",
        "Ivo Brandt: Oda Wrenlow is with us. She is a pilot at Skerrin Airways.",
        "Oda Wrenlow: On May 3 I landed on the islands.",
    ]
    (path := tmp_path / "2019-11-20 hearing.txt").write_text("\n\n".join(turns))
    local.index(path)
    local.resolve("Skerrin Airways", type="ORG")
    oda, ivo = (local.resolve(name).entities[0].id for name in ("Oda Wrenlow", "Ivo Brandt"))
    (tie,) = local.ties(oda)
    assert tie.quotes[0].text == turns[1]
    assert marked(tie.quotes[0]) == ["Oda Wrenlow", "She", "Skerrin Airways"]
    assert [moment.date for moment in local.timeline(oda)] == ["2019-05-03"]
    found = local.dossier(ivo)
    assert (found.said.total, found.quotes.total, found.timeline.total) == (2, 0, 0)


def test_a_denied_tie_needs_a_flag_and_is_marked(local, run):
    text = "Oda Wrenlow is not a director of Skerrin Airways. Ivo Brandt married Zoë Brück."
    oda, *_, airline = cast(local, [Document("a", text)])
    assert local.ties(oda) == [] and not local.path(oda, airline)[0].stated
    assert "(not stated, but denied) — director of" in run("ties", oda, "--unstated").stdout
    for flags, marks in ([], [""]), (["--unstated"], ["", "denied"]):
        lines = run("export", "ties", *flags).stdout.splitlines()
        assert [json.loads(line)["unstated"] for line in lines] == marks
    assert run("export", "ties", "--unstated", "--format", "ftm").exit_code == 1


def test_exports(local):
    oda, ivo, zoe, airline = cast(local)
    ties = list(map(json.loads, exported(local, "ties", "jsonl").splitlines()))
    pairs = {(oda, airline), (ivo, airline), (ivo, zoe)}
    assert {(tie["one"], tie["other"]) for tie in ties} == pairs
    for quote in (quote for tie in ties for quote in tie["quotes"]):
        assert (
            local.document(quote["document"]).text[quote["start"] : quote["end"]] == quote["text"]
        )
    rows = list(csv.DictReader(io.StringIO(exported(local, "ties", "csv")[1:])))
    assert [row["role"] for row in rows] == ["pilot", "pilot", "chairman", "spouse"]
    assert set(networkx.parse_graphml(exported(local, "ties", "graphml")).edges) == pairs
    proxies = map(json.loads, exported(local, "ties", "ftm").splitlines())
    assert [proxy["schema"] for proxy in proxies] == ["Employment", "Directorship", "Family"]
    together = networkx.parse_graphml(exported(local, "entities", "graphml"))
    assert together.has_edge(ivo, zoe) and not together.has_edge(airline, zoe)
    assert [(c.entity.id, c.shared_passages) for c in local.companions(zoe)] == [(ivo, 1)]
    last = json.loads(exported(local, "mentions", "jsonl").splitlines()[-1])
    assert last["sentence"] == PILOT


def test_the_commands_the_routes_and_the_report(local, run):
    oda, ivo, zoe, airline = cast(local)
    assert "court/c, page 2" in run("search", "married", "--entity", ivo).stdout
    assert "1998-03-03 (in the sentence)" in run("timeline", oda, "--until", "1998").stdout
    assert "chairman of Skerrin Airways" in run("path", oda, zoe).stdout
    assert "pilot of Skerrin Airways" in run("show", oda).stdout.partition("Ties")[2]
    report = BeautifulSoup(local.report(entity=oda), "html.parser")
    described, tied, *_ = (claim.text for claim in report.select(".claim"))
    assert "pilot at Skerrin Airways" in described and "flew the night mail" in described
    assert "pilot of" in tied and "The weakest link" in report.text
    api = api_of(local)
    assert api.get("/search", params={"entity": [ivo, zoe]}).json()["total"] == 1
    assert len(api.get("/path", params={"one": oda, "other": zoe}).json()[0]["steps"]) == 3
    dossier = api.get(f"/entities/{oda}/dossier").json()
    assert dossier["timeline"]["items"] == api.get(f"/entities/{oda}/timeline").json()["items"]
    assert api.post("/untie", json={"one": ivo, "other": zoe}).json()["kind"] == "untie"
    assert api.get(f"/entities/{ivo}/ties").json()["total"] == 1
    assert run("untie", oda, airline).exit_code == 0
    assert "No tie was found" in run("ties", oda).stdout
    assert (run("untie", oda, zoe).exit_code, run("search").exit_code) == (1, 2)


def test_a_description_has_its_sentence_and_one_that_is_not_borne_out_is_doubted(tmp_path):
    texts = {
        "a": "Norvane Holdings, a shipping firm, bought two tugs.",
        "b": "Norvane Holdings, a shipping firm, sold a barge.",
        "c": "The audit was sent to Norvane Holdings, the state, and the insurers.",
        "d": "Complaints went to Pellam Brothers, the council, and the newspapers.",
    }
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(Document(key, text) for key, text in texts.items())
        norvane, pellam = (
            corpus.dossier(corpus.resolve(name, type="ORG").entities[0].id)
            for name in ("Norvane Holdings", "Pellam Brothers")
        )
    assert (norvane.roles, norvane.doubts) == (("shipping firm",), ())
    assert norvane.descriptions[0].count == 2
    assert norvane.descriptions[0].quote.text in (texts["a"], texts["b"])
    assert pellam.doubts == ("The label's “council” may be a misreading. Check its sentence.",)
