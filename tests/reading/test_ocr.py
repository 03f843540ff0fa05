"""With the real engine. The pages are made up."""

import io
import shutil
import subprocess
import threading
from base64 import b64encode
from pathlib import Path

import matplotlib
import pytest
from PIL import ImageDraw, ImageFont
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject
from reportlab.lib.utils import ImageReader

from tests.reading.samples import drawn, mail, marked, pdf, photo, read, saved, word, zipped
from tests.support.servers import missing
from xlink import Corpus, InputError, Reporter
from xlink.reading.ocr import tesseract
from xlink.reading.programs import TESSERACT, Program

SIGNED = "The lease was signed by Ada Berg on Monday."


@pytest.fixture(autouse=True)
def pages_read(monkeypatch):
    if not TESSERACT.path:
        missing(f"No Tesseract. Run: {TESSERACT.installation}")
    pages, real = [], tesseract.recognised
    monkeypatch.setattr(tesseract, "recognised", lambda *given: pages.append(1) or real(*given))
    return pages


def png(text=SIGNED):
    return saved(photo(text).save, format="PNG")


def scan(page):
    page.drawImage(ImageReader(photo(SIGNED, (1224, 1584))), 0, 0, 612, 792)


def test_a_stamped_scan_and_a_pasted_picture_among_typed_pages(tmp_path, pages_read):
    def stamped(page):
        scan(page)
        page.drawString(480, 20, "HWL-0004417")

    def illustrated(page):
        page.drawString(72, 720, "Here is what Tomas Quill sent.")
        page.drawImage(ImageReader(photo("Ines Marlow has the keys.")), 0, 400, 612, 94)

    content = drawn(lambda page: page.drawString(72, 720, "Typed."), stamped, illustrated)
    (report,) = read(tmp_path, "a.pdf", content)
    assert marked(report, "ocr") == [SIGNED, "Ines Marlow has the keys."]
    assert report.text[report.pages[1] : report.pages[2]].split() == [
        *SIGNED.split(),
        "HWL-0004417",
    ]
    assert report.text.count("Tomas Quill") == 1 and len(pages_read) == 2


@pytest.mark.parametrize(("name", "lines"), [("Ada Berg", 10), ("Ada Bcrg", 10), ("AdaBerg", 1)])
def test_a_scan_that_has_had_ocr_keeps_both_readings_where_they_differ(tmp_path, name, lines):
    def searchable(page):
        scan(page)
        text = page.beginText(40, 700)
        text.setTextRenderMode(3)
        text.textLines([SIGNED.replace("Ada Berg", name)] * lines)
        page.drawText(text)

    (report,) = read(tmp_path, "a.pdf", drawn(searchable))
    assert report.text.count(name) == lines
    assert marked(report, "ocr") == ([] if name in SIGNED else [SIGNED])


def test_a_small_picture_on_every_page_is_read_once(tmp_path, pages_read):
    def headed(page):
        page.drawString(72, 720, "Typed.")
        page.drawImage(ImageReader(photo("Ines Marlow", (300, 110))), 72, 600, 60, 22)

    (report,) = read(tmp_path, "a.pdf", drawn(headed, headed))
    assert marked(report, "ocr") == ["Ines Marlow"] * 2 and len(pages_read) == 1


def test_the_language_is_chosen_among_those_installed(tmp_path, monkeypatch):
    if not {"deu", "rus"} <= set(tesseract.languages()):
        missing(f"Run: {tesseract.installation('deu')} tesseract-ocr-rus")
    texts = {
        "de": "Die Rechnung für das Büro wurde von Jörg Weiß\nnicht bezahlt, und er ist nun fort.",
        "ru": "Счет за перевозку груза оплатила Дарья Мельник,\nдиректор южного филиала компании.",
    }
    font = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSerif.ttf"), 36)
    (folder := tmp_path / "docs").mkdir()
    for code, text in texts.items():
        ImageDraw.Draw(page := photo("")).multiline_text((40, 40), text, font=font, spacing=20)
        page.save(folder / f"{code}.png")
    with Corpus(tmp_path / "store") as corpus:
        with monkeypatch.context() as patch:
            patch.setattr(tesseract, "languages", lambda: ["eng"])
            (skipped,) = corpus.index(folder / "ru.png").skipped
            assert "Cyrillic" in skipped.cause and tesseract.installation("rus") in skipped.cause
        assert not corpus.index(folder).skipped
        assert {code: corpus.document(f"docs/{code}.png").text for code in texts} == texts


def test_a_phones_heic_picture(tmp_path):
    if not shutil.which("heif-enc"):
        missing("No heif-enc. Install libheif-examples.")
    photo(SIGNED).convert("RGB").save(tmp_path / "a.png")
    subprocess.run(["heif-enc", "a.png", "-o", "a.heic"], cwd=tmp_path, check=True)
    assert read(tmp_path, "b.heic", (tmp_path / "a.heic").read_bytes())[0].text == SIGNED


def test_a_garbled_text_layer_gives_way(tmp_path):
    writer = PdfWriter(clone_from=io.BytesIO(drawn(lambda page: page.drawString(72, 720, SIGNED))))
    table = DecodedStreamObject()
    table.set_data(b"begincmap 1 beginbfrange <21> <7A> <00C0> endbfrange endcmap")
    font = writer.pages[0]["/Resources"]["/Font"]["/F1"]
    font[NameObject("/ToUnicode")] = writer._add_object(table)
    (report,) = read(tmp_path, "a.pdf", saved(writer.write))
    assert [report.text] == marked(report, "ocr") == [SIGNED]


