import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import places as benchmark
from jobspiders.items import Place
from jobspiders.parsing.places import countries_in, country_name, locate, resolve_place
from jobspiders.parsing.text import Prose

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"


def read(location, body="", **fields):
    return locate(location, Prose(body), **fields)


@pytest.mark.parametrize(
    ("location", "countries", "remote"),
    [
        ("Indianapolis, Indiana", "US", False),
        ("Gary, IN", "US", False),
        ("Chennai, IN", "IN", False),
        ("Dublin, OH", "US", False),
        ("Dublin, Ireland", "IE", False),
        ("Atlanta, Georgia", "US", False),
        ("Tbilisi, Georgia", "GE", False),
        ("Berlin, DE", "DE", False),
        ("Calgary, AB; San Diego, CA", "CA US", False),
        ("Santa Fe, New Mexico", "US", False),
        ("NYC", "US", False),
        ("Bengaluru", "IN", False),
        ("Köln, Deutschland", "DE", False),
        ("Muenchen", "DE", False),
        ("US-OR-Salem", "US", False),
        ("US, CA, Santa Clara", "US", False),
        ("USA.VA.Reston", "US", False),
        ("IND-Bangalore", "IN", False),
        ("CA-ON-London", "CA", False),
        ("Toronto, CA", "CA", False),
        ("Perth, WA", "AU", False),
        ("Vancouver, WA", "US", False),
        ("Lewes, DE", "US", False),
        ("Grasbrunn, DE", "DE", False),
        ("Berlin, NH", "US", False),
        ("Amsterdam, NH", "NL", False),
        ("Lebanon, NH", "US", False),
        ("North Wales, PA", "US", False),
        ("Windsor Locks, CT", "US", False),
        ("Beaconsfield, UK", "GB", False),
        ("Athens, Attica, Greece", "GR", False),
        ("Rotterdam, South Holland, Netherlands", "NL", False),
        ("Santiago, Santiago Metropolitan Region, Chile", "CL", False),
        ("West Point, PA, San Francisco, CA", "US", False),
        ("120 Paris Rd SE Bonita Springs, FL 34135", "US", False),
        ("Ovar, pt", "PT", False),
        ("Quillmark Helsinki", "FI", False),
        ("Amsterdam, New York", "NL US", False),
        ("London, UK, Paris, France", "FR GB", False),
        ("London / Canada", "CA GB", False),
        ("Chennai OR Pune", "IN", False),
        ("San Francisco; Hybrid", "US", False),
        ("Hong Kong SAR", "HK", None),
        ("Florida, Florida, United States", "US", None),
        ("Remote - Ontario", "CA", True),
        ("Vandenberg, CA", "US", False),
        ("New England", "US", None),
        ("Mexico; Portugal", "MX PT", None),
        ("DACH", "AT CH DE", None),
        ("deutschlandweit", "DE", None),
        ("Remote - US", "US", True),
        ("Remote (U.S.)", "US", True),
        ("Remote - NL", "NL", True),
        ("Remote (US, CA)", "CA US", True),
        ("Remote - UK, DE, FR", "DE FR GB", True),
        ("Canada (Remote)", "CA", True),
        ("Anywhere in France", "FR", True),
        ("Remote, US (excluding Puerto Rico)", "US", True),
        ("Leeds; Remote - Spain", "ES GB", True),
    ],
)
def test_known_places(location, countries, remote):
    found = read(location)
    assert (found.countries, found.remote, found.unplaced) == (tuple(countries.split()), remote, False)


