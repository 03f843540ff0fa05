"""Words in any form and any script, alike on both stores. The sentences are made up."""

from xlink import Corpus, Document

SCRIPTS = {
    "zh": ("发票由朱明华和Ada Berg共同支付。", "朱明华"),
    "ja": ("請求書はタナカハナコさんが支払いました。", "タナカハナコ"),
    "ko": ("청구서는 김도희가 지불했습니다.", "김도희"),
    "th": ("ใบแจ้งหนี้นี้จ่ายโดยสมศรีเมื่อวาน", "สมศรี"),
    "ar": ("دَفَعَتْ نَوَال مَنْصُور الفَاتُورَة", "نوال منصور"),
    "he": ("אֶתְמוֹל שִׁלְּמָה רִבְקָה כַּרְמִי", "רבקה כרמי"),
}
FORMS = {
    "en": ("The two companies were fined for it.", "company", "companies"),
    "de": ("Die Rechnungen wurden von der Firma nicht bezahlt.", "Rechnung", "Rechnungen"),
    "es": ("Los contratos de la empresa no se han firmado.", "contrato", "contratos"),
    "fr": ("Les journaux de la ville ne sont pas encore vendus.", "journal", "journaux"),
    "it": ("Le fatture della ditta non sono state pagate.", "fattura", "fatture"),
    "ru": ("Он расплатился векселями.", "вексель", "векселями"),
}


def found(corpus, query):
    return [
        (hit.document, *(hit.text[a - hit.start : b - hit.start] for a, b in hit.highlights))
        for hit in corpus.search(query).items
    ]


def test_a_name_is_found_inside_a_sentence_of_any_script(corpus):
    corpus.add(Document(code, text) for code, (text, _) in SCRIPTS.items())
    corpus.add([Document("alike", "发票由朱鸣华支付。"), Document("alone", "Payee: 陳大文")])
    for code, (_, name) in SCRIPTS.items():
        assert [hit[0] for hit in found(corpus, name)] == [code]
    assert found(corpus, '朱明华 "ada berg"') == [("zh", "朱明华", "Ada Berg")]
    assert found(corpus, "chendawen") == found(corpus, "陈大文") == [("alone", "陳大文")]


def test_a_name_is_found_behind_a_joined_particle(corpus):
    corpus.add([Document("ar", "دفعت الشركة لسمير منصور"), Document("he", "הכסף שולם לדניאל")])
    assert found(corpus, "سمير") == [("ar", "لسمير")]
    assert found(corpus, "דניאל") == [("he", "לדניאל")] and not found(corpus, '"דניאל"')


def test_resolve_finds_those_names_too(tmp_path):
    with Corpus(tmp_path, embedding="none") as corpus:
        corpus.add(Document(code, text) for code, (text, _) in SCRIPTS.items())
        for code, (_, name) in SCRIPTS.items():
            assert [d.id for e in corpus.resolve(name).entities for d in e.documents] == [code]


def test_a_word_finds_its_forms_unless_it_is_quoted(corpus):
    corpus.add(Document(code, text) for code, (text, *_) in FORMS.items())
    for code, (_, typed, written) in FORMS.items():
        assert found(corpus, typed) == found(corpus, f'"{written}"') == [(code, written)]
        assert found(corpus, f'"{typed}"') == []


def test_a_form_of_another_language_is_neither_shown_nor_counted(corpus):
    corpus.add(Document(f"a{n}", f"He sold {n} of the cars.") for n in range(210))
    corpus.add([Document("b", "He sold the carpet with care.")])
    assert corpus.search("sold car", limit=5).documents == 210
    assert found(corpus, "carpet car") == []
