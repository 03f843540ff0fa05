"""Errors that a user can act on. Each message gives the cause and the fix."""


class XlinkError(Exception):
    """The base of every error that xlink raises on purpose."""


class InputError(XlinkError):
    """A file, name, id or setting that cannot be used as given."""


class NotFoundError(InputError):
    """A document, entity or concept that the project does not hold."""


class ContradictionError(InputError):
    """A judgement that goes against an earlier one."""

    to_undo: int | None = None  # the number of the judgement that stands in the way


class ChangedError(ContradictionError):
    """A judgement on an entity that is no longer as the user saw it."""


class StoreError(XlinkError):
    """The store cannot be reached, opened or written."""


class ModelError(XlinkError):
    """A language model is missing or unusable."""
