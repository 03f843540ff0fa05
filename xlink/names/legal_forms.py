"""Legal forms of several languages, which may stand at either end of a firm's name."""

from xlink.names.vocabulary import LEGAL_FORMS

# In folded form. Those that are also names or words count only after a name; see LEGAL_FORMS.
_EITHER_END = """
nv, pt, llc, jsc, ojsc, cjsc, pjsc, ooo, oao, zao, pao, ao, tov, srl, sarl, uab, sia, fgup,
limited liability company, limited liability partnership, limited partnership,
public limited company, private limited company, joint stock company, open joint stock company,
closed joint stock company, public joint stock company, free zone establishment,
aktiengesellschaft, gesellschaft mit beschrankter haftung, gesellschaft mit beschraenkter haftung,
kommanditgesellschaft, societe anonyme, societe a responsabilite limitee,
societe par actions simplifiee, sociedad anonima, sociedade anonima, sociedad limitada,
sociedad de responsabilidad limitada, societa per azioni, societa a responsabilita limitata,
societatea cu raspundere limitata, societate cu raspundere limitata, naamloze vennootschap,
besloten vennootschap, aktiebolag, aktiebolaget, aksjeselskap, aktieselskab, osakeyhtio,
spolka akcyjna, spolka z ograniczona odpowiedzialnoscia, anonim sirketi, limited sirketi,
kabushiki kaisha, perseroan terbatas, aktsionernoe obshchestvo, otkrytoe aktsionernoe obshchestvo,
zakrytoe aktsionernoe obshchestvo, publichnoe aktsionernoe obshchestvo,
obshchestvo s ogranichennoy otvetstvennost yu, obshchestvo s ogranichennoi otvetstvennostyu,
obshchestvo s ogranichennoy otvetstvennostyu"""
_LAST_ONLY = """
private limited, pvt ltd, proprietary limited, sa de cv, s de rl, s de rl de cv, sp z oo, limitada,
sendirian berhad, berhad, tbk, sas, sl, gmbh and co, kft, zrt, doo, ltd sti"""


def _phrases(listed: str) -> set[tuple[str, ...]]:
    return {tuple(phrase.split()) for phrase in listed.split(",")}


_FIRST = _phrases(_EITHER_END)
_LAST = (_FIRST | _phrases(_LAST_ONLY) | {(word,) for word in LEGAL_FORMS}) - {("pt",), ("ao",)}
_LONGEST = max(map(len, _LAST))


def without_legal_form(words: list[str]) -> list[str]:
    """At least one word is left."""
    for length in range(min(_LONGEST, len(words) - 1), 0, -1):
        if tuple(words[-length:]) in _LAST:
            rest = words[:-length]
            return without_legal_form(rest[:-1] if rest[1:] and rest[-1] == "and" else rest)
        if tuple(words[:length]) in _FIRST:
            return without_legal_form(words[length:])
    return words
