"""Concepts: `xlink spot`, `concepts`, `phrases`, `check`, `why`, `answer` and `forget`."""

import sys
from collections.abc import Iterable
from pathlib import Path
from shlex import quote
from typing import Annotated, Literal

import typer

from xlink.cli.app import JsonFlag, command
from xlink.cli.console import counted, note, plain, show_json, show_table
from xlink.corpus import Corpus
from xlink.model.results import Method
from xlink.spotting.results import Check, Combiner, Concept, Cycle, Phrase, Weight

ConceptName = Annotated[str, typer.Argument(help="The concept's name, such as ship.")]
PhraseText = Annotated[str, typer.Argument(help="A phrase as the documents write it.")]

_QUESTIONS_A_ROUND = 10


@command
def spot(
    corpus: Corpus,
    concept: ConceptName,
    seeds: Annotated[Path | None, typer.Option(help="A file of seeds, one a line.")] = None,
    seed: Annotated[list[str] | None, typer.Option(help="One seed; repeatable.")] = None,
    method: Annotated[
        Method | None, typer.Option(help="auto by default; paper is Strzalkowski and Wang's.")
    ] = None,
    cycles: Annotated[
        int | None, typer.Option(min=0, help="At most this many; 0 is the seeds alone.")
    ] = None,
    lexicon: Annotated[
        Path | None, typer.Option(help="Accept only phrases that end in a line of this file.")
    ] = None,
    weight: Annotated[Weight | None, typer.Option(help="With --method paper.")] = None,
    combiner: Annotated[Combiner | None, typer.Option(help="With --method paper.")] = None,
    relearn: Annotated[
        bool, typer.Option("--relearn", help="Learn again, with the latest answers and documents.")
    ] = False,
    interactive: Annotated[
        bool, typer.Option("--interactive", "-i", help="Answer questions, and learn from them.")
    ] = False,
    load: Annotated[Path | None, typer.Option(help="Use a saved concept.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the concept to this file.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Print every mention.")] = False,
    json: JsonFlag = False,
) -> None:
    """Learn a concept from seeds; without seeds, tag new documents with a learned one."""
    from xlink.spotting.seeds import read_seeds

    learning = bool(seeds or seed or method or lexicon or weight or combiner) or cycles is not None
    if learning + relearn + bool(load) > 1:
        raise typer.BadParameter("Choose one of: seeds and settings, --relearn, --load.")
    if json and jsonl:
        raise typer.BadParameter("Choose one of --json and --jsonl.")
    if save and (save.is_dir() or not save.parent.is_dir()):
        raise typer.BadParameter(f"--save needs a file in a folder that exists, not {save}.")
    if learning:
        lines = [*read_seeds(seeds or ()), *read_seeds(seed or ())]
        corpus.spot(
            concept,
            lines if seeds or seed else corpus.concept(concept).seeds,
            method=method or "auto",
            cycles=cycles,
            lexicon=lexicon or (),
            weight=weight,
            combiner=combiner,
        )
    elif relearn:
        corpus.relearn(concept)
    elif load:
        corpus.load_concept(concept, load)
    else:
        corpus.spots(concept)
        for warning in corpus.concept(concept).warnings:
            note(f"Warning: {plain(concept)}: {warning}")
    if interactive:
        _teach(corpus, concept)
    if save:
        corpus.save_concept(concept, save)
    if jsonl:
        for mention in corpus.spots(concept):
            show_json(
                {f: getattr(mention, f) for f in ("document", "start", "end", "text", "type")}
            )
    elif json:
        show_json(corpus.concept(concept))
    else:
        _show_concept(corpus, corpus.concept(concept))


@command
def concepts(corpus: Corpus, json: JsonFlag = False) -> None:
    """List the learned concepts."""
    found = corpus.concepts()
    if json:
        return show_json(found)
    if not found:
        return print("No concepts yet. Learn one with: xlink spot NAME --seeds FILE")
    rows = ([c.name, c.method, len(c.seeds), c.phrase_count, c.mention_count] for c in found)
    return show_table(["Concept", "Method", "Seeds", "Phrases", "Mentions"], rows)


@command
def phrases(
    corpus: Corpus,
    concept: ConceptName,
    query: Annotated[str, typer.Argument(help="Beginnings of words.")] = "",
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50,
    offset: Annotated[int, typer.Option(min=0, help="How many to pass over.")] = 0,
    json: JsonFlag = False,
) -> None:
    """List a concept's phrases, the most frequent first."""
    page = corpus.phrases(concept, query, limit=limit, offset=offset)
    if json:
        return show_json(page)
    _show_phrases(page.items)
    return print(f"{len(page.items):,} of {counted(page.total, 'phrase')}.")


@command
def check(
    corpus: Corpus,
    concept: ConceptName,
    size: Annotated[int, typer.Option(min=1, help="How many mentions to draw.")] = 30,
    json: JsonFlag = False,
) -> None:
    """Answer a random sample of a concept's phrases, and see how precise it is."""
    sample = corpus.check(concept, size=size)
    if json:
        return show_json(sample)
    for phrase in (phrase for phrase in sample.phrases if phrase.answer is None):
        if (reply := _ask(concept, phrase)) == "q":
            break
        if reply != "s":
            corpus.answer(concept, phrase.text, reply == "y")
    print(_precision(corpus.check(concept, size=size)))
    if pending := _pending(corpus.concept(concept)):
        print(pending)
    return None


