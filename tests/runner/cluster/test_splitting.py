from contextlib import closing

import pytest

from jobspiders.config.cluster import node_url
from jobspiders.home import Home
from jobspiders.items import Board
from jobspiders.runner.cluster.splitting import slots_in, split
from jobspiders.spiders.registry import catalogue


def test_a_board_belongs_to_the_slot_of_its_first_request(user):
    expected = {
        "https://boards.greenhouse.io/quillmark": "boards-api.greenhouse.io",
        "https://job-boards.greenhouse.io/inkwell": "boards-api.greenhouse.io",
        "https://jobs.lever.co/quillmark": "api.lever.co",
        "https://jobs.eu.lever.co/quillmark": "api.eu.lever.co",
        "https://quillmark.wd5.myworkdayjobs.com/Careers": "workday-wd5",
        "https://inkwell.wd5.myworkdayjobs.com/Jobs": "workday-wd5",
        "https://inkwell.wd1.myworkdayjobs.com/Jobs": "workday-wd1",
        "https://quillmark.jobs.personio.de": "personio",
    }
    with closing(Home(user.home)) as home:
        slot_of = slots_in(home)
        assert {url: slot_of(catalogue().board_at(url)) for url in expected} == expected


@pytest.mark.parametrize(
    ("slots", "parts", "expected"),
    [("abacbd", 2, ["aac", "bbd"]), ("aaaabcd", 2, ["aaaa", "bcd"]), ("aaa", 3, ["aaa"]), ("", 2, [])],
)
def test_a_slot_is_never_divided(slots, parts, expected):
    found = split([Board("any", slot, "") for slot in slots], parts, lambda board: board.slug)
    assert ["".join(board.slug for board in part) for part in found] == expected


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("node1", "http://node1:6800"),
        ("Node1:6801/", "http://node1:6801"),
        ("HTTPS://nodes.example/One/", "https://nodes.example/One"),
        ("http://[::1]:6800", "http://[::1]:6800"),
        ("http://node1:68000", None),
        ("ftp://node1", None),
    ],
)
def test_node_urls(typed, url):
    assert node_url(typed) == url
