"""Read whether a posting comes from a recruitment or staffing agency, and not from the employer."""

import re
from functools import lru_cache

from jobspiders.items import Fact
from jobspiders.parsing.facts.clauses import NEGATION
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_NAME = lazy_compile(
    r"""\b(?:staffing|recruitment|recruiters|headhunt\w*|executive\ search|personnel\ services|zeitarbeit\w*|intérim
          |personal(?:dienst|vermittl|berat|service|leasing|management)\w*|uitzend\w+)\b
      |^(?:adecco|randstad|manpower(?:group)?|robert\ (?:half|walters)|michael\ page|page\ personnel|kelly\ services
          |aerotek|teksystems|insight\ global|kforce|cybercoders|jobot|ferchau|amadeus\ fire|dis\ ag|aya\ healthcare
          |amn\ healthcare|hays(?=$|\ (?:ag|plc|specialist)))\b""",
    re.X,
)
_KEYWORDS = Keywords(
    *("our client", "my client", "a client", "behalf of"),
    *("staffing ", "recruitment ", "recruiting firm", "search firm"),
    *("unseren kunden", "unser kunde", "unseres kunden", "mandant", "überlassung", "vermittlung", "notre client"),
)
_STATEMENT = lazy_compile(
    r"""(?:^\W*(?:about\ )?|,\ )(?:our|my)\ client(?:\W*$|,\ an?\ |\ (?:is|are|has|seeks|offers|operates|builds)\b)
      |\b(?:hiring|recruiting|searching|looking|seeking|role\ is|position\ is|posted)\ (?:[\w-]+\ ){0,6}?
        (?:for|on\ behalf\ of|with)\ (?:(?:our|my|a)\ client(?![\w'-]|\ (?:[a-z]+\ )?(?:success|service|team|partner
            |relation|facing|account|solution|support|engage|experience|manage|operation|base|focus))
          |one\ of\ our\ clients|a\ partner\ company)
      |^\W*on\ behalf\ of\ (?:our|a)\ client\b
      |\b(?:we\ are|we're|is)\ an?\ (?:[\w-]+,?\ ){0,4}(?:staffing|recruitment|recruiting|executive\ search)
        \ (?:agency|firm|consultancy)
      |acting\ as\ an\ employment\ (?:agency|business)
      |^\W*(?:für|im\ auftrag)\ (?:einen\ )?unsere[nsr]\ (?:\w+\ )?(?:kunden|mandanten)\b.*\bsuchen
      |\bsuchen\ wir\ (?:\w+\ ){0,3}(?:für\ unseren|im\ auftrag\ unseres)\ (?:kunden|mandanten)
      |^\W*unser\ (?:kunde|mandant)(?:\ ist|,\ ein)
      |\b(?:im\ rahmen\ (?:der|einer)|in)\ (?:arbeitnehmerüberlassung|(?:direkt|personal)vermittlung)
      |\b(?:recherch|recrut)\w+\ pour\ (?:notre|son)\ client|^\W*notre\ client(?:\ est|,)""",
    re.X,
)
_NOT_THIS_JOB = lazy_compile(rf"{NEGATION}|experience|erfahrung|unsolicited")


def agency(company: str | None, prose: Prose) -> Fact[bool] | None:
    """Return the evidence that an agency advertises the job for a client, or None."""
    if company and _NAME.search(company.lower()):
        return Fact(True, company)
    return next((Fact(True, each.text) for each in _KEYWORDS.sentences(prose) if _names_a_client(each.lower)), None)


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _names_a_client(sentence: str) -> bool:
    statement = _STATEMENT.search(sentence)
    return statement is not None and not _NOT_THIS_JOB.search(sentence, 0, statement.end())
