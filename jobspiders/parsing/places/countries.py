"""Countries and groups of countries, by code and by name. Nothing here loads the cities."""

import gettext
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

import msgspec

from jobspiders.parsing.places import city_table
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.saved_indexes import saved

_LANGUAGES = ("de", "fr", "es", "pt", "pt_BR", "it", "nl", "pl", "cs", "sv", "da", "nb_NO", "fi", "tr", "ja", "zh_CN")
_NICKNAMES = {
    "AE": "UAE, Emirates",
    "CD": "DRC, DR Congo, Democratic Republic of Congo",
    "CZ": "Czech",
    "DE": "GER, deutschlandweit, bundesweit",
    "AT": "österreichweit",
    "CH": "schweizweit",
    "GB": "UK, U K, Britain, Great Britain, Großbritannien, England, Scotland, Wales, Northern Ireland",
    "KR": "Korea, Republic of Korea",
    "HK": "Hong Kong SAR",
    "MO": "Macau, Macau SAR, Macao SAR",
    "PS": "Palestine",
    "NL": "Holland",
    "SA": "KSA",
    "US": "US, USA, U S, U S A, CONUS",
}
# In a group, a word in lower case is an earlier group, and "@" marks one of GeoNames' continents.
_GROUPS = {
    "EU, European Union, Europäische Union": "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO "
    "SE SI SK",
    "EEA, European Economic Area, EWR": "european-union IS LI NO",
    "Europe, Europa, European, europaweit": "@EU european-union TR GE AM",
    "DACH, D-A-CH": "DE AT CH",
    "Benelux": "BE NL LU",
    "Nordics, Nordic, Scandinavia": "DK FI IS NO SE",
    "Baltics, Baltic States": "EE LV LT",
    "Iberia": "ES PT",
    "UKI, UK&I, UKIE": "GB IE",
    "Balkans": "AL BA BG GR HR ME MK RO RS SI XK",
    "CEE, Eastern Europe, Central and Eastern Europe": "balkans baltics BY CZ HU MD PL SK UA",
    "Central Europe": "dach CZ HU LI PL SI SK",
    "Western Europe": "dach benelux nordics iberia uki FR IT",
    "Northern Europe": "nordics baltics uki benelux DE",
    "Southern Europe": "iberia balkans CY FR IT MT",
    "GCC": "AE BH KW OM QA SA",
    "Middle East": "gcc EG IL IQ IR JO LB PS SY TR YE",
    "North Africa": "DZ EG LY MA SD TN",
    "MENA": "middle-east north-africa",
    "Africa": "@AF",
    "MEA": "middle-east africa",
    "EMEA": "europe mea AZ",
    "Asia": "@AS",
    "Southeast Asia, South East Asia, ASEAN": "BN ID KH LA MM MY PH SG TH TL VN",
    "Greater China": "CN HK MO TW",
    "Oceania": "@OC",
    "ANZ, Australasia": "AU NZ",
    "APAC, APJ, APJC, JAPAC, Asia Pacific": "asean greater-china oceania BD BT IN JP KR LK MN MV NP PK",
    "North America, NAMER, NORAM, Nordamerika": "US CA MX",
    "New England, Tri-State": "US",
    "Northern America": "US CA",
    "Central America": "BZ CR GT HN NI PA SV",
    "Caribbean": "AG AW BB BS CU CW DM DO GD HT JM KN KY LC PR TT VC VI",
    "South America": "@SA",
    "LATAM, Latin America, Latinoamérica, América Latina": "south-america central-america caribbean MX",
    "Americas, AMER, AMERS": "@NA @SA",
}


class Country(msgspec.Struct):
    name: str
    iso3: str
    continentcode: str
    population: int
    currencycode: str


@cache
def countries() -> dict[str, Country]:
    """Return the countries that exist today, by their two-letter ISO code."""
    found = msgspec.json.decode(city_table.countries_json(), type=dict[str, Country])
    dissolved = ("AN", "CS")
    return {code: country for code, country in found.items() if code not in dissolved}


