"""Lists as they are published and saved. All the entries are made up."""

import json

import pytest
from openpyxl import Workbook

from xlink import Known
from xlink.errors import InputError

FLYER = "Seaplane pilot, flies the night mail for Skerrin Airways"
LIST = f'id,name,description\nK1,Ann Lee,"{FLYER}"\nK2,Zoë Brück,\nK3,Bo Ek,Baker\n'


@pytest.fixture
def read(local, tmp_path):
    def read(saved, name="list.csv"):
        (tmp_path / name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return [match.known for match in local.match(tmp_path / name)]

    return read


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
        (b'7,"EK, Bo"' + b",-0- " * 10 + b'\n8,"LEE, A', "line 2 is not a name"),
        (b'{"id": "a", "schema": "Person", "properties": {}}', "line 1 has no name"),
        (b'{"id": "a", "name": "Bo Ek"}', "no FollowTheMoney entity"),
        (b'{"schema": "Address", "properties": {}}\n{"sch', "line 2 is not JSON"),
        (b"PK\3\4xl/", "spreadsheet"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(local, tmp_path, saved, cause):
    (tmp_path / "known.csv").write_bytes(saved)
    with pytest.raises(InputError, match=cause):
        local.match(tmp_path / "known.csv")


def test_the_treasurys_layout(read):
    empty = ",-0- " * 6
    remarks = "DOB 02 Feb 1961; alt. DOB 1963; a.k.a. 'ABU SA'D'; f.k.a. 'EK, Bosse'."
    saved = f'7,"EK, Bo","individual","PORTS","Harbour master"{empty},"{remarks}"\r\n'
    saved += f'9,"ORVANE CO., LTD.",-0- ,"PORTS",-0- {empty},-0- \r\n\x1a'
    aliases = "ABU SA'D", "EK, Bosse"
    assert read(saved) == [
        Known("7", "EK, Bo", f"Harbour master; {remarks}", "individual", aliases, (1961, 1963)),
        Known("9", "ORVANE CO., LTD.", "", "organisation"),
    ]


BO = Known("Q1", "Bo Ek", "Harbour master", "Person", ("Бо Эк", "Bosse Ek"), (1961,))


def test_the_opensanctions_table(read):
    header = "id,schema,name,aliases,birth_date,sanctions,dataset,first_seen"
    row = "Q1,Person,Bo Ek,Бо Эк;Bosse Ek,1961-02-02,Harbour master,Ports,2020-01-01"
    assert read(f"{header}\n{row}\n") == [BO]


def test_followthemoney(read):
    properties = {"name": ["Бо Эк", "Bo Ek"], "alias": ["Bosse Ek"], "birthDate": ["1961-02"]}
    properties |= {"position": ["Harbour master"], "address": [{"schema": "Address"}]}
    entities = [
        {"id": "Q1", "schema": "Person", "caption": "Bo Ek", "properties": properties},
        {"id": "S1", "schema": "Sanction", "properties": {"entity": ["Q1"]}},
    ]
    assert read("\n".join(map(json.dumps, entities)), "entities.ftm.json") == [BO]
    assert read(json.dumps(entities, indent=2), "entities.json") == [BO]


@pytest.mark.parametrize(
    "saved",
    [
        "Bo Ek\n\nAnn Lee\n",
        '"Bo Ek",\r\n"Ann Lee",\r\n',
        "Customer\nBo Ek\nAnn Lee",
        "Last name,First name\nEk,Bo\nLee,Ann\n",
        "Name;Vorname\nEk;Bo\nLee;Ann\n",
        "name,surname\nBo,Ek\nAnn Lee,Lee\n",
    ],
)
def test_names_alone(read, saved):
    assert [known.name for known in read(saved)] == ["Bo Ek", "Ann Lee"]


def test_a_bare_name_may_hold_a_comma(read):
    assert [known.name for known in read("Ek, Bo\nOrvane, Inc.\n")] == ["Ek, Bo", "Orvane, Inc."]


def test_every_sheet_of_a_workbook_is_read(read, tmp_path):
    book = Workbook()
    for row in ["Watch list"], [], ["ID", "Given name", "Family name"], [7, "Bo", "Ek"]:
        book.active.append(row)
    book.create_sheet("Firms").append(["Orvane, Inc."])
    book.save(tmp_path / "book.xlsx")
    assert read((tmp_path / "book.xlsx").read_bytes(), "list.xlsx") == [
        Known("7", "Bo Ek"),
        Known("Firms, line 1", "Orvane, Inc."),
    ]
