import pytest

from jobspiders.config import load_config
from jobspiders.config.profile import Prefilter, load_profile
from jobspiders.errors import InputError

CLEAN = "---\nprefilter:\n  include_titles: [intern, café]\n  min_pay: 60000\n---\nProse.\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        f"\n\n{CLEAN}".replace("  ", "\t").encode(),
        CLEAN.replace("[intern, café]", "intern, café").replace("60000", "60,000").encode(),
        CLEAN.replace("intern,", "“intern”,").replace("include_titles", "Include-Titles").encode(),
    ],
)
def test_a_profile_as_people_save_it(tmp_path, data):
    (tmp_path / "profile.md").write_bytes(data)
    profile = load_profile(tmp_path / "profile.md")
    assert (profile.prefilter, profile.prose) == (Prefilter(include_titles=("intern", "café"), min_pay=60000), "Prose.")


def test_prose_alone_is_a_profile(tmp_path):
    (tmp_path / "profile.md").write_text("Cooking.\n\n---\n\nOr baking.")
    assert load_profile(tmp_path / "profile.md").prose == "Cooking.\n\n---\n\nOr baking."


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ("prefilter:\n  include_title: [a]", 'prefilter.include_title: unknown key. Did you mean "include_titles"?'),
        ("countries: [US]", 'countries: unknown key. It belongs in the section "prefilter".'),
        ("prefilter:\n  min_pay: lots", 'prefilter.min_pay: "lots" is not a whole number'),
        ("prefilter:\n  min_pay: 60.000", 'prefilter.min_pay: "60.000" is not a whole number'),
        (
            "prefilter:\n  seniority: [junoir]",
            'prefilter.seniority[1]: "junoir" is not a choice here. Did you mean "junior"',
        ),
        ("prefilter:\n  countries: [US]\n  countries: [CA]", 'line 4: "countries" is given twice'),
        ("prefilter:\n  countries: [US", "line 4"),
        ("scoring:\n  groups: [{name: a, weight: 0, keywords: [b]}]", "scoring.groups[1].weight: must be above 0"),
        ("scoring:\n  groups: [{name: a, weight: 5}]", "scoring.groups[1].keywords: is missing"),
        ("scoring:\n  groups: [{weight: 5, keywords: [b]}]", "scoring.groups[1].name: is missing"),
        ("prefilter:\n  currency: [USD, EUR]", "prefilter.currency: takes a single value"),
        ("prefilter: remote", "prefilter: is a section, with keys such as roles"),
        ("prefilter:\n  min_pay: 1\n  Min-Pay: 2", "prefilter.Min-Pay: is given twice"),
        ("scoring: " + "[" * 5000, "cannot be read"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_in_a_profile_names_the_file_and_key(tmp_path, front, message):
    (tmp_path / "profile.md").write_text(f"---\n{front}\n---\n")
    with pytest.raises(InputError) as error:
        load_profile(tmp_path / "profile.md")
    assert str(error.value).startswith(str(tmp_path / "profile.md")) and message in str(error.value)


def test_filters_without_their_fences_are_not_taken_for_prose(tmp_path):
    (tmp_path / "profile.md").write_text("prefilter:\n  countries: [US]\n")
    with pytest.raises(InputError, match="three dashes"):
        load_profile(tmp_path / "profile.md")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[emial]", 'emial: unknown key. Did you mean "email"?'),
        ("[enrichment]\nhtml_pages = -1", 'enrichment.html_pages: "-1" is not a whole number of 0 or more'),
        ('[crawl]\ncontact = "a\\r\\nX: b"', "crawl.contact: goes into a header"),
        ("[crawl]\ncontact = me", "line 2"),
    ],
)
def test_a_mistake_in_a_config_names_the_file_and_key(tmp_path, text, message):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(InputError) as error:
        load_config(tmp_path / "config.toml")
    assert str(error.value).startswith(str(tmp_path / "config.toml")) and message in str(error.value)


@pytest.mark.parametrize(
    ("typed", "cap"), [("0.0000001", 1e-7), ('"2.5e-05"', 0.000025), ("1e16", 10**16), ("0.125", 0.125)]
)
def test_a_number_of_any_size_is_read_from_a_config(tmp_path, typed, cap):
    (tmp_path / "config.toml").write_text(f"[claude]\ndaily_cap = {typed}")
    assert load_config(tmp_path / "config.toml").claude.daily_cap == cap
