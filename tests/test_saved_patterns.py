"""A pattern from the cache is the one that `re.compile` gives."""

import atexit
import re
import sys

import pytest

from jobspiders import cache_files, saved_patterns

PATTERNS = [
    (r"(?P<amount>\d+)( ?k)?(?<!€)", 0),
    (r"straße | [ä-ü]+ # a comment", re.I | re.X),
    ("(?m)^a$", 0),
    (rb"\w+", 0),
]


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Give an empty cache folder, and a function that does what the end of a process does."""
    monkeypatch.setattr(cache_files, "user_cache_path", lambda _: tmp_path)

    def restart():
        saved_patterns._save()
        saved_patterns._programs.cache_clear()

    saved_patterns._programs.cache_clear()
    yield restart
    saved_patterns._programs.cache_clear()
    atexit.unregister(saved_patterns._save)


def parts(pattern):
    return pattern, pattern.flags, pattern.groups, dict(pattern.groupindex)  # equal patterns have the same program


@pytest.mark.parametrize(("source", "flags"), PATTERNS)
def test_a_later_process_gets_the_same_pattern_without_compiling_it(restart, monkeypatch, source, flags):
    expected = parts(re.compile(source, flags))
    assert parts(saved_patterns.compiled(source, flags)) == expected
    restart()
    with monkeypatch.context() as patch:
        patch.setattr(re._parser, "parse", None)
        re.purge()
        loaded = saved_patterns.compiled(source, flags)
    assert parts(loaded) == expected


def test_a_saved_pattern_names_its_groups(restart):
    saved_patterns.compiled("(a)|(?P<second>b)")
    restart()
    assert saved_patterns.compiled("(a)|(?P<second>b)").match("b").lastgroup == "second"


def test_what_another_python_saved_is_ignored(restart, monkeypatch):
    saved_patterns.compiled("a+")
    restart()
    monkeypatch.setattr(saved_patterns, "_PYTHON_CHECKSUM", 1)
    assert saved_patterns._programs() == {}


@pytest.mark.usefixtures("restart")
def test_a_python_without_the_private_interface_compiles_as_usual(monkeypatch):
    monkeypatch.setitem(sys.modules, "re._parser", None)
    assert saved_patterns.compiled("b+", re.I).findall("aBbc") == ["Bb"]
