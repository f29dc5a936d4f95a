"""The indexes of places and occupations are built once, and built again if their file cannot be trusted."""

from unittest.mock import Mock

import pytest

from jobspiders.parsing import cache_files
from jobspiders.parsing.places import saved_indexes
from jobspiders.parsing.places.gazetteer import Candidate
from jobspiders.parsing.titles.occupation_files import Occupation
from jobspiders.parsing.titles.occupations import Occupations

INDEX = {"koln": [Candidate("city", "Köln", "DE", 6_000_000, "", (50.9, 6.9), "DE-NW")]}


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_files, "user_cache_path", lambda _: tmp_path / "cache")
    return Mock(return_value=INDEX)


def load(build):
    return dict(saved_indexes.saved("cities", list[Candidate], build))


def test_an_index_is_built_once(build):
    assert [load(build), load(build)] == [INDEX, INDEX]
    assert load(build)["koln"][0].point == (50.9, 6.9)
    assert build.call_count == 1


@pytest.mark.parametrize("damage", [lambda body: body.replace(b"DE", b"FR"), lambda body: body[:9], lambda _: b""])
def test_a_damaged_file_is_replaced(build, tmp_path, damage):
    load(build)
    (path,) = tmp_path.glob("cache/*/cities")
    path.write_bytes(damage(path.read_bytes()))
    assert [load(build), load(build), build.call_count] == [INDEX, INDEX, 2]


def test_changed_code_or_data_builds_it_again(build, monkeypatch):
    load(build)
    monkeypatch.setattr(saved_indexes, "_sources_checksum", lambda: 1)
    assert [load(build), build.call_count] == [INDEX, 2]


def test_it_works_where_nothing_can_be_saved(build, tmp_path):
    (tmp_path / "cache").touch()
    assert load(build) == INDEX


@pytest.mark.usefixtures("build")
def test_the_saved_occupations_follow_their_titles():
    def found(*titles):
        lexicon = Occupations({"falconer": Occupation("falconer", titles={"en": titles})})
        return [each.id for each in lexicon.of_title("Senior Hawk Handler")]

    assert [found("falconer"), found("falconer", "hawk handler"), found("falconer", "hawk handler")] == [
        [],
        ["falconer"],
        ["falconer"],
    ]
