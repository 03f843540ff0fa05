import json

import pytest

from tests.reading.samples import marked, read

TABLE = 'id,text,date,desk\n1,"Ann Lee; José, Bo",2024-02-01,city\n2,Peña’s café,2024-03,sport\n'
ROWS = [
    ("1", "Ann Lee; José, Bo", "2024-02-01", {"desk": "city"}),
    ("2", "Peña’s café", "2024-03", {"desk": "sport"}),
]
RECORDS = [{"id": int(i), "text": text, "date": date, **rest} for i, text, date, rest in ROWS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
SEMICOLONS = TABLE.replace(",", ";").replace("é; ", "é, ")

SAVED = {
    "plain.csv": TABLE,
    "semicolons.csv": SEMICOLONS,
    "hint.csv": "sep=;\n" + SEMICOLONS,
    "tabs.tsv": SEMICOLONS.replace(";", "\t").replace("Lee\t", "Lee;"),
    "title.csv": "Stories, by desk,,\n,,,\n\n" + TABLE,
    "empty-rows.csv": TABLE.replace("\n", "\n,,,\n\n"),
    "empty-column.csv": TABLE.replace("\n", ",\n"),
    "capitals.csv": TABLE.replace("id,text,date", "ID, Text ,DATE"),
    "spaces.csv": TABLE.replace(",", ", ").replace(",  ", ", "),
    "header-twice.csv": TABLE.replace("\n2,", "\nid,text,date,desk\n2,"),
    "mac.csv": TABLE.replace("\n", "\r"),
    "windows.csv": TABLE.replace("\n", "\r\n").encode("cp1252"),
    "unicode.csv": TABLE.encode("utf-16"),
    "mark.csv": TABLE.encode("utf-8-sig"),
    "plain.jsonl": LINES,
    "blank-lines.jsonl": "\n" + LINES.replace("\n", "\r\n\r\n"),
    "unicode.jsonl": LINES.encode("utf-16"),
    "windows.jsonl": LINES.encode("cp1252"),
    "list.json": json.dumps(RECORDS, indent=2),
    "no-extension": LINES,
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_records(tmp_path, name):
    assert [(d.id, d.body, d.date, d.fields) for d in read(tmp_path, name, SAVED[name])] == ROWS


def test_a_record_keeps_its_text_exactly(tmp_path):
    text = " Jose\u0301\r\nLee\u2028\ufeff "
    line = json.dumps({"id": "a", "text": text, "title": "T", "url": "u"}, ensure_ascii=False)
    (record,) = read(tmp_path, "a.jsonl", line)
    assert (record.body, record.title, record.url) == (text, "T", "u")


def test_the_first_accent_may_come_late(tmp_path):
    table = "id,text\n" + "1,plain\n" * 20_000 + "2,Peña\n"
    assert read(tmp_path, "a.csv", table.encode("cp1252"))[-1].text == "Peña"


def test_bad_lines_are_named_and_the_rest_is_read(tmp_path):
    lines = ['{"id": 1, "text": "a"', "[1]", '{"id": 3}', '{"text": null}', "[" * 9999, LINES]
    *bad, one, two = read(tmp_path, "a.jsonl", "\n".join(lines))
    assert [skipped.place for skipped in bad] == [f"line {n}" for n in range(1, 6)]
    assert (one.id, two.id) == ("1", "2")


def test_a_broken_list_is_named_once_at_its_fault(tmp_path):
    (skipped,) = read(
        tmp_path, "a.json", json.dumps(RECORDS, indent=2).replace('"city"', '"city",')
    )
    assert (skipped.place, skipped.cause[:14]) == ("line 7", "not valid JSON")


@pytest.mark.parametrize(("row", "cause"), [("1,Ann, Bo", "more cells"), ('1,"Ann', "quote")])
def test_a_broken_row_is_never_half_read(tmp_path, row, cause):
    skipped = read(tmp_path, "a.csv", f"id,text\n{row}\n2,Cy\n")[0]
    assert skipped.place in ("line 2", "lines 2 to 3")
    assert cause in skipped.cause


def test_tabs_need_no_quoting(tmp_path):
    rows = read(tmp_path, "a.tsv", 'id\ttext\n1\t"No," said Ann\n2\t"Bo\n3\tCy\n')
    assert [row.text for row in rows] == ['"No," said Ann', '"Bo', "Cy"]


def test_columns_can_be_chosen(tmp_path):
    table = "Ref,Story,Filed\nx,Ann Lee,3 March 2024\n"
    (skipped,) = read(tmp_path, "a.csv", table)
    assert "Ref, Story, Filed" in skipped.cause
    assert "--text-column" in skipped.cause
    (row,) = read(
        tmp_path, "a.csv", table, id_column="ref", text_column="Story", date_column="Filed"
    )
    assert (row.id, row.text, row.date) == ("x", "Ann Lee", "2024-03-03")


def test_rows_without_ids_keep_theirs_when_sorted(tmp_path):
    before = {d.text: d.id for d in read(tmp_path, "a.csv", "text\nAnn\nBo\n")}
    assert before == {d.text: d.id for d in read(tmp_path, "a.csv", "text\nBo\nAnn\n")}
    assert len(set(before.values())) == 2


def dates(folder, *written, **options):
    table = "text,date\n" + "".join(f'Ann,"{date}"\n' for date in written)
    warnings = []
    rows = read(folder, "a.csv", table, warn=warnings.append, **options)
    return [row.date for row in rows], warnings, rows


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("1996", "1996"),
        ("January 1996", "1996-01"),
        ("Jan 2nd, 1996", "1996-01-02"),
        ("1996/01/02", "1996-01-02"),
        ("19960102", "1996-01-02"),
        ("1996-01-02T23:00:00-08:00", "1996-01-02"),
        ("14.01.1996 10:30", "1996-01-14"),
        ("2/2/1996", "1996-02-02"),
        ("1706745600", "2024-02-01"),
        ("1706745600000", "2024-02-01"),
        ("820540800000", "1996-01-02"),
        ("1996-02-30", None),
        ("Tuesday", None),
        ("45323", "2024-02-01"),
        ("4532", None),
    ],
)
def test_dates_become_iso(tmp_path, written, iso):
    found, warnings, _ = dates(tmp_path, written)
    assert found == [iso]
    assert bool(warnings) == (iso is None)


