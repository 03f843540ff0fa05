"""Fit the reader's adapter. It needs the extra `fit`.

    python -m scripts.fit_reader ADAPTER LABELS.jsonl:PASSES...

Each line of a label file has `text` and `mentions` (`start`, `end`, `type`). PASSES says how often
the file is read, and may be a fraction. If ADAPTER exists, this is a further round: it goes on from
those weights, with many names swapped for others. docs/accuracy.md gives the shipped one's rounds.
"""

import json
import random
import re
import sys
import time
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional

from xlink.annotating.models import model_cache
from xlink.annotating.tagging.reader.network import HEADS, LAYERS, MATRICES
from xlink.annotating.tagging.reader.pieces import (
    CLOSING,
    INSIDE_A_WORD,
    LABELS,
    OPENING,
    PADDING,
    SHAPES,
    pieces,
)
from xlink.progress import Reporter

WIDTH, RANK = 384, 24
BATCH = 900  # pieces
RATE, FURTHER_RATE = 2e-3, 1e-3
UNTAUGHT = -100


class Adapted(torch.nn.Module):
    """The encoder's matrices, side by side and unchanged, plus a product of two thin ones."""

    def __init__(self, base, *names):
        super().__init__()
        self.weight = torch.cat([base[f"{name}.weight"] for name in names]).bfloat16()
        self.bias = torch.nn.Parameter(torch.cat([base[f"{name}.bias"] for name in names]))
        outputs, inputs = self.weight.shape
        self.down = torch.nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = torch.nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x):
        change = functional.linear(functional.linear(x, self.down), self.up, self.bias)
        return torch.addmm(change, x, self.weight.T)


