"""Small files with made-up text."""

import io
import zipfile
from email.message import EmailMessage

import docx
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas

from xlink.reading import Options, read_file


def read(folder, name, content, **options):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_file(path, Options(**options)))


def marked(document, kind):
    return [document.text[part.start : part.end] for part in document.parts if part.kind == kind]


def saved(save, **options):
    save(content := io.BytesIO(), **options)
    return content.getvalue()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def photo(text, size=(1300, 200)):
    """A picture of some typing."""
    image = Image.new("L", size, "white")
    ImageDraw.Draw(image).multiline_text(
        (40, 40), text, "black", ImageFont.load_default(40), spacing=20
    )
    return image


def drawn(*pages):
    """A PDF. Each page is a function that draws on a canvas."""
    canvas = Canvas(saved := io.BytesIO(), pagesize=(612, 792))
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def pdf(*pages, encrypted=False):
    """Each page is lines of text, or None for a picture."""
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Title(Minutes)/CreationDate(D:20240201093000Z)>>",
    ]
    for n, text in enumerate(pages):
        drawing = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        if text is not None:
            lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
            drawing = f"BT /F 12 Tf 14 TL 50 700 Td {lines} ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<{font}>>"
            f"/Contents {5 + 2 * n} 0 R>>",
            f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream",
        ]
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -1/O({'o' * 32})/U({'u' * 32})>>"
    body = "".join(f"{n} 0 obj\n{value}\nendobj\n" for n, value in enumerate(objects, 1))
    trailer = f"trailer<</Root 1 0 R/Info 3 0 R{lock if encrypted else ''}>>"
    return f"%PDF-1.4\n{body}{trailer}\n%%EOF".encode("cp1252")


def word(*paragraphs, edit=lambda document: None):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    edit(document)
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def mail(body="Ann Lee has the figures.", **content):
    message = EmailMessage()
    message["From"] = "José Peña <jose@example.org>"
    message["Subject"] = "The café"
    message["Date"] = "Thu, 01 Feb 2024 23:30:00 -0800"
    message.set_content(body, **content)
    return message