def test_each_frame_of_a_fax_is_a_page_whichever_way_up(tmp_path):
    lines = f"{SIGNED}\nThe rent is due on the first day of each month.\n" * 3
    frames = [photo(lines, (1300, 500)).rotate(180).convert("1")]
    first = photo("Tomas Quill has the keys.").convert("1")
    content = saved(first.save, format="TIFF", save_all=True, append_images=frames)
    (fax,) = read(tmp_path, "fax", content)
    assert fax.text.startswith("Tomas Quill") and fax.text[fax.pages[1] :].startswith(SIGNED)


def test_pictures_in_mail_and_word_are_read_however_small(tmp_path, pages_read):
    message = mail()
    small = (photo("Bo Day", (200, 100)), photo("", (200, 100)), photo("", (16, 16)))
    for content in (png(), *(saved(one.save, format="PNG") for one in small)):
        message.add_related(content, "image", "png")
    pasted = word("See below.", edit=lambda d: d.add_picture(io.BytesIO(png("Ask Tomas Quill."))))
    message.add_attachment(pasted, "application", "octet-stream", filename="b.docx")
    items = read(tmp_path, "a.eml", message.as_bytes())
    assert [(item.id, item.text, item.date) for item in items[2:]] == [
        ("a.eml/attachment.png", SIGNED, "2024-02-01"),
        ("a.eml/2/attachment.png", "Bo Day", "2024-02-01"),
        ("a.eml/b.docx/image1.png", "Ask Tomas Quill.", "2024-02-01"),
    ]
    assert len(pages_read) == 4


def test_a_picture_pasted_into_a_page_or_a_mail_is_read(tmp_path):
    markup = f'<p>Signed:<img src="data:image/png;base64,{b64encode(png()).decode()}">'
    for name, content in ("a.html", markup), ("a.eml", f"Content-Type: text/html\n\n{markup}"):
        assert [item.text for item in read(tmp_path, name, content)] == ["Signed:", SIGNED]


def test_a_page_is_read_once_and_forgotten_with_its_file(corpus, store, tmp_path, pages_read):
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.zip").write_bytes(zipped({"a.png": png()}))
    assert corpus.index(folder).added == 1
    assert corpus.index(folder, ocr=False, prune=True).unchanged == 1
    (folder / "a.zip").write_bytes(zipped({"a.png": png(), "b.txt": "Bo"}))
    assert corpus.index(folder).unchanged == 1 and len(pages_read) == 1
    (folder / "a.zip").unlink()
    corpus.index(folder, prune=True)
    assert store.count("scans") == 0


def test_an_interrupted_run_keeps_the_pages_that_it_read(tmp_path, pages_read):
    class Impatient(Reporter):
        def track(self, items, doing, total=None):
            for item in items:
                yield item
                if doing == "Reading scanned pages":
                    raise KeyboardInterrupt

    frames = [photo(f"Page {n} of the lease.") for n in range(3)]
    frames[0].save(path := tmp_path / "a.tif", save_all=True, append_images=frames[1:])
    with (
        Corpus(tmp_path / "store", reporter=Impatient()) as corpus,
        pytest.raises(KeyboardInterrupt),
    ):
        corpus.index(path)
    with Corpus(tmp_path / "store") as corpus:
        assert corpus.index(path).added == 1
    assert len(pages_read) == 3


def test_separate_files_are_read_side_by_side(tmp_path, monkeypatch):
    together, real = threading.Barrier(2, timeout=60), tesseract.recognised
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr(tesseract, "recognised", lambda *given: (together.wait(), real(*given))[1])
    (folder := tmp_path / "docs").mkdir()
    for name in ("Ada Berg", "Tomas Quill"):
        (folder / f"{name}.png").write_bytes(png(f"Ask {name} today."))
    with Corpus(tmp_path / "store") as corpus:
        assert corpus.index(folder).added == 2


def test_without_the_engine_scans_are_named_and_read_later(run, tmp_path, monkeypatch):
    (folder := tmp_path / "docs").mkdir()
    (folder / "a.pdf").write_bytes(pdf("Ann Lee", None, None))
    (folder / "b.png").write_bytes(png())
    with monkeypatch.context() as patch:
        patch.setattr(Program, "path", str(tmp_path / "absent"))
        said = run("index", folder).stderr
    assert said.count(TESSERACT.installation) == 1
    assert "a.pdf, pages 2-3: a scan: needs OCR" in said and "b.png: needs OCR" in said
    assert run("index", folder).stdout == "1 document added, 1 unchanged.\n"


def test_an_unknown_language_is_refused_at_once(tmp_path):
    with Corpus(tmp_path / "store") as corpus, pytest.raises(InputError, match="no language 'xx'"):
        corpus.index(tmp_path, ocr_language="eng+xx")


def test_the_example_archive_resolves_and_its_scan_is_marked(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    archive = Path(__file__).parents[2] / "examples" / "records-request.zip"
    assert run("index", archive, "--strict").stdout == "4 documents added.\n"
    lines = run("resolve", "Miriam Okonedo", "--documents").stdout.splitlines()
    listed = [line for line in lines if line.startswith("  - ")]
    assert len(listed) == 4
    assert ["lease.pdf" in line for line in listed] == [line.endswith("[OCR]") for line in listed]
    run("report", "Miriam Okonedo", "--output", report := tmp_path / "report.html")
    assert "read by OCR" in report.read_text()