@pytest.mark.parametrize(
    ("location", "countries", "remote"),
    [
        (None, "", None),
        (" ; ", "", None),
        ("7 Locations", "", None),
        ("Remote", "", True),
        ("Worldwide", "", True),
        ("Remote (ET)", "", True),
        ("Remote - CO", "", True),
        ("Remote - Georgia", "", True),
        ("Remote (outside the US)", "", True),
        ("Cambridge", "", False),
        ("Newcastle", "", False),
        ("Birmingham", "GB", False),
        ("Vancouver", "CA", False),
        ("Villanova, PA", "", False),
        ("Remote - US & International", "US", True),
        ("Remote, US preferred", "US", True),
        ("Halifax Shopping Centre", "", None),
        ("Quillmarkhausen, DE", "", None),
        ("Oslo; Quillmarkhausen", "NO", False),
        ("Oslo or Remote", "NO", True),
        ("Oslo & 13 other countries", "NO", False),
        ("Remote (US time zones)", "", True),
        ("Remote - US or anywhere", "US", True),
    ],
)
def test_what_is_not_known_is_flagged(location, countries, remote):
    found = read(location)
    assert (found.countries, found.remote, found.unplaced) == (tuple(countries.split()), remote, True)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Austin, TX", ("US", "Texas", "Austin")),
        ("seattle", ("US", "Washington", "Seattle")),
        ("New York", ("US", "New York", "New York City")),
        ("Washington, D.C.", ("US", "District of Columbia", "Washington")),
        ("Marcus Hook, PA", ("US", "Pennsylvania", "Marcus Hook")),
        ("München, Bayern", ("DE", "Bayern", "Munich")),
        ("Ontario", ("CA", "Ontario", None)),
        ("germany", ("DE", None, None)),
        ("Cambridge", (None, None, "Cambridge")),
        ("Europe", (None, None, None)),
        ("python developer", (None, None, None)),
        ("berlin python", (None, None, None)),
        ("", (None, None, None)),
    ],
)
def test_parts_of_a_place(text, parts):
    assert resolve_place(text) == Place(text, *parts)


@pytest.mark.parametrize("location", ["EU", "Remote - Europe", "EMEA", "DACH", "Remote (deutschlandweit)"])
def test_areas_that_include_germany(location):
    countries = read(location).countries
    assert "DE" in countries
    assert "US" not in countries


@pytest.mark.parametrize(
    ("location", "stated", "countries", "unplaced"),
    [
        ("Cambridge", ["United Kingdom"], "GB", False),
        ("London", ["ca"], "CA", False),
        ("Toronto; London", ["CA"], "CA GB", False),
        ("Toronto; Quillmarkhausen", ["CA"], "CA", True),
        ("Berlin, Germany", ["USA"], "DE US", False),
        ("Remote", ["Deutschland", "AUT"], "AT DE", False),
        ("Worldwide", ["US"], "US", True),
        ("7 Locations", ["US"], "US", True),
        (None, ["Spain"], "ES", False),
        ("Oslo", ["Atlantis"], "NO", False),
    ],
)
def test_the_sources_countries(location, stated, countries, unplaced):
    found = read(location, countries=stated)
    assert (found.countries, found.unplaced) == (tuple(countries.split()), unplaced)


@pytest.mark.parametrize(
    ("location", "title", "body", "workplace"),
    [
        ("Denver, CO", "", "three office days a week; work from anywhere for two weeks each August", "hybrid"),
        ("Denver, CO", "", "This is a fully remote position.", "remote"),
        ("Denver, CO", "", "This role can be remote up to 2 days a week.", "hybrid"),
        ("Denver, CO", "", "This role is on-site.", "onsite"),
        ("Denver, CO", "", "This is not a remote position.", None),
        ("Denver, CO", "", "Remote or hybrid work will not be considered.", None),
        ("Denver, CO", "", "If this role is remote, we pay for a desk.", None),
        ("Denver, CO", "", "You will run hybrid workloads at remote sites.", None),
        ("Bonn", "", "Home office possible.", "hybrid"),
        ("Bonn (home office possible)", "", "", "hybrid"),
        ("Bonn, Homeoffice möglich", "", "", "hybrid"),
        ("Bonn (no remote)", "", "", "onsite"),
        ("Homeoffice", "", "", "remote"),
        ("Bonn - Hybrid; Spain - Remote", "", "", "remote"),
        ("Bonn", "Analyst (Remote)", "", "remote"),
        ("Bonn", "Analyst - Hybrid", "", "hybrid"),
        ("Bonn", "Remote Sensing Analyst", "", None),
        ("Bonn", "Engineer, Hybrid Cloud", "", None),
    ],
)
def test_workplace(location, title, body, workplace):
    found = read(location, body, title=title)
    assert (found.workplace, found.remote) == (workplace, workplace == "remote")


