"""Tells whether words that could name a town mean a skill or a field of work instead."""

from functools import cached_property

from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.vocabulary import word_set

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

    def _may_be_tool(self, words: str) -> bool:
        return words.lower() in _OTHER_TOOLS or self._skills.has_spelling(words)

    @cached_property
    def _families(self) -> set[str | None]:
        return {each.family for title in self._occupations.in_text(self._text) for each in title.occupations}
