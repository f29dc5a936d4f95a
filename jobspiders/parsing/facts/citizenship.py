"""Read whether a job is open only to citizens, or only to citizens and permanent residents."""

import re
from typing import Literal

from jobspiders.parsing.facts.clauses import WordClasses, binds_the_applicant, clauses_about_the_job, gap
from jobspiders.parsing.facts.requirements import is_conditional, is_only_preferred, is_optional, is_waived
from jobspiders.parsing.sentences import Keywords, Sentence
from jobspiders.patterns import lazy_compile

KEYWORDS = Keywords(
    *("citizen", "nationalit", " nationals", " national.", " national or"),
    *("staats", "green card", "permanent resid", "s. person", "us person"),
    *("usc ", "usc/", "settled status", "indefinite leave"),
)
Status = Literal["citizen", "permanent_resident", "any"]

_CLASSES = WordClasses(
    {
        "OTHER": r"""(?:\w+[- ]class|corporate|good|global|senior|digital)\ citizen\w*|citizenship\ (?:and
            |&)\ immigration
            |citizens?\ of\ the\ (?:world|internet|planet)|citizen\ (?:develop|scien|data|engage|service)\w*
          |(?:foreign|dual)\ (?:citizen|national)\w*
            |green\ card\ (?:sponsor|process|filing|appl|support|assist)\w*|citizenship\ status""",
        "OUTSIDER": r"non-?(?:[\w.]+\ )?(?:citizen|national)s",
        "CITIZEN": r"""citizen(?:s|ship)?|nationals?|nationality|usc|staatsbürger\w*|staatsangehörig\w*|nationalité
            |citoyen\w*""",
        "RESIDENT": r"""permanent\ (?:u\.?s\.?\ )?residen\w+|green[ -]?cards?(?:\ holders?)?|u\.?s\.?\ persons?
            |refugees?
            |asyl\w+|settled\ status|indefinite\ leave|protected\ individuals?|pr|gc|lprs?|ilr""",
        "PERMIT": r"""visas?|permits?|authori[sz]ed|(?:work|employment)\ authori[sz]ation|authori[sz]ation\ to\ work
            |right\ to|residen(?:ts?|cy|ce)|blue\ card|ead|h-?1-?b|\w*erlaubnis|aufenthalt\w*|séjour|permis
          |eligible\ to\ work""",
        "EXCEPTION": r"(?:export\ )?licen[sc]e",
        "BARRED": r"ineligible|not\ (?:be\ )?(?:eligible|considered|accepted)|cannot\ (?:be|apply)|need\ not\ apply",
        "MUST": r"""must|needs?\ to|required\ to|have\ to|(?:mandat|requir|stipulat)es?\ that(?:\ \w+){1,5}(?=\ be\b)
            |(?:candidate|applicant)s?\ (?:will|shall)(?=\ (?:be|hold))|devez|müssen|musst|who\ may\ apply""",
        "BE": r"""(?:show|prove)(?:\ (?:that\ )?you\ are)?|be|being|are|is|hold|have|possess|qualify\ as|maintain
            |besitzt|besitzen|bist|être|posséder|avoir""",
        "ONLY": r"only|exclusively|nur|uniquement",
        "REQUIRES": r"""you(?:'ll|\ will)?\ need(?!\ to)|requires?|requiring|(?:limit|restrict
          |reserv)\w*\ (?:\w+\ ){0,2}(?:to|for)|(?:proof
            |evidence)\ of""",
        "REQUIRED": r"""required|requirements?|mandatory|mandated|essential|necessary|needed|a\ must|(?:pre)?condition
            |prerequisite|erforderlich|voraussetzung|vorausgesetzt|requise|exigée|obligatoire""",
        "OPEN": r"open\ to|available\ to|hire|consider\w*|accept\w*|employ|who",
        "NOT": r"not|never|\w+n't",
        "WITHOUT": r"without",
        "YOU": r"you(?!'ll)|du|sie",
        "OR": r"or|oder|ou|and/or",
        "PREPOSITION": r"(?<!defined\ )(?:to|with|for|in|on|about|by)|the(?=\ [a-z]{4,}\ (?:needed|required))",
    }
)
_STATUS = "(?:CITIZEN|RESIDENT) "
_ALTERNATIVES = gap(12, "COMMA", "OR", "CITIZEN", "RESIDENT")
_REQUIRED = lazy_compile(
    "|".join(
        (
            # "You must be a US citizen", and "Be a US citizen" in a list
            f"(?:MUST {gap(2)}|^(?:YOU (?:_ )?)?)BE {gap(7, 'BE', 'COMMA', 'COLON')}{_STATUS}",
            f"(?:REQUIRES |(?:REQUIRED|MUST) COLON ){gap(5, 'OPEN', 'BE')}{_STATUS}",
            # "open only to citizens", "we can only hire citizens"
            f"ONLY (?:PREPOSITION )?{gap(5, 'OPEN', 'BE')}{_STATUS}",
            f"{_STATUS}{_ALTERNATIVES}ONLY (?:PREPOSITION |$|COMMA |_ )",
            f"{_STATUS}{gap(9, 'COMMA', 'COLON', 'OR', 'CITIZEN', 'RESIDENT', 'BE', 'PERMIT')}REQUIRED",
            f"OUTSIDER {gap(2, 'BE')}BARRED",
            f"NOT {gap(2)}OPEN OUTSIDER",
            f"WITHOUT {gap(2)}{_STATUS}{gap(2, 'BE')}BARRED",
            f"MUST OPEN {gap(2)}{_STATUS}",
            # "If you are not a citizen, you are not eligible"
            f"BE NOT {gap(3)}{_STATUS}{gap(5, 'COMMA', 'OR', 'RESIDENT', 'YOU', 'BE')}BARRED",
        )
    )
)
# A line of a list that names nothing but the status
_LIST_ITEM = lazy_compile(
    r"""^\W*(?:an?\ )?(?:u\.?s\.?a?|united\ states|uk|british|canadian|australian|eu|deutsche)
        \ (?:citizen(?:ship)?|staatsbürgerschaft|person)(?:\W*$|\ (?:and|with|or)\b)""",
    re.X,
)
_EQUAL_OPPORTUNITY = lazy_compile(
    r"regard(?:less| to)|discriminat|irrespective|equal (?:employment )?opportun|religio|gender|\brace\b|unabhängig"
)


