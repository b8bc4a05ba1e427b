"""A Python that was built in the maker's home folder has that folder's name inside its own files."""

import os
import sys
import tempfile
from pathlib import Path


def without_home(source: str, scratch: Path) -> str:
    """The file, or a copy in which that name is blanked. Its length stays, so that a library still loads."""
    path, python, home = Path(source), Path(sys.base_prefix), Path.home()
    if not (python.is_relative_to(home) and home.name and path.is_relative_to(python) and path.is_file()):
        return source
    named, data = os.fsencode(python), path.read_bytes()
    if named not in data:
        return source
    private = len(os.fsencode(home))
    copy = Path(tempfile.mkdtemp(dir=scratch), path.name)
    copy.write_bytes(data.replace(named, b"/".ljust(private, b"_") + named[private:]))
    return str(copy)
