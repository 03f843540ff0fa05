"""Linking can bear a stray pronoun, but a quotation would give somebody another's deed."""

from dataclasses import replace

from xlink.extract.chains import Chain
from xlink.extract.passages import touching
from xlink.extract.ties.focus import is_anothers


def without_strays(text: str, chain: Chain) -> Chain:
    """Less the sentences that hold no more than a pronoun which is plainly somebody else's."""
    strays = {
        sentence: references
        for sentence in chain.sentences
        if not touching(chain.mentions, sentence)
        and (references := touching(chain.references, sentence))
        and is_anothers(text, sentence, references[0])
    }
    pronouns = {span for references in strays.values() for span in references}
    return replace(
        chain,
        sentences=tuple(span for span in chain.sentences if span not in strays),
        references=tuple(span for span in chain.references if span not in pronouns),
    )
