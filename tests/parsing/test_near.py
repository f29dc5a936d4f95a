import pytest

from jobspiders.parsing.places import find_near, locate, parse_radius
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.near import join_addresses, similar_name
from jobspiders.parsing.text import Prose


@pytest.mark.parametrize(
    ("text", "name", "kind"),
    [
        ("Dallas", "Dallas, TX", "city"),
        ("dallas tx", "Dallas, TX", "city"),
        ("Dallas, TX 75201", "Dallas, TX", "city"),
        ("New York", "New York City, NY", "city"),
        ("New York State", "New York State", "state"),
        ("Washington state", "Washington State", "state"),
        ("Georgia", "Georgia State", "state"),
        ("Oklahoma", "Oklahoma", "state"),
        ("Quebec", "Quebec State", "state"),
        ("Quebec City", "Québec, QC", "city"),
        ("TX", "Texas", "state"),
        ("Bavaria", "Bayern", "state"),
        ("München", "Munich, Germany", "city"),
        ("London, Ontario", "London, ON", "city"),
        ("Portland, Maine", "Portland, ME", "city"),
        ("Roeland Park KS", "Roeland Park, KS", "city"),
        ("Singapore", "Singapore", "city"),
        ("the Bay Area", "Bay Area", "metro"),
        ("Minneapolis-St. Paul", "Twin Cities", "metro"),
        ("Boston area", "Greater Boston, MA", "metro"),
    ],
)
def test_a_place_is_found_and_its_name_finds_it_again(text, name, kind):
    near = find_near(text)
    assert (near.name, near.kind) == (name, kind)
    assert find_near(name) == near


@pytest.mark.parametrize("text", ["", "Germany", "remote", "nurse in Dallas", "nurse in DFW", "Dallas, Narnia"])
def test_other_words_are_no_place(text):
    assert find_near(text) is None


def test_the_users_countries_choose_among_namesakes():
    assert [find_near("Cambridge", [code]).country for code in ("GB", "US")] == ["GB", "US"]


def test_names_that_yaml_split_are_joined_again():
    parts = ["Dallas", "TX", "Austin", "Texas", "Oklahoma", "London", "UK", "Boston", "New York", "NY"]
    assert join_addresses(parts) == ["Dallas, TX", "Austin, Texas", "Oklahoma", "London, UK", "Boston", "New York, NY"]


def test_a_misspelt_name_gets_a_suggestion():
    assert similar_name("Pittsbourgh") == "Pittsburgh, PA"


def test_a_radius_is_read_in_either_unit():
    assert [str(parse_radius(text)) for text in ("50mi", " 25 Miles", "7,5 km", "40")] == [
        "50mi",
        "25mi",
        "7.5km",
        "40mi",
    ]
    assert str(parse_radius("40", "DE")) == "40km"
    assert [parse_radius(text) for text in ("", "0", "-5mi", "far", "30 minutes", "99999km")] == [None] * 6


@pytest.mark.parametrize("label", ["Lees Summit, MO", "US-MO-Parkville", "Roeland Park, Kansas", "Kansas City"])
def test_suburbs_and_small_towns_get_coordinates(label):
    (place,) = locate(label, Prose("")).places
    assert distance_km((place.latitude, place.longitude), (39.1, -94.58)) < 30


@pytest.mark.parametrize("label", ["Texas", "Remote, US", "Springfield, USA", "Quillby General Hospital"])
def test_a_label_that_names_no_one_town_gets_no_coordinates(label):
    assert [place.latitude for place in locate(label, Prose("")).places] == [None]
