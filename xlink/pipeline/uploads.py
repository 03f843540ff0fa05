"""Where the files that are dropped on the page are kept."""

import os
import re
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from xlink.errors import InputError, StoreError
from xlink.migrations import former_uploads
from xlink.pipeline.project import Project
from xlink.saving import make_private_folder


def uploads_folder(project: Project, chosen: str | os.PathLike[str] | None) -> Path:
    """A search server holds no files, so it records one folder for every member's `serve`."""
    store, key = project.store, f"uploads {project.name}"
    if "://" not in store.location:
        if chosen:
            raise InputError("A store in a folder keeps its own uploads. Leave out --uploads.")
        return Path(store.location, project.name, "uploads").resolve()
    if not chosen and (row := store.get("settings", [key]).get(key)):
        if not Path(row["folder"]).is_dir():
            raise StoreError(
                f"This project's uploads are kept in {row['folder']}, which this machine lacks. "
                "Mount it there, or give the team another shared folder with: serve --uploads"
            )
        return Path(row["folder"])
    former = former_uploads(store.location, project.name)
    own = user_data_path("xlink", False) / re.sub(r"\W+", "-", store.location) / project.name
    folder = Path(chosen or (former if former.is_dir() else own)).expanduser().resolve()
    try:
        make_private_folder(folder)
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Give --uploads.") from None
    with suppress(StoreError):  # an account that may only read uploads nothing
        store.put("settings", [{"key": key, "folder": str(folder)}])
    return folder
