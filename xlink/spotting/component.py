"""A learned concept as a spaCy component."""


def make_component() -> None:
    raise NotImplementedError