@cache
def areas() -> dict[str, frozenset[str]]:
    """Return the member countries of each area, such as the EU or APAC, by the area's folded name."""
    found: dict[str, frozenset[str]] = {}
    for names, parts in _GROUPS.items():
        members: set[str] = set()
        for part in parts.split():
            if part.startswith("@"):
                members.update(code for code, country in countries().items() if country.continentcode == part[1:])
            else:
                members.update([part] if part.isupper() else found[fold(part)])
        found.update(dict.fromkeys(map(fold, names.split(",")), frozenset(members)))
    return found


@cache
def english_names() -> Mapping[str, str]:
    """Return the countries' codes by their folded English names and nicknames."""
    return saved("english_names", str, _english_names)


def _english_names() -> dict[str, str]:
    import pycountry

    names = {fold(name): country.alpha_2 for country in pycountry.countries for name in _iso_names(country)}
    names.update({fold(country.name): code for code, country in countries().items()})
    names.update({fold(name): code for code, nicknames in _NICKNAMES.items() for name in nicknames.split(",")})
    return names


@cache
def foreign_names() -> Mapping[str, str]:
    """Return the countries' codes by their folded names in other common languages."""
    return saved("foreign_names", str, lambda: names_in(_LANGUAGES))


def names_in(languages: Iterable[str]) -> dict[str, str]:
    """Return the countries' codes by their names in these languages, without the names that English shares."""
    import pycountry

    names = {}
    for language in languages:
        translate = gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language], fallback=True).gettext
        for country in pycountry.countries:
            names.update({fold(translate(name)): country.alpha_2 for name in _iso_names(country)})
    return {name: code for name, code in names.items() if name not in english_names()}


def _iso_names(country: Iterable[tuple[str, str]]) -> list[str]:
    fields = dict(country)
    return [fields[field] for field in ("name", "common_name", "official_name") if field in fields]


@cache
def three_letter_codes() -> dict[str, str]:
    """Return the two-letter code for each three-letter ISO code."""
    return {country.iso3: code for code, country in countries().items()}


@lru_cache(maxsize=4096)
def countries_in(name: str) -> frozenset[str]:
    """Return the countries that a code, a country's name or an area's name stands for, or an empty set."""
    key = fold(name).removeprefix("the ")
    code = key.replace(" ", "").upper()
    if code in countries():
        return frozenset([code])
    if key in areas() or code.lower() in areas():
        return areas().get(key) or areas()[code.lower()]
    found = english_names().get(key) or three_letter_codes().get(code) or foreign_names().get(key)
    return frozenset([found] if found else [])


def written_names() -> list[str]:
    """Return the English names of the countries and areas, as a sentence writes them."""
    others = (name.strip() for names in (*_NICKNAMES.values(), *_GROUPS) for name in names.split(","))
    return [*map(country_name, countries()), *others, "U.S", "U.K"]


def whole_countries(names: str) -> frozenset[str]:
    """Return the countries in a list of countries and areas, or none if it holds anything else.

    A code such as "CA" or "IT" counts as something else, since it is as often a state or a department.
    """
    if _is_plain_name(names) and (found := countries_in(names)):  # "Bosnia and Herzegovina"
        return found
    parts = [part for part in re.split(r"[,/&()]|\b(?:and|or|und|oder)\b", names) if fold(part)]
    each = [countries_in(part) if _is_plain_name(part) else frozenset() for part in parts]
    return frozenset().union(*each) if all(each) else frozenset()


def _is_plain_name(name: str) -> bool:
    key = fold(name).removeprefix("the ").replace(" ", "")
    return key in ("us", "usa", "uk", "eu", "eea", "uae") or (len(key) > 3 and key != "georgia")


def currency_of(code: str) -> str:
    """Return the code of a country's currency, or "" if `code` is not a country's."""
    country = countries().get(code)
    return country.currencycode if country else ""


def country_name(code: str) -> str:
    """Return a country's everyday English name, or the code itself if no country has it."""
    country = countries().get(code.upper())
    return country.name.strip().removeprefix("The ") if country else code
