"""Compiles regular expressions once for each installation, as Python does with modules.

`re` compiles in pure Python, and the patterns that one posting needs cost as much as reading a hundred postings. A
pickled pattern is compiled again when it is loaded, so this module saves the programs that `re` hands to its engine.
That interface is private, and in a Python where it differs, `re.compile` does the work.
"""

import atexit
import re
import sys
import zlib
from functools import cache
from importlib import import_module
from typing import AnyStr

import msgspec

from jobspiders.cache_files import read_cached, save_cached

_FILE_NAME = "patterns"
_PYTHON_CHECKSUM = zlib.crc32(sys.version.encode())
_MAX_PATTERNS = 2000  # with those that earlier releases left behind
_decode = msgspec.msgpack.Decoder(tuple[int, list[int], int, dict[str, int], tuple[str | None, ...]]).decode


def compiled(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return the same as `re.compile`. New programs are saved when the process ends."""
    try:
        programs, key = _programs(), f"{flags:d} {pattern!r}"
        if key not in programs:
            programs[key] = _program(pattern, flags)
            atexit.unregister(_save)
            atexit.register(_save)
        found: re.Pattern[AnyStr] = import_module("_sre").compile(pattern, *_decode(programs[key]))
    except (ImportError, AttributeError, TypeError):
        return re.compile(pattern, flags)
    return found


def _program(pattern: str | bytes, flags: int) -> bytes:
    """Return the engine's arguments: the flags, the code, and the groups' count, numbers and names."""
    tree = import_module("re._parser").parse(pattern, int(flags))
    code = list(map(int, import_module("re._compiler")._code(tree, int(flags))))
    names = {number: name for name, number in tree.state.groupdict.items()}
    groups = tree.state.groups - 1, tree.state.groupdict, list(map(names.get, range(tree.state.groups)))
    return msgspec.msgpack.encode((int(flags | tree.state.flags), code, *groups))


@cache
def _programs() -> dict[str, bytes]:
    content = read_cached(_FILE_NAME, _PYTHON_CHECKSUM)
    return msgspec.msgpack.decode(content, type=dict[str, bytes]) if content else {}


def _save() -> None:
    newest = dict(list(_programs().items())[-_MAX_PATTERNS:])
    save_cached(_FILE_NAME, _PYTHON_CHECKSUM, msgspec.msgpack.encode(newest))
