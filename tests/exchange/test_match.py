import csv
import json

import pytest

from xlink import Document, Known
from xlink.errors import InputError

FLYER = "Seaplane pilot, flies the night mail for Skerrin Airways"
LIST = f'id,name,description\nK1,Ann Lee,"{FLYER}"\nK2,Zoë Brück,\nK3,Bo Ek,Baker\n'


def test_each_description_finds_its_own_namesake(resolved):
    pilot, judge = (entity.id for entity in resolved.resolve("Ann Lee").entities)
    flyer, jurist, absent, bare, airline = resolved.match(
        [
            Known("1", "Ann Lee", FLYER),
            Known("2", "LEE, Ann", "Judge at Dunmarrow Crown Court", "Individual"),
            Known("3", "Bert Lee", FLYER),
            Known("4", "Ann Lee"),
            Known("5", "Skerrin Airways Ltd"),
        ]
    )
    assert (flyer.entity, jurist.entity) == (pilot, judge)
    assert "skerrin" in {word for part in flyer.candidates[0].evidence for word in part.shared}
    assert flyer.candidates[0].closest.entity == pilot
    assert (absent.verdict, absent.candidates) == ("none", ())
    assert (bare.verdict, bare.entity) == ("unsure", None)
    assert resolved.show(airline.entity).name == "Skerrin Airways"


def test_a_stranger_of_the_same_name_is_no_match(local):
    (found,) = local.match([Known("1", "Ann Lee", "Dentist in Wexcombe, known for root canals")])
    assert found.verdict != "match"
    assert found.entity is None


def test_entities_that_the_user_parted_compete(local):
    local.different("Ann Lee", "j1", "=j2")
    (found,) = local.match([Known("1", "Ann Lee", "Judge at Dunmarrow Crown Court")])
    assert found.verdict == "unsure"
    assert {candidate.closest.id for candidate in found.candidates} == {"j1", "=j2"}


def test_the_command(local, run, tmp_path):
    (tmp_path / "known.csv").write_text(LIST, encoding="utf-8")
    shown = run("match", tmp_path / "known.csv").stdout
    assert "K1 Ann Lee: match" in shown
    assert "1 matched, 1 unsure, 1 none." in shown
    found = json.loads(run("match", tmp_path / "known.csv", "--json").stdout)
    assert found[0]["entity"] == local.resolve("Ann Lee", like="p1").entities[0].id
    assert run("match", tmp_path / "absent.csv").exit_code == 1


def screened(corpus, text, *entries):
    corpus.add([Document(id="memo", text=f"Minutes.\n\n{text}", pages=(0, 10))])
    return corpus.match(entries)


@pytest.mark.parametrize(
    ("listed", "text", "spelling"),
    [
        ("TARNOVIN, Sergei Ilyich", "It was paid to Sergey Tarnovin.", "Sergey Tarnovin"),
        ("Sergei Tarnovin", "Договор подписан Сергеем Тарновиным.", "Сергеем Тарновиным"),
        ("Sergei Tarnovin", "ok, ask sergei tarnovin about it", "sergei tarnovin"),
        ("Sergei Tarnovin", "Mr. Tarnovin did not come.", "Tarnovin"),
        ("Sergei Tarnovin", "港口经理Sergei Tarnovin昨天辞职。", "Sergei Tarnovin"),
        ("Edda Ammerling", "Signed: Edda Arnmerling", "Edda Arnmerling"),
        ("Limited Liability Company Orvane", "Orvane GmbH sent the bill.", "Orvane GmbH"),
        ("司徒文澜", "港务局局长司徒文澜今天辞职。", "司徒文澜"),
    ],
)
def test_a_name_that_is_there_is_not_cleared(local, listed, text, spelling):
    (found,) = screened(local, text, Known("1", listed, "DOB 1966; Passport 123; Gender Male"))
    assert found.verdict != "none"
    assert spelling in found.spellings[0] and spelling in found.reason
    assert (found.quote.document, found.quote.page, found.quote.text) == ("memo", 2, text)


def test_an_alias_written_as_one_word_is_no_match(local):
    listed = Known("1", "Orvane Norbank Ltd", type="organisation", aliases=("VELTRA BANK",))
    (found,) = screened(local, "The bank Veltrabank lent the money.", listed)
    assert found.verdict == "unsure" and "one word" in found.reason


def test_a_name_is_found_whatever_stands_between_its_words_and_letters(local):
    forms = [
        *("sergei.tarnovin@example.org", "CV_Sergei_Tarnovin.pdf", "**Sergei** **Tarnovin**"),
        *("Sergei\n> Tarnovin", "Tarnovin | Sergei", "Ser\u200bgei\u200e Tarnovin"),
        "S e r g e i  T a r n o v i n",
    ]
    local.add(Document(f"d{n}", f"\u200b\u200bSee {form} now.") for n, form in enumerate(forms))
    (found,) = local.match([Known("1", "Sergei Tarnovin", type="person")])
    starts = {passage.document: passage.start for passage in found.passages}
    assert starts == {"d0": 6, "d1": 9, "d2": 8, "d3": 6, "d4": 6, "d5": 6, "d6": 6}


