"""Which Paris a text means when it does not say, once some other text says "Paris, Texas"."""

from collections.abc import Sequence
from dataclasses import replace

from xlink.annotating.chaining.chains import Summary
from xlink.annotating.chaining.territories import territory_name
from xlink.annotating.chaining.whereabouts import are_apart, territory_of
from xlink.linking.naming import Form, form_of


def located_forms(summaries: Sequence[Summary]) -> list[Form]:
    forms = [form_of(summary.chain) for summary in summaries]
    stated = {form.within for form in forms if form.place and form.within}
    if not stated:
        return forms
    return [
        replace(form, within=_guess(summary, stated)) if form.place and not form.within else form
        for summary, form in zip(summaries, forms, strict=True)
    ]


def _guess(summary: Summary, stated: set[str]) -> str:
    """The territory that the document names elsewhere, or else that of the famous bearer."""
    famous = territory_of(summary.chain.name)
    named = [
        code
        for code in stated | {famous} - {""}
        # Many a story on the famous London speaks of Canada; few speak of Ontario.
        if ("-" in code or not are_apart(code, famous))
        and territory_name(code) in summary.document.text
    ]
    return named[0] if len(named) == 1 else famous
