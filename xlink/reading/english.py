"""A cheap hint that a text is in a language which xlink's rules were not made for."""

import re

_HEAD = 1500
_ENGLISH = re.compile(r"\s(?:the|and|that|with|from|said|his|this|has|were|have|at|by)\s", re.I)
# A table or a list of names has no English function words either, so other signs are needed:
# function words of the commonest European languages, or words in another script, even one that
# an old encoding has turned into accented letters.
_OTHER = re.compile(
    r"\b(?:de|la|le|les|et|des|el|los|que|en|der|die|das|und|ist|il|di|che|het|een|och|não|się|ve)\b"
    r"|[\u0370-\u1cff]{4,}|[à-ÿ]{4,}|[\u3040-\ud7af]{3}"
)


def looks_foreign(text: str) -> bool:
    return not _ENGLISH.search(text, 0, _HEAD) and len(_OTHER.findall(text, 0, _HEAD)) >= 4
