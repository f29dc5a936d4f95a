"""The queries for what the work is. A role must be the title's, while a skill or any other word may be in the text."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from tantivy import Query

from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.terms import RANK_NOUNS
from jobspiders.parsing.titles.words import relatives, stem
from jobspiders.rules.role import Role, role_named
from jobspiders.search.clauses import Clauses, all_of, any_of, best_of, preferring, scored, without
from jobspiders.search.documents import SCHEMA
from jobspiders.search.tags import NAMES_ROLE, company_tag, skill_tag
from jobspiders.search.words import split

# Given some words, returns the keys of the titles with a similar meaning, each with its similarity.
SimilarTitles = Callable[[str], Sequence[tuple[int, float]]]

_MIN_SAME_MEANING = 0.85  # the model's similarity from which a title fits a role that the lexicon does not know
_MAX_ROLE_WORDS = 8
_DIRECTORS = ("director", "head", "vp", "president", "chief")
_MANAGERS = ("manager", "management", "lead", "leader", "owner", "supervisor")
# The names of families of occupations that differ from the lexicon's own.
_FAMILIES = dict.fromkeys(("healthcare", "health-care", "medical"), ("health",)) | {
    "hr": ("human-resources",),
    "engineering": ("engineering", "software"),
    "tech": ("software", "data", "it"),
}
_LINKING_WORDS = ("in", "of", "for", "and", "&")
_MAX_MENTIONS_PER_JOB = 4  # a name that other employers' texts use more often than this is an ordinary word


class Work(NamedTuple):
    """The postings that are this work, and a wider set that also holds those that only mention it or are related."""

    fitting: Query
    wider: Query | None = None


class WorkQueries:
    """Makes the queries for roles, skills and employers' names."""

    def __init__(
        self, clauses: Clauses, occupations: Occupations, skills: Iterable[str], similar_titles: SimilarTitles
    ) -> None:
        self._tools = {words.lower() for words in skills if not occupations.named(words)}
        self._clauses, self._occupations, self._similar_titles = clauses, occupations, similar_titles

    def find(self, text: str, *, unfinished: bool = False) -> Work:
        """Return the queries for some words that stand where a role would."""
        clauses, role = self._clauses, role_named(text, self._occupations)
        if not role.occupations and " " in text and self._occupations.named(f"{text}er"):  # "social work"
            role = role_named(f"{text}er", self._occupations)
        anywhere = clauses.words(text, unfinished=unfinished)
        if self.is_company(text):
            return Work(preferring(clauses.tagged(company_tag(text)), anywhere), anywhere)
        name = "-".join(split(text))
        family = _in_families(_FAMILIES.get(name, [name]), self._occupations)
        if family and (name in _FAMILIES or not role.occupations):
            return Work(preferring(clauses.tagged(*family), clauses.words(text, ["title"])), anywhere)
        if not role.stems or not (role.title.terms.heads or (role.occupations and not self.is_tool(text))):
            similar = [] if self.is_skill(text) else self._similar_titles(text)
            wider = _titles_from(similar, 0) if similar else None
            return Work(any_of([anywhere, _titles_from(similar, _MIN_SAME_MEANING)]), wider)
        fitting = self._titles(role) if self._is_whole(role) else self._narrower_titles(role)
        if role.is_part_of_occupation:
            fitting = best_of([all_of([self._titles(role), fitting]), self._in_field(role)])
        is_unknown = not self._occupations.named(role.text) and not any(map(self.is_tool, text.split()))
        similar = self._similar_titles(text) if is_unknown else []
        fitting = best_of([fitting, _titles_from(similar, _MIN_SAME_MEANING)])
        if ranks := _ranks_of(role):
            fitting = all_of([fitting, clauses.tagged(*(f"stem:{stem(rank)}" for rank in ranks))])
        in_title = [*clauses.each_word(text, ["title"]), clauses.exactly(text, ["title"])]
        related = clauses.tagged(*family, *(f"role:{each.id}" for each in role.overlapping | role.same))
        return Work(preferring(fitting, *in_title), any_of([anywhere, scored(related, 1), _titles_from(similar, 0)]))

    def titled(self, text: str) -> Query:
        """Return the query for the postings whose title is this role, or has its words."""
        role, words = role_named(text, self._occupations), self._clauses.words(text, ["title"])
        return any_of([words, self._titles(role)]) if role.occupations and self._is_whole(role) else words

    def is_skill(self, text: str) -> bool:
        return self._clauses.count("tags", skill_tag(text)) > 0

    def is_tool(self, text: str) -> bool:
        """Return whether the words are a skill that few titles have, such as "Python", and not a field of work."""
        in_titles = min((self._clauses.count("title", word) for word in split(text)), default=0)
        return text.lower() in self._tools or self._clauses.count("tags", skill_tag(text)) > 5 * in_titles

    def is_company(self, text: str) -> bool:
        """Return whether the words are an employer's name, and seldom mean anything else."""
        jobs = self._clauses.count("tags", company_tag(text))
        if not jobs or self.is_skill(text) or self._occupations.named(text):
            return False
        words = split(text)
        return len(words) != 1 or self._clauses.count("text", words[0]) <= _MAX_MENTIONS_PER_JOB * jobs

    def _is_whole(self, role: Role) -> bool:
        """Return whether the role is all of an occupation. "Java developer" is a title of one, but asks for Java."""
        if _letters(role) or not role.occupations or role.is_part_of_occupation:
            return False
        read, own = self._occupations.terms.read, set(role.occupations)
        in_names = {term for each in own for term in read(each.name).stems}
        # Each word of "software developer" and "legal counsel" says no more than the occupation does.
        others = [word for word in role.title.terms.words if not in_names.issuperset(read(word).stems)]
        if all(not own.isdisjoint(self._occupations.named(word)) and not self.is_tool(word) for word in others):
            return True
        return role.is_whole_occupation and not any(map(self.is_tool, role.text.split()))

    def _titles(self, role: Role) -> Query:
        """Return the query for the titles that name the role's occupation, or certainly imply it."""
        tagged, terms = self._clauses.tagged, role.title.terms
        options = [scored(tagged(*(f"role:{each.id}" for each in role.same)), 1)]
        has_noun = tagged(*(f"noun:{noun}" for noun in role.nouns | (set() if terms.heads else RANK_NOUNS)))
        is_near = any_of([tagged(*(f"role:{each.id}" for each in role.broader)), without(has_noun, tagged(NAMES_ROLE))])
        options.append(scored(all_of([tagged(*(f"implied:{each.id}" for each in role.same)), is_near]), 0.5))
        if role.overlapping and terms.heads and (field := role.stems - role.nouns):
            # Close work in the very same field, as a machine learning scientist does for an "ML engineer".
            is_close = tagged(*(f"role:{each.id}" for each in role.overlapping))
            options.append(scored(all_of([is_close, *(tagged(f"stem:{term}") for term in field)]), 0.3))
        named_otherwise = tagged(NAMES_ROLE)
        if not terms.heads:  # a field, such as "finance", is in the titles of many occupations of its family
            kin = _in_families({each.family for each in role.occupations}, self._occupations)
            named_otherwise = without(named_otherwise, tagged(*kin))
        options.append(without(self._with_terms(role), named_otherwise))
        return best_of(options)

    def _with_terms(self, role: Role) -> Query:
        """Return the query for the titles that have all of the role's terms, with its noun as theirs."""
        terms = role.title.terms
        nouns = {terms.stems[head] for head in terms.heads[-1:]} - RANK_NOUNS
        tags = [f"{'noun' if term in nouns else 'stem'}:{term}" for term in role.stems]
        return all_of(
            [*map(self._clauses.tagged, tags), *(self._clauses.exactly(w, ["title"]) for w in _letters(role))]
        )

    def _narrower_titles(self, role: Role) -> Query:
        """Return the query for a role such as "ICU nurse" or "Python developer": a wider one, with more words."""
        typed = role.title.terms.words if role.title.terms.is_translated else role.text.split()
        words = [word for word in typed[:_MAX_ROLE_WORDS] if word.lower() not in _LINKING_WORDS]
        options = [scored(self._with_terms(role), 1)]
        spans = (
            (start, start + size) for size in range(len(words) - 1, 0, -1) for start in range(len(words) - size + 1)
        )
        for start, end in spans:
            core = role_named(" ".join(words[start:end]), self._occupations)
            is_whole = bool(core.occupations) and self._is_whole(core)
            if core.title.terms.heads and (is_whole or end - start == 1):
                wider = self._titles(core) if is_whole else self._with_terms(core)
                others = filter(None, (" ".join(words[:start]), " ".join(words[end:])))
                options.append(all_of([wider, *map(self._detail, others)]))
                break
        return best_of(options)

    def _in_field(self, role: Role) -> Query:
        """Return the query for the titles that name a role by its field, as in "Physician, Cardiology"."""
        occupations = (f"role:{each.id}" for each in role.same | role.broader)
        fields = (f"stem:{stem(field)}" for field in relatives(role.text.lower()))
        return all_of([self._clauses.tagged(*occupations), self._clauses.tagged(*fields)])

    def _detail(self, text: str) -> Query:
        """Return the query for the words beside a role. Only a tool may be in the description."""
        if self.is_tool(text):
            return self._clauses.words(text, ["title", "topics"])
        if len(words := text.split()) > 1 and any(map(self.is_tool, words)):
            return all_of(list(map(self._detail, words)))
        return self._clauses.words(text, ["title", "company"] if self.is_company(text) else ["title"])


def _titles_from(similar: Sequence[tuple[int, float]], minimum: float) -> Query:
    keys = [key for key, similarity in similar if similarity >= minimum]
    return scored(Query.term_set_query(SCHEMA, "title_key", keys), 0.3) if keys else Query.empty_query()


def _in_families(families: Collection[str], occupations: Occupations) -> list[str]:
    return [f"role:{each.id}" for each in occupations.by_id.values() if each.family in families]


def _ranks_of(role: Role) -> Sequence[str]:
    """Return the nouns of which a title needs one. A "marketing manager" is not just anyone in marketing."""
    terms = role.title.terms
    noun = terms.words[terms.heads[0]] if terms.heads else ""
    return _DIRECTORS if noun in _DIRECTORS else (*_DIRECTORS, *_MANAGERS) if noun == "manager" else ()


def _letters(role: Role) -> list[str]:
    """Return the single letters, which a role's terms leave out, as in "C developer"."""
    return [word for word in role.text.lower().split() if len(word) == 1 and word.isascii() and word.isalpha()]