def test_an_ambiguous_date_is_not_guessed(tmp_path):
    found, (warning,), (row,) = dates(tmp_path, "01/02/2024")
    assert (found, row.fields) == ([None], {"date": "01/02/2024"})
    assert "line 2" in warning
    assert "--date-order" in warning
    assert dates(tmp_path, "01/02/2024", date_order="mdy")[0] == ["2024-01-02"]


def test_the_column_settles_the_order(tmp_path):
    many = ["01/02/2024"] * 2000
    assert dates(tmp_path, *many, "25/02/2024")[0] == ["2024-02-01"] * 2000 + ["2024-02-25"]
    assert dates(tmp_path, "01/02/2024", "02/25/2024")[0][0] == "2024-01-02"
    assert dates(tmp_path, "01/02/2024", "02/25/2024", "25/02/2024")[0][0] is None


def test_a_header_cell_may_hold_a_line_break(tmp_path):
    (row,) = read(tmp_path, "a.csv", 'id,"Date\nreceived",text\r\n1,May,Ann Lee\r\n')
    assert (row.body, row.fields) == ("Ann Lee", {"Date received": "May"})


def test_other_fields_follow_the_text_unless_it_says_the_same(tmp_path):
    record = {
        "id": "7",
        "title": "Fares",
        "text": "Di Gray paid Bo Dayton. ",
        "payer": "Di Gray",
        "payee": "Bo Day",
        "First name": "Cy",
        "Surname": "Fox",
        "account": 40417,
        "lang": "en",
        "authors": [{"given_name": "Ed", "family_name": "Hill", "role": "editor"}, "Flo Ives"],
        "marks": [{"start": 0, "end": 7, "type": "PERSON"}],
    }
    (row,) = read(tmp_path, "a.jsonl", json.dumps(record))
    assert row.body == record["text"] and row.text.startswith(record["text"])
    assert marked(row, "cell") == ["Fares", "Bo Day", "Cy Fox", "40417", "Ed Hill; Flo Ives"]
    assert marked(row, "furniture") == ["title:", "payee:", "name:", "account:", "authors:"]


def test_a_name_in_another_column_is_searched_linked_and_screened(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    (table := tmp_path / "a.csv").write_text("id,payee,text\n1,Ada Berg,Rent\n2,Tomas Quill,\n")
    (names := tmp_path / "list.csv").write_text("name\nTomas Quill\n")
    assert run("index", table).stdout == "2 documents added.\n"
    assert json.loads(run("search", "quill", "--json").stdout)["items"][0]["document"] == "2"
    (entity,) = json.loads(run("resolve", "Ada Berg", "--json").stdout)["entities"]
    assert entity["documents"][0]["id"] == "1"
    assert json.loads(run("match", names, "--json").stdout)[0]["verdict"] != "none"


def test_a_name_that_serves_as_an_id_is_searched(tmp_path):
    named, numbered = read(tmp_path, "a.csv", "id,text\nAnn Lee,Paid.\n7,Paid.\n")
    assert (named.id, named.text, numbered.text) == ("Ann Lee", "Paid.\n\nid: Ann Lee", "Paid.")
