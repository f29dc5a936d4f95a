"""Translate between the names of states and provinces, their ISO 3166-2 codes, and GeoNames' codes for them."""

from functools import cache

from jobspiders.parsing.places.saved_indexes import saved

_Subdivision = tuple[str, str, str | None]  # its name, its code and its parent's code

# GeoNames uses ISO's codes in these countries.
_SAME_CODES = ("US", "GB", "CH", "BE", "IE")
# Elsewhere it has numbers of its own. The towns of a country that is in neither list have no known state.
_NUMBERED = {
    "AT": "01=1 02=2 03=3 04=4 05=5 06=6 07=7 08=8 09=9",
    "AU": "01=ACT 02=NSW 03=NT 04=QLD 05=SA 06=TAS 07=VIC 08=WA",
    "CA": "01=AB 02=BC 03=MB 04=NB 05=NL 07=NS 08=ON 09=PE 10=QC 11=SK 12=YT 13=NT 14=NU",
    "DE": "01=BW 02=BY 03=HB 04=HH 05=HE 06=NI 07=NW 08=RP 09=SL 10=SH 11=BB 12=MV 13=SN 14=ST 15=TH 16=BE",
    "ES": "07=IB 27=RI 29=MD 31=MC 32=NC 34=AS 39=CB 51=AN 52=AR 53=CN 54=CM 55=CL 56=CT 57=EX 58=GA 59=PV 60=VC",
    "FR": "11=IDF 24=CVL 27=BFC 28=NOR 32=HDF 44=GES 52=PDL 53=BRE 75=NAQ 76=OCC 84=ARA 93=PAC 94=20R",
    "NL": "01=DR 02=FR 03=GE 04=GR 05=LI 06=NB 07=NH 09=UT 10=ZE 11=ZH 15=OV 16=FL",
}
_ISO_CODES = {
    (country, number): code
    for country, pairs in _NUMBERED.items()
    for number, code in (pair.split("=") for pair in pairs.split())
}


@cache
def iso_state(country: str, geonames_code: str) -> str:
    """Return a code such as "CA-ON" for GeoNames' code of a state, or "" if it is not known."""
    code = geonames_code if country in _SAME_CODES else _ISO_CODES.get((country, geonames_code))
    return f"{country}-{code}" if code else ""


def state_code(country: str | None, region: str | None) -> str:
    """Return the code of the state that is or contains a region, or "" if its towns are not known."""
    return _regions(country).get(region, "") if country and region else ""


def is_whole_state(country: str | None, region: str | None) -> bool:
    """Return whether a region is a state or province whose towns are known, and not a county within one."""
    return bool(code := state_code(country, region)) and state_label(code) == region


@cache
def state_label(code: str) -> str:
    """Return the name of a state from a code such as "US-TX"."""
    return next((name for name, each, _ in _subdivisions(code[:2]) if each == code), code)


@cache
def _regions(country: str) -> dict[str, str]:
    if country not in _SAME_CODES and country not in _NUMBERED:
        return {}
    # A state comes last, so that it replaces a province of the same name.
    regions = sorted(_subdivisions(country), key=lambda region: not region[2])
    codes = {name: parent or code for name, code, parent in regions}
    known = {f"{country}-{code}" for (each, _), code in _ISO_CODES.items() if each == country}
    return {name: code for name, code in codes.items() if not known or code in known}


@cache
def _subdivisions(country: str) -> list[_Subdivision]:
    return saved("subdivisions", list[_Subdivision], _subdivisions_by_country).get(country, [])


def _subdivisions_by_country() -> dict[str, list[_Subdivision]]:
    import pycountry  # slow to load

    found: dict[str, list[_Subdivision]] = {}
    for each in pycountry.subdivisions:
        found.setdefault(each.country_code, []).append((each.name.partition(" [")[0], each.code, each.parent_code))
    return found


def states_of(country: str) -> dict[str, str]:
    """Return the codes of a country's states by their names."""
    return {name: code for name, code, parent in _subdivisions(country) if not parent}
