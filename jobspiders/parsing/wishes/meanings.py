"""Tells whether words mean a skill or a field of work, where they could also name a town or be part of a title."""

from collections.abc import Iterable
from functools import cached_property

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupation_files import Occupation
from jobspiders.parsing.titles.occupations import Mention, Occupations
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.titles.words import is_job_noun
from jobspiders.parsing.wishes.text import fold
from jobspiders.patterns import lazy_compile

# People write these with a capital after "in", as they would a town. A few, such as Gaming and Law, are villages too.
_INDUSTRIES = word_set(
    """academia advertising aerospace agriculture architecture automotive aviation banking bau biotech cardiology
    childcare consulting defence defense design education energy entertainment film fintech gaming government health
    healthcare hospitality justice law logistics manufacturing medicine mining music nonprofit oil oncology paediatrics
    pediatrics pharma policy politics psychiatry publishing radiology science sport sports surgery sustainability
    tech technology telecoms timber tourism transport transportation travel wine"""
)
# The lexicon of skills leaves these out, because in a posting they more often mean something else.
_OTHER_TOOLS = word_set("ada apex crystal delphi eiffel elm pascal sage")
_COMPUTING = word_set("software data it")
_USES_TOOLS = _COMPUTING | word_set("product design engineering science media finance marketing")
_ROLE_AND_TOOL = lazy_compile(r"(?P<role>.+) (?:in|en|with|mit|avec|con|for|fur) (?P<tool>.+)")


class Meanings:
    """The meanings that words can have in one sentence. In doubt they are no town, which would filter most jobs."""

    def __init__(self, text: str, occupations: Occupations, skills: Lexicon) -> None:
        self._text, self._occupations, self._skills = text, occupations, skills

    def is_never_a_town(self, words: str) -> bool:
        """Return whether the words name an industry, an occupation or a skill, whatever else the sentence says."""
        if words.lower() in _INDUSTRIES or self._occupations.named(words):
            return True
        found = self._skills.find("", Prose(words))
        return any(words.lower() == found.evidence[skill].lower() for skill in found.extended)

    def has_title(self, words: str) -> bool:
        """Return whether a job title is among the words."""
        return bool(self._occupations.in_text(words)) or any(map(is_job_noun, words.lower().split()))

    def titles_in(self, text: str) -> list[Mention]:
        """Return the titles and fields in the text. In "developer in Java", the title ends before the tool."""
        return [self._without_tool(each, text) for each in self._occupations.in_text(text, fields=True)]

    def is_tool(self, words: str, *, is_small_town: bool) -> bool:
        """Return whether the role makes the words a tool: Rust is one for a developer, and a town for a waiter."""
        if not self._may_be_tool(words):
            return False
        if is_small_town:
            return not self._families or not self._families.isdisjoint(_USES_TOOLS)
        return not self._families.isdisjoint(_COMPUTING)

    def is_field(self, words: str) -> bool:
        """Return whether job titles use the words, as they do "power" and "trauma", and they are no tool."""
        return self._occupations.is_in_titles(words) and not self._may_be_tool(words)

    def may_be_work(self, words: str) -> bool:
        """Return whether the words could be a skill or a field in any sentence."""
        return self.is_never_a_town(words) or self._may_be_tool(words) or self.is_field(words)

    def languages(self) -> set[str]:
        """Return the languages other than English that a short sentence may be in, such as "médico en León"."""
        text = fold(self._text)
        by_titles = {
            language
            for title in self._occupations.in_text(self._text)
            for language in _languages_of(text[title.start : title.end], title.occupations)
        }
        possible = {"de"} if " in " in text else {"es", "fr"} if " en " in text else {"de", "es", "fr"}
        return by_titles & possible or (possible if " en " in text and " in " not in text else set())

    def _without_tool(self, title: Mention, text: str) -> Mention:
        """Shorten a title to a role that includes it. "Administrator" does not include "administrator in SQL"."""
        words = _ROLE_AND_TOOL.fullmatch(text, title.start, title.end)
        if not words or not self._may_be_tool(self._text[slice(*words.span("tool"))]):
            return title
        wider = {each for own in title.occupations for each in (own, *self._occupations.broader(own))}
        is_included = not wider.isdisjoint(self._occupations.of_title(words["role"]))
        return title._replace(end=words.end("role")) if is_included else title

    def _may_be_tool(self, words: str) -> bool:
        return words.lower() in _OTHER_TOOLS or self._skills.has_spelling(words)

    @cached_property
    def _families(self) -> set[str | None]:
        return {each.family for title in self._occupations.in_text(self._text) for each in title.occupations}


def _languages_of(title: str, occupations: Iterable[Occupation]) -> set[str]:
    """Return the languages that have this title, with any ending for gender or number. English excludes the others."""
    known = [
        (language, fold(name)) for each in occupations for language, names in each.titles.items() for name in names
    ]
    found = {language for language, name in known if len(name) > 3 and title.startswith(name[:-1])}
    return set() if "en" in found else found
