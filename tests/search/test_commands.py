import json

import pytest

from jobspiders.config.profile import Prefilter, load_profile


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


def test_a_posting_that_a_changed_profile_filters_shows_the_filter_and_no_score(seeker):
    assert all(posting["score"] for posting in seeker.json("search", "baker"))
    seeker.write("profile.md", "---\nprefilter:\n  countries: [Norway]\n---\n")
    [filtered] = seeker.json("search", "head baker in Germany")
    assert (filtered["score"], filtered["reasoning"], filtered["to_check"]) == (None, None, [])
    lines = seeker("search", "head baker in Germany").stdout.splitlines()
    assert (lines[2], lines[4].strip()) == ("  -  Head Baker at Fern", 'Filtered by countries: "Remote, Germany"')
    group = seeker("search", "baker -head").stdout
    assert "Filtered by" not in group
    assert "Paris, France · filtered" in group


def test_a_search_is_saved_as_the_profile(seeker):
    seeker.write(
        "profile.md", "---\nprefilter:\n  roles: [cook]\n  min_pay: 9\n  degree: bachelor\n---\nI rise early.\n"
    )
    result = seeker("search", "baker in Norway -head", "--company", "Quill", "--save")
    assert "Left out: at Quill" in result.stderr
    profile = load_profile(seeker.home / "profile.md")
    assert profile.prose == "I rise early."
    assert profile.prefilter == Prefilter(
        roles=("baker",), countries=("NO",), exclude_words=("head",), degree="bachelor"
    )
    assert [posting["location"] for posting in seeker.json("review")] == ["Oslo, Norway"]
    assert "nothing that a profile can hold" in seeker("search", "--save", status=1).output
