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
        (b'{"schema": "Address", "properties": {}}\n{"sch', "line 2: not valid JSON"),
        (b"id,type,Who\nk1,person,Bo Ek\nk2,person,Ann Lee\n", "no 'name' column"),
        (b"k1,person,Bo Ek\nk2,person,Ann Lee\n", "'person' does not hold names"),
        (b"Customer,Who\nC-1042,Bo Ek\n", "'Customer' does not hold names"),
        (b"Person,Company\nBo Ek,Orvane\n", "'Person' and 'Company' may each"),
        (b"Bo Ek has signed the lease.\n", "no 'name' column"),
        (b"<notes><note>Bo Ek</note></notes>", "not the UN's"),
        (b"<export><sanctionEntity>", "XML is damaged"),
        (b'9,1,"aka","ORVANE",-0- ', "goes with the Treasury's sdn.csv"),
        (b"PK\3\4xl/", "spreadsheet"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(local, tmp_path, saved, cause):
    (tmp_path / "known.csv").write_bytes(saved)
    with pytest.raises(InputError, match=cause):
        local.match(tmp_path / "known.csv")


def test_the_treasurys_files(local, tmp_path):
    empty = ",-0- " * 6
    remarks = "DOB 02 Feb 1961; alt. DOB 1963; a.k.a. 'ABU SA'D';".ljust(991, "x") + " f.k.a. '"
    saved = f'7,"EK, Bo","individual","PORTS","Harbour master"{empty},"{remarks}"\r\n'
    saved += f'9,"ORVANE CO., LTD.",-0- ,"PORTS",-0- {empty},-0- \r\n\x1a'
    (listed := tmp_path / "SDN.CSV").write_text(saved)
    assert all("aliases were not screened" in found.reason for found in local.match(listed))
    (tmp_path / "ALT.CSV").write_text('9,1,"aka","SKERRIN AIRWAYS",-0- \n\x1a')
    assert [found.known.lacks_aliases for found in local.match(listed)] == [True, False]
    (tmp_path / "sdn_comments.csv").write_text("""7,"EK, Bosse'."\n""")
    person, firm = local.match(listed)
    description, aliases = f"Harbour master; {remarks}EK, Bosse'.", ("ABU SA'D", "EK, Bosse")
    assert person.known == Known("7", "EK, Bo", description, "individual", aliases, (1961, 1963))
    assert firm.known == Known("9", "ORVANE CO., LTD.", "", "organisation", ("SKERRIN AIRWAYS",))
    assert (person.reason, firm.verdict) == ("No name in the documents comes near.", "match")
    (tmp_path / "ALT.CSV").write_text('9,1,"aka","SKERR')
    with pytest.raises(InputError, match=r"ALT\.CSV beside it, line 1"):
        local.match(listed)


@pytest.mark.parametrize(
    "saved",
    [
        """<CONSOLIDATED_LIST><INDIVIDUALS><INDIVIDUAL><DATAID>5</DATAID>
        <FIRST_NAME>Bo</FIRST_NAME><SECOND_NAME>Ek</SECOND_NAME><LISTED_ON>2012-01-01</LISTED_ON>
        <REFERENCE_NUMBER>Q1 </REFERENCE_NUMBER><DESIGNATION><VALUE>Pilot</VALUE></DESIGNATION>
        <INDIVIDUAL_ALIAS><ALIAS_NAME>Bosse Ek</ALIAS_NAME></INDIVIDUAL_ALIAS>
        <NAME_ORIGINAL_SCRIPT>Бо Эк</NAME_ORIGINAL_SCRIPT>
        <INDIVIDUAL_DATE_OF_BIRTH><YEAR>1961</YEAR></INDIVIDUAL_DATE_OF_BIRTH>
        </INDIVIDUAL></INDIVIDUALS></CONSOLIDATED_LIST>""",
        """<export xmlns="http://eu.europa.ec/fpi/fsd/export"><sanctionEntity logicalId="Q1">
        <regulation publicationDate="2012-01-01" logicalId="2"/><subjectType code="person"/>
        <nameAlias firstName="Bo" wholeName="Bo Ek" function="Pilot" logicalId="3"/>
        <nameAlias wholeName="Бо Эк"/><nameAlias firstName="Bosse" lastName="Ek" wholeName=""/>
        <birthdate circa="false" birthdate="1961-02-02" logicalId="1999"/>
        </sanctionEntity></export>""",
        """<Designations><Designation><UniqueID>Q1</UniqueID><OFSIGroupID>4</OFSIGroupID><Names>
        <Name><Name6>Ek</Name6><Name1>Bosse</Name1><NameType>Alias</NameType></Name>
        <Name><Name6>Ek</Name6><Name1>Bo</Name1><NameType>Primary Name</NameType></Name></Names>
        <NonLatinNames><NonLatinName><NameNonLatinScript>Бо Эк</NameNonLatinScript></NonLatinName>
        </NonLatinNames><IndividualEntityShip>Individual</IndividualEntityShip>
        <IndividualDetails><Individual><DOBs><DOB>dd/mm/1961</DOB></DOBs><Positions>
        <Position>Pilot</Position></Positions></Individual></IndividualDetails>
        </Designation></Designations>""",
        "Entity_LogicalId;Entity_SubjectType;NameAlias_WholeName;NameAlias_Function;"
        "BirthDate_Year;BirthDate_Regulation_PublicationDate\n"
        "Q1;P;Bo Ek;Pilot;;\nQ1;P;Бо Эк;;;\nQ1;P;Bosse Ek;;;\nQ1;P;;;1961;2012-01-01\n",
        "Report Date: 01-Jan-2026\n"
        "Unique ID,Name 6,Name 1,Name type,Name non-latin script,Designation Type,D.O.B,Position\n"
        "Q1,Ek,Bosse,Alias,,Individual,dd/mm/1961,Pilot\n"
        "Q1,Ek,Bo,Primary name,Бо Эк,Individual,dd/mm/1961,Pilot\n",
        "id,type,name,title,source_list_url,alt_names,dates_of_birth\n"
        "Q1,Individual,Bo Ek,Pilot,http://list.example,Bosse Ek; Бо Эк,1961-02-02\n",
        'id,type,Name of Individual,job,born,aka\nQ1,person,Bo Ek,Pilot,1961,"Bosse Ek|Бо Эк"\n',
    ],
    ids=["UN", "EU XML", "UK XML", "EU CSV", "UK CSV", "screening list", "own"],
)
def test_published_layouts(read, saved):
    (known,) = read(saved, "list.xml" if saved[0] == "<" else "list.csv")
    assert (known.id, known.name, known.description, known.born) == (
        "Q1",
        "Bo Ek",
        "Pilot",
        (1961,),
    )
    assert {*known.aliases} == {"Bosse Ek", "Бо Эк"}
    assert known.type.lower() in ("person", "individual")


def test_a_cyrillic_code_page_is_read_and_the_columns_are_named(local, run, tmp_path):
    saved = "Full name;job\nАркадий Вельдорин;Директор судоходной компании\n"
    (tmp_path / "list.csv").write_bytes(saved.encode("cp1251"))
    done = run("match", tmp_path / "list.csv")
    assert "Аркадий Вельдорин" in done.stdout and "Names are from 'Full name'." in done.stderr


BO = Known("Q1", "Bo Ek", "Harbour master", "Person", ("Бо Эк", "Bosse Ek"), (1961,))


def test_the_opensanctions_table(read):
    header = "id,schema,name,aliases,birth_date,sanctions,dataset,first_seen"
    row = "Q1,Person,Bo Ek,Бо Эк;Bosse Ek,1961-02-02,Harbour master,Ports,2020-01-01"
    assert read(f"{header}\n{row}\n") == [BO]
    (firm,) = read('name,aliases\nOrvane,"""OOO """"Orvane"""""";""Ek; Lee"""\n')
    assert firm.aliases == ('OOO "Orvane"', "Ek; Lee")


def test_what_is_no_target_says_so(local, tmp_path):
    names = {"name": ["Night Mail Ltd"], "abbreviation": ["Skerrin Airways"]}
    entity = {"id": "a", "schema": "Company", "target": False, "properties": names}
    (tmp_path / "list.json").write_text(json.dumps(entity))
    assert "not itself a target" in local.match(tmp_path / "list.json")[0].reason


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
        "name\n<b>Bo Ek</b>\nAnn&nbsp;Lee",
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
