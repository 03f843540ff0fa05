import json

from xlink import Known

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
