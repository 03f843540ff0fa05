import json

import pytest

from xlink import Known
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


@pytest.mark.parametrize(
    "saved",
    [
        LIST.replace("\n", "\r\n").encode("utf-8-sig"),
        LIST.replace(",", ";").replace("pilot;", "pilot,").encode("cp1252"),
        LIST.replace(",", "\t").replace("pilot\t", "pilot,").encode("utf-16"),
        f"My list,,\n\n{LIST},,\n".replace("id,name,description", "ID, Full Name ,Notes").encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(local, tmp_path, saved):
    (tmp_path / "known.csv").write_bytes(saved)
    assert [match.known for match in local.match(tmp_path / "known.csv")] == [
        Known("K1", "Ann Lee", FLYER),
        Known("K2", "Zoë Brück"),
        Known("K3", "Bo Ek", "Baker"),
    ]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "empty"),
        (b"id,name\n", "no rows"),
        (b"K1,Ann Lee,Pilot\n", "no 'name' column"),
        (b"id,name,description\nK1,,Pilot\n", "line 2 has no name"),
        (b"id,name\nK1,???\n", "K1 has no usable name"),
        (b"id,name,description\nK1,Lee, Ann,Pilot\n", "line 2: more cells"),
        (b"PK\3\4xl/", "spreadsheet"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(local, tmp_path, saved, cause):
    (tmp_path / "known.csv").write_bytes(saved)
    with pytest.raises(InputError, match=cause):
        local.match(tmp_path / "known.csv")


def test_the_command(local, run, tmp_path):
    (tmp_path / "known.csv").write_text(LIST, encoding="utf-8")
    shown = run("match", tmp_path / "known.csv").stdout
    assert "K1 Ann Lee: match" in shown
    assert "1 matched, 1 unsure, 1 none." in shown
    found = json.loads(run("match", tmp_path / "known.csv", "--json").stdout)
    assert found[0]["entity"] == local.resolve("Ann Lee", like="p1").entities[0].id
    assert run("match", tmp_path / "absent.csv").exit_code == 1