def required_status(sentence: Sentence, *, in_title: bool) -> Status | None:
    """Return the minimum status that the sentence asks of an applicant, or None if it sets no such condition."""
    if _EQUAL_OPPORTUNITY.search(sentence.lower):
        return None
    for clause in clauses_about_the_job(sentence.lower):
        classes = _CLASSES.of(clause)
        if not re.search(f"{_STATUS}|OUTSIDER", classes):
            continue
        if is_waived(clause) or re.search(f"NOT {gap(2)}REQUIRE", classes) or is_only_preferred(clause, "citizen"):
            return "any" if "CITIZEN" in classes else None
        is_list_item = _LIST_ITEM.match(clause)
        is_stated = is_list_item or _REQUIRED.search(classes) or (in_title and re.search(r"u\.?s\.? citizen", clause))
        if is_stated and binds_the_applicant(clause) and ("BARRED" in classes or not is_conditional(clause)):
            # The alternatives to an item of a list stand in the next item.
            alternatives = f"{sentence.lower} {sentence.following()}" if is_list_item else sentence.lower
            return "any" if is_optional(sentence) else _weakest_status(_CLASSES.of(alternatives))
    return None


def _weakest_status(classes: str) -> Status | None:
    """Return the weakest of the alternatives that a sentence accepts."""
    accepted = re.sub(f"(?:RESIDENT|PERMIT) {gap(3, 'BE', 'OR', 'PERMIT')}BARRED", "", classes)
    if re.search("OR .*EXCEPTION", accepted):
        return None
    if re.search(f"OR .*PERMIT|PERMIT {gap(8, 'PREPOSITION', 'COMMA')}OR .*{_STATUS}", accepted):
        return "any"
    return "permanent_resident" if "RESIDENT" in accepted else "citizen"
