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
MARKET_REPORTS = [  # all on one subject, so that they could quote one person or four
    "Government bonds rose on Monday after figures showed that inflation had eased for a third "
    "month. The yield on the ten-year note fell to its lowest since the spring, and the dollar "
    "slipped against the yen. Dealers said that pension funds had been buying since the morning. "
    "Consumer prices were up by a tenth of a point, half of what had been forecast, as petrol and "
    "food became cheaper. The central bank meets next week and has left interest rates alone "
    "since January. Bond prices should go on rising while inflation is easing, said {}. Shares "
    "ended little changed in quiet trading, and gold gained two dollars an ounce.",
    "The central bank may cut interest rates as early as next month, traders said, after a survey "
    "found factory orders shrinking. Treasury bonds gained half a point and the dollar weakened "
    "in late trading. The survey of purchasing managers was the gloomiest in two years, and came "
    "a day after news that retail sales had stalled. Wages are growing more slowly than prices "
    "for the first time since the recession. With inflation this low the bank has no reason to "
    "wait, according to {}. An auction of five-year notes drew strong bids from abroad, which "
    "pushed yields down further before the close.",
    "Bond yields climbed on Friday as a strong jobs report dimmed hopes of lower interest rates. "
    "Employers added far more workers than had been forecast, and unemployment fell by two tenths "
    "of a point. The dollar jumped against the mark and the yen, while gold lost ground. Dealers "
    "described the selling of Treasury notes as heavy but orderly, and some expected buyers to "
    "return at next week's auction. One good month will not make the central bank fear inflation "
    "again, said {}. Bank shares led the stock market lower, although it recovered half of its "
    "loss in the last hour of trading.",
    "The dollar steadied on Wednesday while traders waited for the central bank's decision on "
    "interest rates. Most expect no change, though a few have bet on a cut since wholesale prices "
    "fell last month. Treasury bonds drifted in a narrow range, and the yield on the long bond "
    "ended where it began. The trade deficit widened a little, as imports of cars and oil grew "
    "faster than exports. The economy is slowing, and inflation will slow with it, said {}. "
    "Money market rates were firm ahead of the quarter's end, when companies borrow to pay their "
    "taxes and dealers trim their holdings.",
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
