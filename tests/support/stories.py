"""Made-up stories. Each list is about one person; {} stands for the name."""

import json

BANKER = [
    "Harbourline Bank chairman {} said the Glasgow lender would raise its dividend after mortgage "
    "profits doubled. He told shareholders that Harbourline would open branches in Dundee.",
    "{}, chairman of Harbourline Bank, defended the Glasgow lender's mortgage book on Tuesday. "
    "He said shareholders could count on the dividend.",
    "Harbourline Bank will close nine branches in Dundee and Glasgow, its chairman {} told "
    "shareholders. Mortgage profits have fallen, he said.",
    "Shareholders of Harbourline Bank re-elected chairman {} in Glasgow, although the lender cut "
    "its dividend and wrote off mortgage loans.",
]
KEEPER = [
    "Goalkeeper {} saved two penalties as Tarnside Rovers beat Eskdale United in the cup. "
    "His manager, Ottilie Brandt, called him the best keeper in the league.",
    "Tarnside Rovers goalkeeper {} will miss the cup match against Eskdale United with a broken "
    "finger, manager Ottilie Brandt said.",
    "{}, the Tarnside Rovers goalkeeper, has signed for two more seasons. Manager Ottilie Brandt "
    "said his penalty saves had kept Rovers in the league.",
]
BOTANIST = [
    "Botanist {} of the Kirrin Herbarium has found a new alpine orchid in the Pindus mountains. "
    "The orchid is pollinated by a single moth, he wrote.",
    "The alpine orchid of the Pindus mountains is losing the moth that pollinates it, said {}, "
    "a botanist at the Kirrin Herbarium.",
]
STRANGERS = [
    "{}, a plumber from Leeds, was fined for dumping a boiler in the canal.",
    "The violinist {} plays Brahms at the cathedral in Lyon on Sunday evening.",
    "Police in Tucson arrested {}, 24, after a robbery at a petrol station.",
    "{} has been named bishop of the diocese of Waikato in New Zealand.",
]


def told(name, **people):
    """`told("Ann Lee", banker=BANKER)` gives documents banker1, banker2 and so on."""
    return {
        f"{person}{number}": story.format(name)
        for person, stories in people.items()
        for number, story in enumerate(stories, 1)
    }


SMITHS = told("John Smith", banker=BANKER, keeper=KEEPER, botanist=BOTANIST)
SMITH_GROUPS = [
    {"banker1", "banker2", "banker3", "banker4"},
    {"keeper1", "keeper2", "keeper3"},
    {"botanist1", "botanist2"},
]


def write(path, texts):
    path.write_text("".join(json.dumps({"id": k, "text": v}) + "\n" for k, v in texts.items()))
    return path


def groups(entities):
    """Each entity's documents, largest first."""
    found = [{document.id for document in entity.documents} for entity in entities]
    return sorted(found, key=lambda ids: (-len(ids), sorted(ids)))
