"""Who is who in mail. All messages are made up."""

import pytest

from tests.support.stories import groups

pytestmark = pytest.mark.usefixtures("spacy_model")

BODIES = "The roof leaks again.", "Lunch is at noon on Friday.", "Grain prices fell in June."


@pytest.fixture
def post(local, tmp_path):
    """`post(sender, body)` adds a mail; they are numbered from 0."""
    folder = tmp_path / "mail"
    folder.mkdir()

    def post(sender, body=None, to="office@mill.example"):
        number = len(list(folder.iterdir()))
        text = f"From: {sender}\nTo: {to}\nSubject: Note\n\n{body or BODIES[number]}\n"
        (folder / f"{number}.eml").write_text(text)
        local.index(folder)

    return post


def mails(entities):
    return sorted(sorted(key[-5] for key in group) for group in groups(entities))


def listed(corpus):
    corpus.link()
    return [corpus.show(entity.id) for entity in corpus.entities(type="person").items]


def test_an_address_joins_every_form_of_its_owners_name(local, post):
    post('"Vosloo, Miriam" <mv@mill.example>')
    post("Miriam K Vosloo <mv@mill.example>")
    post("mv@mill.example")
    assert mails(listed(local)) == [["0", "1", "2"]]
    assert mails(local.resolve("MV@mill.example").entities) == [["0", "1", "2"]]


@pytest.mark.parametrize("linked", [False, True])
def test_an_address_resolves_to_its_owner_and_not_to_a_namesake(local, post, linked):
    post("john.smith@mill.example")
    post("John Smith <john.smith@mill.example>")
    post("John Smith <js@bank.example>", to="loans@bank.example")
    if linked:
        local.link()
    assert mails(local.resolve("john.smith@mill.example").entities) == [["0", "1"]]
    assert not local.resolve("nobody@mill.example").entities


@pytest.mark.parametrize("address", ["info@mill.example", "vosloos@mill.example"])
def test_two_people_at_one_address_stay_two(local, post, address):
    post(f"Miriam Vosloo <{address}>")
    post(f"Karl Vosloo <{address}>")
    post(f"Karl Vosloo <{address}>", BODIES[1])
    assert mails(listed(local)) == [["0"], ["1", "2"]]


VETOES = [
    "{} vetoed the harbour power bill on Monday, and blamed the generators for the blackouts.",
    "The generators say that {} was wrong to veto the harbour power bill after the blackouts.",
    "After the blackouts, {} will not sign any harbour power bill that favours the generators.",
]


@pytest.mark.parametrize("is_named", [False, True])
def test_a_common_surname_in_the_text_is_not_a_recipient_of_other_mail(local, post, is_named):
    sender, staff = "Miriam Vosloo <mv@mill.example>", "Karl Oduya <ko@mill.example>"
    post(sender, VETOES[0].format("The state"), to=f"{staff}, Angela Davis <ad@mill.example>")
    for text in VETOES:
        post(sender, text.format("Governor Davis"), to=staff)
    for text in VETOES[:2] * is_named:
        post(sender, text.format("Governor Walter Davis"), to=staff)
    found = mails(one for one in listed(local) if "Davis" in one.name)
    assert found == [["0"], list("12345" if is_named else "123")]


@pytest.mark.parametrize(("alone", "together"), [("Brommel", False), ("Bromell", True)])
def test_a_surname_alone_must_be_spelled_as_the_full_name_is(local, post, alone, together):
    post("mv@mill.example", "Ask Jeffrey Bromell whether the leaflets for the canteen are printed.")
    post("ko@mill.example", VETOES[0].format(f"Governor {alone}"), to="quay@mill.example")
    assert (["0", "1"] in mails(one for one in listed(local) if "Brom" in one.name)) == together


def test_a_desk_is_not_a_person(local, post):
    post("Mill Announcements <mill.announcements@mill.example>", to="all.staff@mill.example")
    post("no-reply@mill.example", to="customer.service@mill.example")
    assert listed(local) == []


def test_a_quoted_header_without_an_address_names_a_known_correspondent(local, post):
    post("Miriam Vosloo <mv@mill.example>", to="Karl Brandvold <kb@mill.example>")
    quoted = "From: Vosloo, Miriam\nSent: Monday, May 6, 2019\nTo: Brandvold, Karl\nSubject: Oats"
    post("kb@mill.example", f"Read this.\n\n-----Original Message-----\n{quoted}\n\nOats are up.")
    assert mails(listed(local)) == [["0", "1"], ["0", "1"]]


def test_a_sign_off_is_the_senders_and_a_greeting_the_recipients(local, post):
    body = "Bob,\n\nThe roof leaks again.\n\nRegards,\nBob"
    post("Robert Vosloo <rv@mill.example>", body, to="Robert Brandvold <rb@mill.example>")
    starts = {e.name: [m.start for m in e.documents[0].mentions] for e in listed(local)}
    assert len(starts["Robert Vosloo"]) == len(starts["Robert Brandvold"]) == 2
    assert starts["Robert Brandvold"][1] < starts["Robert Vosloo"][1]


def test_what_a_thread_quotes_again_and_again_is_summarised_once(local, post):
    said = "Helen Brandvold has sold the old mill."
    post("kb@mill.example", "\n\n".join(f"{'> ' * depth}{said}" for depth in range(4)))
    (entity,) = local.resolve("Helen Brandvold").entities
    assert entity.documents[0].summary == said


@pytest.mark.parametrize(
    ("header", "names"), [("To", ["Tobias Wendt", "Tobias"]), ("Cc", ["Tobias Wendt"])]
)
def test_a_first_name_goes_to_a_recipient_but_not_to_one_who_is_only_copied(
    local, post, header, names
):
    to = "Ida Roos <ida@mill.example>" + (", " if header == "To" else "\nCc: ")
    body = "Here are the notes that Tobias will use when he meets the minister."
    post("Miriam Vosloo <mv@mill.example>", body, to + "Tobias Wendt <tw@mill.example>")
    (wendt,) = (entity for entity in listed(local) if "Wendt" in entity.name)
    assert [mention.text for mention in wendt.documents[0].mentions] == names