def norm(base, name):
    layer = torch.nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict({part: base[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return layer


class Layer(torch.nn.Module):
    def __init__(self, base, name):
        super().__init__()
        for matrix, parts in MATRICES.items():
            self.add_module(matrix, Adapted(base, *(f"{name}.{part}" for part in parts)))
        self.gathered = norm(base, f"{name}.attention.output")
        self.narrowed = norm(base, f"{name}.output")

    def forward(self, x, mask):
        shape = *mask.shape, 3, HEADS, -1
        query, key, value = self.attend(x).view(shape).permute(2, 0, 3, 1, 4)
        scores = query @ key.mT * (WIDTH / HEADS) ** -0.5 + mask[:, None, None]
        seen = (scores.softmax(-1) @ value).transpose(1, 2).reshape(x.shape)
        x = self.gathered(x + self.gather(seen))
        return self.narrowed(x + self.narrow(functional.gelu(self.widen(x))))


class Reader(torch.nn.Module):
    def __init__(self, base):
        super().__init__()
        self.words = base["embeddings.word_embeddings.weight"]
        self.positions = base["embeddings.position_embeddings.weight"]
        kind = base["embeddings.token_type_embeddings.weight"][0]
        self.shapes = torch.nn.Parameter(kind.repeat(SHAPES, 1))
        self.embedded = norm(base, "embeddings")
        self.layers = torch.nn.ModuleList(Layer(base, f"encoder.layer.{n}") for n in range(LAYERS))
        self.head = torch.nn.Linear(WIDTH, len(LABELS))

    def forward(self, ids, shapes):
        x = self.words[ids] + functional.embedding(shapes, self.shapes)
        x = self.embedded(x + self.positions[: ids.shape[1]]).flatten(0, 1)
        mask = (-1e4 * (ids == PADDING)).bfloat16()
        for layer in self.layers:
            x = layer(x, mask)
        return self.head(functional.dropout(x, 0.1))


def varied(text):
    """As other kinds of text would write it, letter for letter."""

    def some(pattern, share, change):
        return re.sub(pattern, lambda m: change(m[0]) if random.random() < share else m[0], text)

    text = some(r"[^.\n]+", 0.03, str.lower)
    text = some(r"[^.\n]+", 0.02, str.upper)
    if random.random() < 0.12:  # German and contracts give capitals to common nouns
        text = some(r"\b\w{6,}", 0.3, lambda word: word[0].upper() + word[1:])
    if random.random() < 0.2:
        text = some(" ", 0.09, lambda _: "\n")
    return text


def swapped(document, names):
    """With other names of the same types, some of them made up, so that the context must tell."""

    def other(written, type):
        name, luck = random.choice(names[type]), random.random()
        if luck < 0.15:
            ending = random.choice(re.findall(r"\w{3,}", random.choice(names[type])) or ["ton"])
            return re.sub(r"(?<=^\w{3})[^\W_]+", ending[-4:].lower(), written)
        return name if luck < 0.4 else written

    text, mentions, done = "", [], 0
    for mention in sorted(document["mentions"], key=lambda mention: mention["start"]):
        if mention["start"] >= done:
            text += document["text"][done : mention["start"]]
            name = other(document["text"][mention["start"] : mention["end"]], mention["type"])
            mentions.append(mention | {"start": len(text), "end": len(text) + len(name)})
            text, done = text + name, mention["end"]
    return {"text": text + document["text"][done:], "mentions": mentions}


def names_in(documents):
    """The different spellings of each type."""
    found = {}
    for document in documents:
        for m in document["mentions"]:
            found.setdefault(m["type"], set()).add(document["text"][m["start"] : m["end"]])
    return {type: sorted(names) for type, names in found.items()}


def rows(document, tokenizer):
    """Each piece's id, shape and label, and whether a sentence may end with it."""
    text = varied(document["text"])
    text = text if len(text) == len(document["text"]) else document["text"]
    owners = {at: m for m in document["mentions"] for at in range(m["start"], m["end"])}
    previous = None
    for piece in pieces(text, tokenizer):
        owner = owners.get(piece.start)
        label = f"{'I' if owner is previous else 'B'} {owner['type']}" if owner else ""
        is_taught = label in LABELS and piece.shape != INSIDE_A_WORD
        closes = not owner and text[piece.end - 1] in ".?!。"
        yield piece.id, piece.shape, LABELS.index(label) if is_taught else UNTAUGHT, closes
        previous = owner


def windows(document, tokenizer):
    """Of many lengths. Most end with a sentence."""
    window, wanted = [], random.randint(10, 80)
    for *row, closes in rows(document, tokenizer):
        if len(window) >= wanted + 40 and row[2] == 0:
            yield window
            window, wanted = [], random.randint(10, 80)
        window.append(row)
        if closes and len(window) >= wanted:
            yield window
            window, wanted = [], random.randint(10, 80)
    if window:
        yield window


def batches(sources, tokenizer, swapping):
    found = []
    for path, passes in (source.rsplit(":", 1) for source in sources):
        documents = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
        random.shuffle(documents)
        names = names_in(documents)
        for number in range(round(float(passes) * len(documents))):
            document = documents[number % len(documents)]
            document = swapped(document, names) if swapping else document
            found += (window[:200] for window in windows(document, tokenizer))
    # Nameless windows teach little, so half of them are spared.
    found = [w for w in found if any(row[2] > 0 for row in w) or random.random() < 0.5]
    random.shuffle(found)
    by_width = {}
    for window in found:  # few widths, since the processor's kernels are made anew for each
        width = (len(window) + 9) // 8 * 8
        edged = [(OPENING, 0, UNTAUGHT), *window, (CLOSING, 0, UNTAUGHT)]
        by_width.setdefault(width, []).append(
            edged + [(PADDING, 0, UNTAUGHT)] * (width - len(edged))
        )
    made = [
        torch.tensor(same[at : at + BATCH // width]).unbind(-1)
        for width, same in by_width.items()
        for at in range(0, len(same), BATCH // width)
    ]
    return random.sample(made, len(made))


def fit(reader, work, rate, adapter):
    optimiser = torch.optim.AdamW(reader.parameters(), rate, (0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 60, 1 - step / len(work))
    )
    lately = 0.0
    for step, (ids, shapes, labels) in enumerate(work, 1):
        with torch.autocast("cpu", torch.bfloat16):
            scores = reader(ids, shapes)
        loss = functional.cross_entropy(scores.float(), labels.flatten(), reduction="sum")
        (loss / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        lately += loss.item() / BATCH / 50
        if step % 50 == 0 or step == len(work):
            save_file({name: w.half() for name, w in reader.state_dict().items()}, adapter)
            print(f"{step}/{len(work)}: loss {lately:.4f}, {time.process_time():.0f} s", flush=True)
            lately = 0.0


def main(adapter, *sources):
    random.seed(0)
    torch.manual_seed(0)
    model_cache.fetch(model_cache.ENCODER, False, Reporter())
    encoder = model_cache.folder(model_cache.ENCODER)
    tokenizer = Tokenizer.from_file(str(encoder / "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    reader = Reader(load_file(encoder / "model.safetensors"))
    if not Path(adapter).exists():
        return fit(reader, batches(sources, tokenizer, swapping=False), RATE, adapter)
    before = {name: weight.float() for name, weight in load_file(adapter).items()}
    reader.load_state_dict(before)
    random.seed(1)
    fit(reader, batches(sources, tokenizer, swapping=True), FURTHER_RATE, adapter)
    # The mean of the two rounds reads better than either.
    after = reader.state_dict()
    return save_file({name: ((w + after[name]) / 2).half() for name, w in before.items()}, adapter)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
