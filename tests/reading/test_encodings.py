"""Text in the code pages of other countries. The sentences are made up."""

from base64 import b64encode

import pytest

from tests.reading.samples import read, zipped

TEXTS = {
    "cp1251": "Счёт оплатила Дарья Мельник",
    "koi8-r": "Счёт оплатила Дарья Мельник",
    "cp866": "Счёт оплатила Дарья Мельник",
    "iso8859-2": "Fakturę zapłacił Stanisław Wąs w środę",
    "mac-roman": "La facture a été réglée à Genève par Hélène",
    "cp850": "Jürgen Müller zahlte für die Geschäftsräume",
    "cp1250": "Fakturę zapłaciła Małgorzata Żółć",
    "cp1253": "Το τιμολόγιο πλήρωσε η Ελένη Δούκα",
    "cp1256": "دفعت ليلى منصور الفاتورة",
    "cp932": "請求書は髙橋花子が支払いました",
    "gbk": "发票由朱镕华支付",
    "cp949": "청구서는 김똠희가 지불했습니다",
    "cp1252": "Inés Muñoz paid",
}
ENGLISH = "The clerk filed the invoice with the others.\n"


@pytest.mark.parametrize(("codec", "text"), TEXTS.items(), ids=TEXTS)
def test_a_code_page_is_recognised_wherever_its_first_letter_stands(tmp_path, codec, text):
    for whole in (text, ENGLISH * 5000 + text):
        assert read(tmp_path, "a.txt", whole.encode(codec))[0].text == whole
    table = f"text\n{ENGLISH * 200}{text}\n"
    assert read(tmp_path, "a.csv", table.encode(codec))[-1].text == text


@pytest.mark.parametrize(
    ("label", "codec"), [("gb2312", "gbk"), ("ks_c_5601-1987", "cp949"), ("shift_jis", "cp932")]
)
def test_a_label_stands_for_the_wider_code_page_that_mail_programs_use(tmp_path, label, codec):
    data = TEXTS[codec].encode(codec)
    # The cut falls within a character.
    words = " ".join(f"=?{label}?B?{b64encode(half).decode()}?=" for half in (data[:3], data[3:]))
    message = (
        f"From: {words} <a@example.org>\nContent-Type: multipart/mixed; boundary=b\n\n"
        f"--b\nContent-Type: text/plain; charset={label}\n\n{TEXTS[codec]}\n"
        f'--b\nContent-Type: text/plain; name="{words}"\n\nHello.\n--b--\n'
    )
    letter, attached = read(tmp_path, "a.eml", message.encode(codec))
    assert letter.text == f"From: {TEXTS[codec]} <a@example.org>\n\n{TEXTS[codec]}"
    assert attached.id == f"a.eml/{TEXTS[codec]}"


@pytest.mark.parametrize(
    ("codec", "name"),
    [
        ("cp866", "Счета за март"),
        ("cp932", "三月の請求書"),
        ("cp437", "Verträge März"),
        ("utf-8", "Peña"),
    ],
)
def test_the_names_in_a_zip_are_in_its_makers_code_page(tmp_path, codec, name):
    written = name.encode(codec)
    content = zipped({"#" * len(written): "Hello."}).replace(b"#" * len(written), written)
    assert read(tmp_path, "a.zip", content)[0].id == f"a.zip/{name}"
