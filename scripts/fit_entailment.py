"""Fit the entailment model's adapter:  python -m scripts.fit_entailment LABELS.jsonl...

It needs the extra `fit`. Each line of a label file has `id`, `text`, `mentions` (`start`, `end`,
`type`, `entity`) and `ties` (a kind and two entities). One document in three is held out.
"""

import json
import random
import sys
import tomllib
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path
from string import Template
from zlib import crc32

from scripts.linked import casts
from xlink.annotating.models import model_cache
from xlink.annotating.text.passages import Passages
from xlink.annotating.text.sentences import Sentences
from xlink.annotating.ties.checking import question
from xlink.annotating.ties.entailment import ADAPTER, ENTAILED, MATRICES
from xlink.annotating.ties.proposing import AFFILIATED, guesses, proposals
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import END, GUESSED, PLAIN
from xlink.model.records import Document

MADE_UP = tomllib.loads(Path(__file__).with_name("made_up_ties.toml").read_text("utf-8"))
OWN = {
    "works": [AFFILIATED.sentence],
    "kin": ["{PERSON} is a relative of {PERSON}"],
    "owns": ["{ORG} owns {ORG}"],
}
LETTERS = {"PERSON": "ABC", "ORG": "XYZ", "PLACE": "PQ"}
ROUNDS, RANK, RATE, BATCH = 4, 8, 1.5e-3, 16
LONGEST, NEAR = 100, 6  # pieces, and words in the tree


def is_held_out(key):
    return crc32(key.encode()) % 3 == 0


def recast(lines, names):
    """Each line with new names, and the type and name that each of its letters got."""
    for line in "".join(lines.values()).splitlines():
        cast = {}
        for type, letters in LETTERS.items():
            drawn = zip(letters, random.sample(names[type], len(letters)), strict=True)
            cast |= {letter: (type, name) for letter, name in drawn if f"${letter}" in line}
        written = {letter: name.replace("|", " ") for letter, (_, name) in cast.items()}
        yield [part.strip() for part in Template(line).substitute(written).split("|")], cast


def made_up(names):
    """Whatever a sentence is not said to state, it does not."""
    for (sentence, *claims), _ in recast(MADE_UP["claims"], names):
        yield from ((sentence, f"{claim[2:]}.", claim[0] == "+") for claim in claims)
    kinds = OWN | MADE_UP["kinds"]
    for (sentence, listed), cast in recast(MADE_UP["sentences"], names):
        true = {tuple(tie.split()) for tie in listed.split(",") if tie}
        true |= {(kind, b, a) for kind, a, b in true if kind == "kin"}
        for kind in sorted({*OWN, *(tie[0] for tie in true), *random.sample(sorted(kinds), 2)}):
            before, first, between, second, after = END.split(random.choice(kinds[kind]))
            for a, b in permutations(cast, 2):
                is_true = (kind, a, b) in true
                is_telling = is_true or kind == "works" or random.random() < 0.3
                if (cast[a][0], cast[b][0]) == (first, second) and is_telling:
                    yield sentence, f"{before}{cast[a][1]}{between}{cast[b][1]}{after}.", is_true


def steps(parse, one):
    ends = (parse.doc[place] for place, slot in parse.slots.items() if slot in (one.one, one.other))
    return sum(token.dep_ != "conj" for token in parse.path(*ends))


def labelled(record, document, chains):
    """The labels are of whole documents and have gaps, so doubtful pairs are left out."""
    entities = []
    for chain in chains:
        held = (m["entity"] for m in record["mentions"] if chain.holds((m["start"], m["end"])))
        entities += [entity for entity, _ in Counter(held).most_common(1)] or [None]
    true = {(kind, frozenset(ends)) for kind, *ends in record["ties"]}

    def tie(one):
        return one.kind, frozenset(entities[end.chain] for end in (one.one, one.other))

    offers = defaultdict(list)
    for _, parse in Prose(Passages(document), chains).read(Sentences.of(document).onward()):
        for one in (*proposals(parse), *guesses(parse, AFFILIATED, lambda _: GUESSED)):
            if len(tie(one)[1] - {None}) == 2 and not one.unstated:
                offers[tie(one)].append((parse, one))
    for key, own in offers.items():
        plain = [(parse, one) for parse, one in own if one.needs == PLAIN]
        if key not in true and not plain:
            yield *question(document.text, *random.choice(own)), False
        elif key in true and key[0] != "ownership":  # its labels have no direction
            parse, nearest = min(plain or own, key=lambda offer: steps(*offer))
            if not plain and steps(parse, nearest) > NEAR:
                continue  # the tie may be known from another sentence
            for one in {one.said: one for held, one in own if held is parse}.values():
                yield *question(document.text, parse, one), True
                # The same words are false of a neighbour in the sentence.
                for slot in parse.slots.values():
                    wrong = one._replace(one=slot)
                    is_stranger = len(tie(wrong)[1] - {None}) == 2 and tie(wrong) not in true
                    if one.role and slot.type == one.one.type and is_stranger:
                        yield *question(document.text, parse, wrong), False
                        break


def rounds(paths):
    records = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    records = {record["id"]: record for record in records if not is_held_out(record["id"])}
    texts = casts(Document(key, record["text"]) for key, record in records.items())
    names = {t: sorted({c.name for _, own in texts for c in own if c.type == t}) for t in LETTERS}
    real = [one for d, chains in texts for one in labelled(records[d.id], d, chains)]
    return [[*random.sample(real, len(real) * 2 // 3), *made_up(names)] for _ in range(ROUNDS)]


def batches(examples, tokenizer):
    random.shuffle(examples)
    by_width = defaultdict(list)  # few widths, since the processor's kernels are made anew for each
    for sentence, claim, is_true in examples:
        if len(ids := tokenizer(sentence, claim)["input_ids"]) <= LONGEST:
            by_width[-(-len(ids) // 16) * 16].append((ids, is_true))
    made = [
        [(ids + [0] * (width - len(ids)), is_true) for ids, is_true in same[at : at + BATCH]]
        for width, same in by_width.items()
        for at in range(0, len(same), BATCH)
    ]
    return random.sample(made, len(made))


def fit(examples):
    import torch
    from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
    from safetensors.torch import save_file
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.manual_seed(0)
    source = model_cache.ENTAILMENT, model_cache.ON_THE_HUB[model_cache.ENTAILMENT][1]
    tokenizer = AutoTokenizer.from_pretrained(source[0], revision=source[1])
    base = AutoModelForSequenceClassification.from_pretrained(source[0], revision=source[1])
    adapter = LoraConfig(r=RANK, lora_alpha=RANK, target_modules=list(MATRICES.values()))
    model = get_peft_model(base.bfloat16(), adapter, autocast_adapter_dtype=True).eval()
    work = [batch for some in examples for batch in batches(some, tokenizer)]
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1 - step / len(work))
    )
    for step, batch in enumerate(work, 1):
        ids, true = map(torch.tensor, zip(*batch, strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            verdicts = model(input_ids=ids, attention_mask=ids > 0).logits.float()
        chances = verdicts.softmax(1)[:, ENTAILED]
        loss = torch.nn.functional.binary_cross_entropy(chances, true.float(), reduction="sum")
        (loss / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        print(f"{step}/{len(work)}: loss {loss.item() / len(batch):.3f}", flush=True)
    weights = get_peft_model_state_dict(model).items()
    save_file({name.removeprefix("base_model.model."): w.half() for name, w in weights}, ADAPTER)


if __name__ == "__main__":
    random.seed(0)
    fit(rounds(list(map(Path, sys.argv[1:]))))
