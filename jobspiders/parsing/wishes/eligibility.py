"""Reads what a sentence says of visas, clearances, degrees, languages and agencies."""

from jobspiders.parsing.facts.languages import LANGUAGE_CODES, language_name
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import AND, OR, Sentence, fold, phrase

_VISA = r"(?:(?:work |skilled worker )?vis(?:a|um|ado)s?|h ?-?1 ?-?b|green card|work permit|blue card|blaue karte)"
_SPONSORSHIP = phrase(
    rf"""(?:(?:will |would )?(?:needs?|needing|requires?|requiring|with|offers?|offering|brauche|benotige|necesito) )?
    (?:an? |ein )?(?:(?:{_VISA} ?)?(?:sponsor(?:ship|ing|s|ed)?|parrainage|patrocinio)(?! (?:manager|sales|coord)\w*)
      (?: (?:for |of |de )?(?:an? |my |me)?{_VISA})?|{_VISA}(?: support| transfer| unterstutzung))
      (?: (?:is )?(?:needed|required))?
    |(?:needs?|needing|requires?|brauche|benotige|besoin d'un|necesito) (?:an? |ein |una? )?{_VISA}"""
)
_STATUS = phrase(
    r"""(?:(?:an?|have an?|with an?|with) )?(?:us|u\.s\.?|american|eu|uk|british|canadian|australian|german)
    [ ](?:citizen(?:ship)?|passport|national|work authori[sz]ation)(?: required)?
    |citizenship(?: required| requirements?)?"""
)
_CLEARANCE = phrase(r"(?:(?:active|security|secret|top secret|ts/sci) )*clearances?(?: required| needed)?")
_AGENCIES = phrase(
    r"""(?:(?:staffing|recruit(?:ing|ment)|temp|employment) )?agenc(?:y|ies)|staffing(?: firms?| companies)?|recruiters
    |headhunters?|third part(?:y|ies)|zeitarbeit\w*|leiharbeit|personal(?:vermittl|dienstleist|berat)\w+
    |arbeitnehmeruberlassung|(?:agences? d')?interim|cabinets? de recrutement|esn|etts?|agencias?"""
)
_DIRECT = phrase(r"(?:only )?direct (?:employers?|hires?)(?: only)?|(?:nur )?direktanstellung")
_DEGREES = {
    "phd": r"ph\.? ?d\.?|doctorate|promoviert\w*|doctorado|doctorat",
    "master": r"""master'?s(?: degree)?|master (?:degree|student\w*|of \w+)|m\.?sc\.?|mba|msn|m\.?eng|masterabschluss
        |(?<=mit )master|(?<=con )master|(?<=an )ms|bac ?\+ ?5""",
    "bachelor": r"""bachelor(?:'?s)?(?: degree|abschluss)?|b\.?sc\.?|bsn|b\.?eng|b\.?tech|(?<=a )b[sa]
        |undergrad(?:uate)?|licenciatura|bac ?\+ ?3""",
    "associate": r"associate'?s? degree|associate's",
    "none": r"(?:high school diploma|ged)(?: only)?",
}
_DEGREE_PATTERNS = {
    degree: phrase(rf"(?:{words})(?! (?:position|program\w*|candidate|researcher|studentship|admissions))")
    for degree, words in _DEGREES.items()
}
_ANY_DEGREE = phrase(r"(?:college |university )?degree(?: required| needed)?|studium|(?:hochschul)?abschluss|diplome")

_LANGUAGES = {fold(name): language_name(code) for name, code in LANGUAGE_CODES.items()}
_LANGUAGE = phrase("|".join(_LANGUAGES))
_LANGUAGE_LIST = phrase(
    rf"""(?P<before>(?:(?:only )?speaks?|speaking|fluent(?: in)?|native|bilingual(?: in)?|only|spreche|fließend|nur|auf
        |parle|bilingue|hablo|solo)(?: only| nur)? \(?)?
    (?P<names>(?:{"|".join(_LANGUAGES)})(?:(?:, ?| ?/ ?| | {AND} | {OR} )(?:{"|".join(_LANGUAGES)}))*)\)?
    (?P<after> ?(?:speaking|speaker|only|required|needed|language|sprachig\w*|kenntnisse|courant|nativo|[abc][12]
        |is (?:enough|fine)|reicht))?"""
)


def take_eligibility(sentence: Sentence, wishes: Wishes) -> None:
    """Read the need for a visa, and what the writer cannot or will not work under."""
    for match, stance in sentence.take(_SPONSORSHIP):
        if stance == "optional":
            wishes.own_words.append(sentence.text[slice(*match.span())])
        else:
            wishes.needs_sponsorship = stance == "wanted"
    wishes.exclude_citizenship = "unwanted" in [stance for _, stance in sentence.take(_STATUS)]
    wishes.exclude_clearance = sentence.take_if(_CLEARANCE, "unwanted")
    wishes.exclude_agencies = sentence.take_if(_AGENCIES, "unwanted")
    wishes.exclude_agencies |= "wanted" in [stance for _, stance in sentence.take(_DIRECT)]


def take_degree(sentence: Sentence, wishes: Wishes) -> None:
    """Read the highest degree that the writer has or studies for. "No PhD" does not say which one they have."""
    for degree, pattern in _DEGREE_PATTERNS.items():
        if sentence.take_if(pattern, "wanted"):
            wishes.degree = wishes.degree or degree
    for match in _ANY_DEGREE.finditer(sentence.rest):
        if sentence.stance(*match.span()) == "unwanted" and not sentence.rest.startswith(" in ", match.end()):
            sentence.take_span(*match.span())
            wishes.degree = wishes.degree or "none"


def take_languages(sentence: Sentence, wishes: Wishes) -> None:
    """Read the languages that the writer can work in. That of the sentence is always one of them."""
    spoken, unspoken = list[str](), list[str]()
    for match in _LANGUAGE_LIST.finditer(sentence.rest):
        stance = sentence.stance(*match.span())
        ends_clause = sentence.rest[match.end() :].lstrip()[:1] in ("", ",", ";", ".")
        # Without a cue, the language may be the work: "German teacher", "professeur d'anglais".
        is_alone = ends_clause and (
            stance == "unwanted" or sentence.follows(r"(?<=,)|with|mit|avec|con", match.start())
        )
        if match["before"] or match["after"] or is_alone:
            sentence.take_span(*match.span())
            names = [_LANGUAGES[name] for name in _LANGUAGE.findall(match["names"])]
            (unspoken if stance == "unwanted" else spoken).extend(names)
    if spoken or unspoken:
        known = dict.fromkeys([*spoken, language_name(wishes.language)])
        wishes.languages = [name for name in known if name not in unspoken]
