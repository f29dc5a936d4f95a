"""The EU's codes for regions (NUTS), by which EURES searches and states a job's place."""

from jobspiders.rules.searches import Area

# For the countries with the most jobs: each region's ISO 3166-2 code and name. A name that would be read as a
# town, and so put the whole region there, is left out.
REGIONS: dict[str, tuple[str, str | None]] = {
    "AT11": ("AT-1", "Burgenland"),
    "AT12": ("AT-3", "Niederösterreich"),
    "AT13": ("AT-9", "Wien"),
    "AT21": ("AT-2", "Kärnten"),
    "AT22": ("AT-6", "Steiermark"),
    "AT31": ("AT-4", "Oberösterreich"),
    "AT32": ("AT-5", None),
    "AT33": ("AT-7", "Tirol"),
    "AT34": ("AT-8", "Vorarlberg"),
    "BE1": ("BE-BRU", "Brussels"),
    "BE2": ("BE-VLG", None),
    "BE3": ("BE-WAL", None),
    "ES11": ("ES-GA", "Galicia"),
    "ES12": ("ES-AS", "Asturias"),
    "ES13": ("ES-CB", "Cantabria"),
    "ES21": ("ES-PV", "País Vasco"),
    "ES22": ("ES-NC", "Navarra"),
    "ES23": ("ES-RI", "La Rioja"),
    "ES24": ("ES-AR", "Aragón"),
    "ES30": ("ES-MD", "Comunidad de Madrid"),
    "ES41": ("ES-CL", "Castilla y León"),
    "ES42": ("ES-CM", "Castilla-La Mancha"),
    "ES43": ("ES-EX", "Extremadura"),
    "ES51": ("ES-CT", "Catalonia"),
    "ES52": ("ES-VC", None),
    "ES53": ("ES-IB", "Illes Balears"),
    "ES61": ("ES-AN", "Andalucía"),
    "ES62": ("ES-MC", None),
    "ES70": ("ES-CN", "Canarias"),
    "FR1": ("FR-IDF", "Île-de-France"),
    "FRB": ("FR-CVL", "Centre-Val de Loire"),
    "FRC": ("FR-BFC", "Bourgogne-Franche-Comté"),
    "FRD": ("FR-NOR", "Normandie"),
    "FRE": ("FR-HDF", "Hauts-de-France"),
    "FRF": ("FR-GES", "Grand Est"),
    "FRG": ("FR-PDL", "Pays de la Loire"),
    "FRH": ("FR-BRE", "Bretagne"),
    "FRI": ("FR-NAQ", "Nouvelle-Aquitaine"),
    "FRJ": ("FR-OCC", "Occitanie"),
    "FRK": ("FR-ARA", "Auvergne-Rhône-Alpes"),
    "FRL": ("FR-PAC", "Provence-Alpes-Côte d'Azur"),
    "FRM": ("FR-20R", "Corse"),
    "NL11": ("NL-GR", None),
    "NL12": ("NL-FR", None),
    "NL13": ("NL-DR", "Drenthe"),
    "NL21": ("NL-OV", "Overijssel"),
    "NL22": ("NL-GE", "Gelderland"),
    "NL23": ("NL-FL", "Flevoland"),
    "NL31": ("NL-UT", "Provincie Utrecht"),
    "NL32": ("NL-NH", "Noord-Holland"),
    "NL33": ("NL-ZH", "Zuid-Holland"),
    "NL34": ("NL-ZE", "Zeeland"),
    "NL35": ("NL-UT", "Provincie Utrecht"),  # NL31 and NL33 were renumbered in 2024
    "NL36": ("NL-ZH", "Zuid-Holland"),
    "NL41": ("NL-NB", "Noord-Brabant"),
    "NL42": ("NL-LI", "Limburg"),
}
# A code's first three characters name a larger region, which stays the same when its parts are renumbered.
_LARGER_REGIONS = {state: code[:3] for code, (state, _) in REGIONS.items()}


def location_codes(area: Area) -> list[str]:
    """Return the codes of the regions that cover the area or, if one is not known, that of its country."""
    if area.states and all(state in _LARGER_REGIONS for state in area.states):
        return sorted({_LARGER_REGIONS[state].lower() for state in area.states})
    return ["el" if area.country == "GR" else area.country.lower()]


def region_name(code: str | None) -> str | None:
    """Return the name of the region that contains the one with this code, or None if it is not known."""
    region = code and (REGIONS.get(code[:4].upper()) or REGIONS.get(code[:3].upper()))
    return region[1] if region else None


def country_code(code: str) -> str:
    """Return the ISO code for the EU's code of a country."""
    return "GR" if code.upper() == "EL" else code.upper()
