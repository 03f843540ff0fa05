"""Write examples/records-request.zip. Everything in it is made up.

python -m scripts.make_example_archive
"""

from datetime import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from PIL import Image, ImageDraw, ImageFont

TARGET = Path(__file__).parents[1] / "examples" / "records-request.zip"

LETTER = """\
Harbour Commission

14 March 2022

Notice of a berth lease

Miriam Okonedo, the harbour master, has leased berth 4 to Skerry Dredging
for five years. Ms Okonedo waived the tender for the dredging contract,
and signed the lease for the Harbour Commission on 11 March.

A made-up letter, printed and scanned as an example."""

PAYMENTS = [
    ["Date", "Paid to", "Pounds", "Note"],
    [
        "2022-03-11",
        "Skerry Dredging",
        48000,
        "Dredging contract for berth 4, approved by harbour master Miriam Okonedo.",
    ],
    ["2022-04-02", "Northgate Paints", 950, "Paint for the lighthouse."],
]

MAILBOX = """\
From pr@harbour.example Mon Mar  7 09:30:00 2022
From: Peter Rask <pr@harbour.example>
To: Miriam Okonedo <mo@harbour.example>
Subject: Berth 4
Date: Mon, 7 Mar 2022 09:30:00 +0000
Message-ID: <1@harbour.example>

As harbour master you may waive the tender, but the Harbour Commission will
ask why Skerry Dredging gets both the lease and the dredging contract.

Peter

From mo@harbour.example Mon Mar  7 11:05:00 2022
From: Miriam Okonedo <mo@harbour.example>
To: Peter Rask <pr@harbour.example>
Subject: Re: Berth 4
Date: Mon, 7 Mar 2022 11:05:00 +0000
Message-ID: <2@harbour.example>
In-Reply-To: <1@harbour.example>

Nobody else can start dredging berth 4 this spring. I will sign the lease
with Skerry Dredging on Friday.

Miriam Okonedo
Harbour master, Harbour Commission
"""


def scan() -> bytes:
    page = Image.new("L", (1654, 2339), "white")
    ImageDraw.Draw(page).multiline_text(
        (170, 220), LETTER, 0, ImageFont.load_default(36), spacing=22
    )
    askew = page.rotate(0.4, Image.Resampling.BICUBIC, fillcolor="white")
    askew.convert("1", dither=Image.Dither.NONE).save(
        content := BytesIO(), "PDF", resolution=200, creationDate=None, modDate=None
    )
    return content.getvalue()


def spreadsheet() -> bytes:
    book = Workbook()
    book.active.title = "Payments"
    book.properties.created = datetime(2022, 4, 2)
    for row in PAYMENTS:
        book.active.append(row)
    book.save(content := BytesIO())
    return content.getvalue()


if __name__ == "__main__":
    files = {"lease.pdf": scan(), "payments.xlsx": spreadsheet(), "rask.mbox": MAILBOX.encode()}
    with ZipFile(TARGET, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name, (2022, 6, 1, 0, 0, 0)), content, ZIP_DEFLATED)