def test_a_text_that_contradicts_the_sources_workplace_makes_it_unknown():
    assert read("Bonn", "This role is on-site.", workplace="hybrid").workplace == "hybrid"
    found = read("Bonn", "This role is remote.", workplace="hybrid")
    assert (found.workplace, found.remote) == (None, None)


@pytest.mark.parametrize(
    ("body", "countries"),
    [
        ("you must live in the United Kingdom", "GB"),
        ("This is a remote position open to candidates residing in the U.S. or Canada.", "CA US"),
        ("You must be based in Spain or anywhere in DACH.", "AT CH DE ES"),
        ("You must reside in one of the following countries: Poland, Spain.", "ES PL"),
        ("Location: Remote - Brazil", "BR"),
        ("You must be located in a US time zone.", ""),
        ("You must reside in the US to be eligible for these benefits.", ""),
        ("Some remote roles must be based in the United States.", ""),
        ("We are a remote company based in the United States.", ""),
    ],
)
def test_scope_of_a_remote_job(body, countries):
    found = read("Remote", body)
    assert (found.countries, found.unplaced) == (tuple(countries.split()), not countries)


@pytest.mark.parametrize(
    "body",
    [
        "You must be based in Spain or a neighbouring country.",
        "This role is remote in Spain, but we consider others.",
        "You must be based in Spain or Quillmarkia.",
    ],
)
def test_half_a_list_leaves_other_countries_open(body):
    found = read("Remote", body)
    assert (found.countries, found.unplaced) == (("ES",), True)


@pytest.mark.parametrize(
    ("location", "title", "body", "countries"),
    [
        ("Remote - DACH", "", "You must live in Austria.", ("AT",)),
        ("Berlin", "", "This role is remote within DACH.", ("AT", "CH", "DE")),
        ("Remote", "Analyst (Remote, UK)", "", ("GB",)),
        ("Remote", "Sales Lead, France", "", ()),
    ],
)
def test_the_text_widens_a_place_and_narrows_an_area(location, title, body, countries):
    assert read(location, body, title=title).countries == countries


def test_evidence():
    found = read("Remote", "We make maps. You must live in Norway. Apply soon.")
    assert found.evidence == {"workplace": "Remote", "countries": "You must live in Norway."}


@pytest.mark.parametrize("piece", ["Oslo, ", "Oslo; ", "a", "1 a ", "remote must "])
def test_a_megabyte_of_location_passes_as_unplaced(piece):
    text = piece * (1_000_000 // len(piece))
    assert read(text, text, title=text).unplaced


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("US", "US"),
        ("usa", "US"),
        ("U.S.", "US"),
        ("uk", "GB"),
        ("Scotland", "GB"),
        (" de ", "DE"),
        ("NO", "NO"),
        ("GERMANY", "DE"),
        ("Deutschland", "DE"),
        ("Österreich", "AT"),
        ("the Netherlands", "NL"),
        ("Georgia", "GE"),
        ("dach", "AT CH DE"),
        ("Berlin", ""),
        ("XX", ""),
        ("", ""),
    ],
)
def test_countries_in(name, codes):
    assert countries_in(name) == frozenset(codes.split())


def test_the_european_union_has_27_members():
    assert len(countries_in("eu")) == 27


def test_a_profiles_countries_need_no_cities():
    script = """
import zipfile
from jobspiders.parsing.places import countries_in
read = zipfile.ZipFile.read
zipfile.ZipFile.read = lambda archive, name: print(name) or read(archive, name)
countries_in("us"), countries_in("Deutschland")
"""
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "countries.json" in opened
    assert "cities" not in opened


@pytest.mark.parametrize(("code", "name"), [("DE", "Germany"), ("nl", "Netherlands"), ("XX", "XX")])
def test_country_name(code, name):
    assert country_name(code) == name


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not at hand")
def test_real_locations():
    figures = benchmark.accuracy(benchmark.read(CORPUS / "locations.jsonl.gz"))
    assert figures["right_percent"] >= 90
    assert figures["wrong_percent"] + figures["wider_percent"] <= 1