@command
def why(corpus: Corpus, concept: ConceptName, phrase: PhraseText, json: JsonFlag = False) -> None:
    """Show why a phrase was accepted or rejected."""
    verdict = corpus.why(concept, phrase)
    if json:
        return show_json(verdict)
    print(plain(f"{verdict.phrase.text}: {verdict.reason}"))
    print(f"  {plain(verdict.phrase.sample.document)}: {_sample(verdict.phrase)}")
    if verdict.clues:
        show_table(["Weight", "Evidence"], ([f"{c.weight:+.2f}", c.text] for c in verdict.clues))
    return None


@command
def answer(
    corpus: Corpus,
    concept: ConceptName,
    phrase: PhraseText,
    verdict: Annotated[Literal["yes", "no", "undo"], typer.Argument(help="Is it an example?")],
) -> None:
    """Keep a phrase as an example or a counter-example of a concept."""
    found = corpus.answer(concept, phrase, None if verdict == "undo" else verdict == "yes")
    print(_pending(found) or "Nothing has changed.")


@command
def forget(corpus: Corpus, concept: ConceptName) -> None:
    """Remove a concept, with its answers."""
    corpus.forget_concept(concept)
    print(f"Forgot {plain(concept)}. Its entities go with the next `xlink link`.")


def _teach(corpus: Corpus, concept: str) -> None:
    """Ask in rounds, and learn after each. Every answer is stored as soon as it is given."""
    asked: set[str] = set()
    reply = ""
    while reply != "q":
        doubts = corpus.doubts(concept, limit=len(asked) + _QUESTIONS_A_ROUND)
        doubts = [phrase for phrase in doubts if phrase.text not in asked][:_QUESTIONS_A_ROUND]
        if not doubts:
            return note("Nothing is left in doubt.")
        for phrase in doubts:
            asked.add(phrase.text)
            if (reply := _ask(concept, phrase)) == "q":
                break
            if reply != "s":
                corpus.answer(concept, phrase.text, reply == "y")
        if corpus.concept(concept).pending_answers:
            note(f"Learned again: {counted(corpus.relearn(concept).phrase_count, 'phrase')}.")
    return None


def _ask(concept: str, phrase: Phrase) -> str:
    note(f"\n  {_sample(phrase)}")
    while True:
        note(plain(f"Is “{phrase.text}” an example of {concept}? [y]es [n]o [s]kip [q]uit"))
        reply = sys.stdin.readline() or "q"
        if (letter := reply.strip().lower()[:1] or "s") in "ynsq":
            return letter


def _show_concept(corpus: Corpus, concept: Concept) -> None:
    if concept.cycles:
        rows = (
            [c.number, *(f"{n:,}" for n in (c.accepted, c.new, c.dropped)), _news(c)]
            for c in concept.cycles
        )
        show_table(["Cycle", "Accepted", "New", "Dropped", "Strongest new evidence"], rows)
        print()
    _show_phrases(corpus.phrases(concept.name, limit=15).items)
    print(
        f"{counted(concept.mention_count, 'mention')} of "
        f"{counted(concept.phrase_count, 'phrase')}. More: xlink phrases {quote(concept.name)}"
    )
    if concept.mention_count:
        print(f"To see how many are right: xlink check {quote(concept.name)}")
    if pending := _pending(concept):
        print(pending)


def _precision(sample: Check) -> str:
    if not sample.size:
        return "The concept has no mentions, so there is nothing to check."
    interval = f"95% interval: {sample.low:.0%} to {sample.high:.0%}"
    counts = f"Of {counted(sample.size, 'random mention')}, {sample.right} right"
    if sample.precision is None:
        left = counted(sum(phrase.answer is None for phrase in sample.phrases), "phrase")
        return f"{counts} and {sample.wrong} wrong, with {left} still to answer ({interval})."
    return f"{counts}. Precision is about {sample.precision:.0%} ({interval})."


def _news(cycle: Cycle) -> str:
    return "; ".join(clue.text for clue in cycle.clues[:3]) if cycle.number else "the seeds"


def _show_phrases(found: Iterable[Phrase]) -> None:
    if rows := [[p.text, f"{p.count:,}", f"{p.score:.2f}", _sample(p, 40)] for p in found]:
        show_table(["Phrase", "Count", "Score", "Sample"], rows)


def _sample(phrase: Phrase, reach: int = 200) -> str:
    text, start, end = phrase.sample.text, phrase.sample.start, phrase.sample.end
    before = text[:start] if start <= reach else "…" + text[start - reach : start].split(" ", 1)[-1]
    after = (
        text[end:] if len(text) - end <= reach else text[end : end + reach].rsplit(" ", 1)[0] + "…"
    )
    return plain(f"{before}[{text[start:end]}]{after}")


def _pending(concept: Concept) -> str:
    if not concept.pending_answers:
        return ""
    waiting = counted(concept.pending_answers, "answer")
    return f"{waiting} not yet learned from. Run: xlink spot {quote(concept.name)} --relearn"
