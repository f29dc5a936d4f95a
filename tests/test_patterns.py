import pkgutil
import re
from importlib import import_module

import pytest

import jobspiders
from jobspiders.patterns import LazyPattern, lazy_compile


def test_a_pattern_is_compiled_with_its_flags_when_it_is_first_used():
    broken, words = lazy_compile("("), lazy_compile(r"(?P<word>[a-z]+)", re.I)
    assert words.findall("Night nurse") == ["Night", "nurse"]
    assert list(words.groupindex) == ["word"]
    with pytest.raises(re.error):
        broken.search("")


def test_every_pattern_of_the_package_compiles():
    names = [each.name for each in pkgutil.walk_packages(jobspiders.__path__, "jobspiders.")]
    values = [value for name in names if "migrations" not in name for value in vars(import_module(name)).values()]
    patterns = [value for value in values if isinstance(value, LazyPattern)]
    assert len(patterns) > 100
    assert all(pattern.groups >= 0 for pattern in patterns)
