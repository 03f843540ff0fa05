"""Old Word, PowerPoint and WordPerfect files, through LibreOffice."""

import atexit
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from shutil import copyfileobj
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory
from threading import Lock

from xlink.reading import formats
from xlink.reading.programs import LIBREOFFICE
from xlink.reading.source import Item, Source, UnreadableError

# A document must neither run its macros nor fetch what it links to.
_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item></oor:items>"""
_TURN = Lock()  # a profile serves one process at a time


def read(source: Source, old: str = "wpd", new: str = "docx") -> Iterator[Item]:
    if not LIBREOFFICE.path:
        raise UnreadableError(
            f"an old .{old} file; save it as {new.upper()}, or install LibreOffice"
            f" (`{LIBREOFFICE.installation}`) and index again"
        )
    with TemporaryDirectory(prefix="xlink-") as folder:
        given, made = Path(folder, f"file.{old}"), Path(folder, f"file.{new}")
        with given.open("wb") as copy:
            source.stream.seek(0)
            copyfileobj(source.stream, copy)
        with _TURN, suppress(CalledProcessError):
            profile = f"-env:UserInstallation={Path(_profile().name).as_uri()}"
            LIBREOFFICE.run(profile, "--headless", "--convert-to", new, "--outdir", folder, given)
        if not made.exists():
            raise UnreadableError(
                f"LibreOffice could not open it; it may be encrypted or damaged. Save it as"
                f" {new.upper()}, without a password"
            )
        with made.open("rb") as stream:
            yield from formats.read(replace(source, stream=stream, depth=source.depth + 1))


@cache
def _profile() -> TemporaryDirectory[str]:
    """Apart from the user's own, and made once, since that takes seconds."""
    folder = TemporaryDirectory(prefix="xlink-")
    Path(folder.name, "user").mkdir()
    Path(folder.name, "user", "registrymodifications.xcu").write_text(_SETTINGS)
    atexit.register(folder.cleanup)
    return folder