@pytest.mark.parametrize(
    "text",
    [
        "Olga Tarnovin came. Tarnovin left early.",
        "Sergei Petrovich Tarnovin came.",
        "Sergei met with Olga Tarnovin.",
        "Tom was there, and several others.",
    ],
)
def test_somebody_else_is_no_hit(local, text):
    listed = Known("1", "TARNOVIN, Sergei Ilyich", type="individual", aliases=("TOM",))
    assert [(m.verdict, m.quote) for m in screened(local, text, listed)] == [("none", None)]


def test_a_name_is_found_whatever_the_list_puts_around_it_or_between_its_words(local):
    written = {
        "Self-styled Council of Tarn Ferries": "Council of Tarn Ferries",
        "Quillon Freight GmbH i.L.": "Quillon Freight GmbH",
        "Harrowmere Ltd (f/k/a Ostrava Kelp Traders)": "Ostrava Kelp Traders",
        "Brindle Cargo Ltd t/a Wexcombe Vans": "Wexcombe Vans",
        "M/T Corvane Spirit": "Corvane Spirit",
        "Liquidators of Ashgrove Tannery Ltd": "Ashgrove Tannery",
        "Marlpit Dredging Ltd reg. no. 4471": "Marlpit Dredging Ltd",
        "Ilse Varnholt, Keel Cranes GmbH": "Ilse Varnholt",
        "Nuno Belchior aka Teo Ravasco": "Teo Ravasco",
        "Una Ferrier and Oskar Lindwall": "Oskar Lindwall",
        "AL MURJAN": "al-Murjan",
        "KIRZABAND": "Kerzoband",
        "Dunlin Marine (Cyprus) Ltd": "Dunlin Marine",
        'State Unitary Enterprise "Velgrad Cable"': "Velgrad Cable",
        "Tessaly Mills Ltd, Oslo branch": "Tessaly Mills",
        "Brigadier General Imre Kalder": "Imre Kalder",
        "Minister of Trade Oona Stone": "Oona Stone",
        "Piers Wood, 3rd Earl of Tarn": "Piers Wood",
        "Abd al Karim Young": "Abdulkarim Young",
        "Abdelmajid Brown": "Abd el Majid Brown",
        "OOO Torvamet": "OOOTORVAMET",
        "Blue Tern Deep Sea Lines": "BlueTernDeepSeaLines",
        "Ansar al-Qa'lun": "Ansar al-Qalun",
        "Volodymyr Hrynevko": "Vladimir Grinevko",
        "Shamsuddin Green": "Shams al-Din Green",
        "Abdurrashid White": "Abd al-Rashid White",
        "Rauf Black": "Rauf Kamil oglu Black",
        "Pellam Technologies": "Pellam Tech",
        "Kestrel Fund No. 2": "Kestrel Fund II",
        "Horticulture Bank of Tarn": "Horticultural Bank of Tarn",
    }
    text = " ".join(f"They paid {name} in cash." for name in written.values())
    found = screened(local, text, *(Known(name, name) for name in written))
    assert [m.known.name for m in found if written[m.known.name] not in "".join(m.spellings)] == []
    assert [m.verdict for m in found if "Dunlin" in m.known.name] == ["unsure"]


def test_a_firm_is_no_match_for_a_person_who_has_its_name(local):
    text = "Ysolde sold her boat. Edgar Quillfeather, who sews, left. Torvamet, which smelts, grew."
    names = "Ysolde S.A.", "Edgar Quillfeather GmbH", "Torvamet AG"
    found = screened(local, text, *(Known(name, name) for name in names))
    assert [m.verdict for m in found] == ["unsure", "unsure", "match"]


def test_only_a_stated_fact_against_every_bearer_clears_a_name(local):
    entries = [Known(str(year), "Sergei Tarnovin", born=(year,)) for year in (1931, 1970)]
    old, young = screened(local, "Sergei Tarnovin (born 1931) built boats.", *entries)
    assert (old.verdict, young.verdict) == ("unsure", "none")
    assert "years of birth differ" in young.reason
    local.add([Document(id="note", text="Sergei Tarnovin rang.")])
    (young,) = local.match(entries[1:])
    assert (young.verdict, young.quote.document) == ("unsure", "note")


def test_one_word_of_an_alias_is_never_a_match(local):
    listed = Known("1", "Zentrale Quarz Verwaltung", "Quarries", "company", ("ZQV",))
    (found,) = screened(local, "The quarries belong to ZQV.", listed)
    assert found.verdict == "unsure"
    assert "alias" in found.reason


def test_a_long_list_shows_its_hits_and_writes_every_answer(local, run, tmp_path):
    others = "".join(f"X{n},=Nobody Number{n},\n" for n in range(30))
    (tmp_path / "known.csv").write_text(f"{LIST}{others}K9,Ann Lee,\n", encoding="utf-8")
    shown = run("match", tmp_path / "known.csv", "--output", tmp_path / "all.csv").stdout
    assert "K9 Ann Lee: unsure" in shown and "Nobody" not in shown
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["verdict"] for row in rows] == ["match", "unsure", "unsure"] + ["none"] * 31
    assert "Ann Lee" in rows[0]["quotation"]
    assert rows[-1]["name"] == "'=Nobody Number29"
    with pytest.raises(InputError, match="the list itself"):
        local.match(tmp_path / "known.csv", output=tmp_path / "known.csv")
