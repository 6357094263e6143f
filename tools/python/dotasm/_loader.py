"""Finds the shared libraries that were built with this package."""
import ctypes
from pathlib import Path

_HERE = Path(__file__).resolve().parent
_SOVERSION = "0.1"


def load(stem: str) -> ctypes.CDLL:
    """A wheel has the libraries beside this file, and an installation says where they are.

    The sources alone leave the search to the system's loader.
    """
    name = f"{stem}.so.{_SOVERSION}"
    pointer = _HERE / "library-folder"
    folder = _HERE / pointer.read_text().rstrip("\n") if pointer.exists() else _HERE
    try:
        # CDLL releases the GIL for each call.
        return ctypes.CDLL(str(folder / name) if (folder / name).exists() else name)
    except OSError as error:
        raise ImportError(f"dotasm cannot load {name} from {folder}: {error}") from error
