import json

import pytest


@pytest.fixture
def seeker(user):
    user.write("config.toml", "[search]\nembeddings = false\n")
    baker = {"title": "Baker", "company": "Quill", "description_html": "<p>Bread.</p>"}
    user.import_(
        baker | {"location": "Paris, France"},
        baker | {"location": "Oslo, Norway"},
        {"title": "Head Baker", "company": "Fern", "location": "Remote, Germany"},
    )
    return user


def test_json_right_after_an_import(seeker):
    result = seeker("search", "baker", "--json")
    assert [posting["title"] for posting in json.loads(result.stdout)] == ["Baker", "Head Baker"]
    assert result.stderr == "2 results: baker\n"
    assert seeker.json("search", "baker in Norway")[0]["location"] == "Oslo, Norway"
    assert len(seeker.json("search", "baker", "--limit", 1)) == 1
    assert seeker.json("search", "plumber") == []


@pytest.mark.parametrize("words", [["baker", "-head"], ["-head", "baker"], ["-head baker"], ["-head"]])
def test_words_may_begin_with_a_minus(seeker, words):
    assert [posting["title"] for posting in seeker.json("search", *words)] == ["Baker"]


def test_text_output(seeker):
    output = seeker("search", "baker", "--remote", "--facets").stdout
    assert output.startswith("1 result: baker · remote\n  place: Germany (1)\n")
    assert "Head Baker at Fern" in output


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [(["--limit", "0"], 1, "from 1 to 1,000"), (["--remot"], 2, "No such option"), (["-h"], 0, "Usage:")],
)
def test_mistakes(seeker, arguments, status, message):
    assert message in seeker("search", *arguments, status=status).output


def test_index(seeker):
    assert seeker.json("index", "status")["postings_to_index"] == 3
    assert "2 postings, siblings counted once; up to date" in seeker("index").stdout
    (stray := seeker.home / "index/words/stray").touch()
    assert (seeker.json("index", "rebuild")["results"], stray.exists()) == (2, False)
