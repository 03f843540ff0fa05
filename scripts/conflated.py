"""Namesakes in one line of news, made by giving several real people one name.

In the labelled sets, namesakes seldom share a field. In a newsroom's own pile they often do.
The labels are automatic: a full name with a rare surname is taken to have one bearer.
"""

import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import cycle, pairwise, product
from pathlib import Path

from scripts.labelled import Task
from xlink.annotating.chaining.chains import Summary, person_chains
from xlink.model.records import Document
from xlink.names.frequency import zipf
from xlink.names.people import PersonName, parse_person
from xlink.names.vocabulary import is_given_name
from xlink.reading import read_file

SET = "one-field"
BEARERS = (3, 5, 8, 12, 20, 30, 8)
GIVEN = ("David", "Michael", "Robert", "Peter", "Stephen", "Alan")
SURNAMES = ("Brown", "Miller", "Wilson", "Clarke")
RARE = 3.0  # zipf
MOST_DOCUMENTS = 40  # of one person
QUOTED = re.compile(
    r"\b([A-Z][a-z]+)\s([A-Z][a-z]{3,})"
    r"(?=,\s(?:an?|the|[a-z]+\s(?:of|at))\s|\s(?:said|told)\b)"
)


def conflated_tasks(news: Path) -> list[Task]:
    """No person is in two tasks, so that some tasks can be fitted on and others measured."""
    draw = random.Random(0)
    people = sorted(_people(news).items())
    draw.shuffle(people)
    tasks = []
    for size, name in zip(cycle(BEARERS), cycle(product(GIVEN, SURNAMES)), strict=False):
        if not people:
            break
        tasks.append(_conflate(parse_person(" ".join(name)), people[-size:], draw))
        del people[-size:]
    return tasks


def _people(news: Path) -> dict[str, list[Document]]:
    documents = [found for found in read_file(news) if isinstance(found, Document)]
    names = {
        (given, surname)
        for document in documents
        for given, surname in QUOTED.findall(document.text)
        if is_given_name(given.lower()) and zipf(surname.lower()) < RARE
    }
    found = defaultdict(list)
    for document in documents:
        for name in names.intersection(pairwise(re.findall(r"\w+", document.text))):
            found[" ".join(name)].append(document)
    return found


def _conflate(
    name: PersonName, people: list[tuple[str, list[Document]]], draw: random.Random
) -> Task:
    summaries, truth = {}, {}
    for person, documents in people:
        for document in draw.sample(documents, min(len(documents), MOST_DOCUMENTS)):
            for chain in person_chains(document, [parse_person(person)])[:1]:
                summaries[document.id] = Summary(document, replace(chain, person=name))
                truth[document.id] = {person}
    ordered = sorted(summaries.values(), key=lambda summary: summary.key)
    return Task(SET, name, ordered, truth)
