"""A file becomes Documents. There is one module a format, imported when it is first needed."""

from xlink.reading.files import read_file
from xlink.reading.source import Options, Skipped

__all__ = ["Options", "Skipped", "read_file"]
