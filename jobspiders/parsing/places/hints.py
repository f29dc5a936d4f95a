"""Find the countries that a description names while it speaks of hiring, in whatever words.

Such a mention does not prove that the job is open there, but it is enough not to rule the country out.
"""

from functools import cache, lru_cache

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from jobspiders.items import Fact
from jobspiders.parsing.places.clauses import NEGATION, THIS_JOB, clauses
from jobspiders.parsing.places.countries import countries_in, written_names
from jobspiders.parsing.places.qualifiers import EXCEPTION, excluded_countries
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_MAX_MENTIONS = 200
_NATIONALITIES = {
    "American": "US",
    "Australian": "AU",
    "Brazilian": "BR",
    "British": "GB",
    "Canadian": "CA",
    "Indian": "IN",
    "Irish": "IE",
    "Latin American": "LATAM",
    "Mexican": "MX",
    "North American": "North America",
}
_ABOUT_HIRING = lazy_compile(
    r"\b(?:candidates?|applica\w+|apply|hir(?:e|es|ing)|employ|resid\w+|remote(?:ly)?|locations?|preferred|welcome"
    r"|consider\w*|someone|anyone|eligible|^\W*where|work(?:ing)? (?:from|anywhere)|arbeiten|wohn\w+"
    r"|authori[sz]ed|(?:you|be) (?:\w+ ){0,2}(?:live|based|located)|living|can (?:\w+ )?(?:work|join)|open (?:to|in))\b"
)
# The last of these before a country, or the first after it, says whose country it is.
_OTHERS = (
    r"(?:customers?|clients?|users?|markets?|offices|headquarter\w*|hq|teams?|colleagues|partners?|investors|compan\w+"
    r"|start-?ups?|business\w*|operations|sales|revenue|growth|expan\w+|launch\w*|experience|knowledge|travel\w*|trips?"
    r"|retreats?|off-?sites?|laws?|regulat\w+|government|hours|time|overlap\w*|employees|accounts|strategy|responsible)"
)
_OTHERS_BEFORE = lazy_compile(rf"\b{_OTHERS}\b(?!.*\b(?:hir(?:e|ing)|candidates?|applicants?|remote(?:ly)?|you can)\b)")
_OTHERS_AFTER = lazy_compile(rf"(?:[- ]based)?(?: [\w/-]+)? {_OTHERS}\b")
_PEOPLE = lazy_compile(r"(?: (?:and|or) \w+)?[- ](?:candidates|applicants|residents|citizens|based)")
_OTHER_TOPIC = lazy_compile(
    r"\b(?:salary|rate|compensation|pay|benefits?|privacy|notice|rights|equal|sponsor\w*|a year)\b"
)


def hinted_countries(prose: Prose, known: frozenset[str]) -> Fact[frozenset[str]] | None:
    """Return the countries besides `known` in which the job may be open, with the first sentence that suggests one."""
    automaton, meanings = _names()
    spans = {
        prose.sentence_span(start)
        for index, start, end in automaton.find_matches_as_indexes(prose.text)[:_MAX_MENTIONS]
        if not meanings[index] <= known and not prose.text[end : end + 1].isalpha()
    }
    sentences = [prose.text[start:end].strip() for start, end in sorted(spans)]
    hints = {sentence: found for sentence in sentences if (found := _in_sentence(sentence) - known)}
    return Fact(frozenset().union(*hints.values()), next(iter(hints))) if hints else None


@lru_cache(maxsize=4096)
def _in_sentence(sentence: str) -> frozenset[str]:
    lower = sentence.lower()
    if not (_ABOUT_HIRING.search(lower) or THIS_JOB.search(lower)) or _OTHER_TOPIC.search(lower):
        return frozenset()
    automaton, meanings = _names()
    found: set[str] = set()
    for clause in clauses(sentence):
        for index, start, end in automaton.find_matches_as_indexes(clause):
            before, after = clause[:start].lower(), clause[end:].lower()
            if before[-1:].isalpha() or after[:1].isalpha() or before.endswith("new "):
                continue
            if clause[start:end] in _NATIONALITIES and not _PEOPLE.match(after):
                continue
            is_ruled_out = NEGATION.search(before) or EXCEPTION.search(before) or NEGATION.search(after, 0, 25)
            if not (is_ruled_out or _OTHERS_BEFORE.search(before) or _OTHERS_AFTER.match(after)):
                found |= meanings[index]
    return frozenset(found) - excluded_countries(sentence)


@cache
def _names() -> tuple[AhoCorasick, list[frozenset[str]]]:
    """Return a matcher for the names of countries and areas, and the countries that each name stands for."""
    names = {name: countries_in(name) for name in written_names() if name not in ("Georgia", "Jersey")}
    names |= {word: countries_in(name) for word, name in _NATIONALITIES.items()}
    names |= {name: countries_in(name) for name in ("Deutschland", "Österreich", "Schweiz")}
    automaton = AhoCorasick(names, matchkind=MatchKind.LeftmostLongest, implementation=Implementation.DFA)
    return automaton, list(names.values())
