"""Reads a query with the profile's sentence reader, and turns it into conditions on the index."""

import re
from collections.abc import Iterator

from tantivy import Query as IndexQuery

from jobspiders.items import Pay
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.places import countries_in
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.words import is_job_noun
from jobspiders.parsing.wishes.reader import MAX_SENTENCE_CHARS, read_sentence
from jobspiders.parsing.wishes.text import Sentence
from jobspiders.patterns import lazy_compile
from jobspiders.search.clauses import Clauses, all_of, any_of, best_of, preferring, without
from jobspiders.search.conditions import Condition, age_condition, conditions_of, pay_condition, with_currency
from jobspiders.search.documents import LISTED
from jobspiders.search.fields import at_company, field_conditions, read_places
from jobspiders.search.places import Area
from jobspiders.search.query import Query
from jobspiders.search.syntax import read_syntax
from jobspiders.search.tags import company_tag
from jobspiders.search.words import split
from jobspiders.search.work import SimilarTitles, WorkQueries

WORK = "work"
_ANY_JOB = lazy_compile(r"\b(?:jobs?|roles?|positions?|openings?|vacanc\w+|work|anything)\b", re.I)
_MAX_NAME_WORDS = 4


class ParsedQuery:
    """How one query was understood: its conditions, the words that only rank, and what could not be used."""

    def __init__(
        self, query: Query, clauses: Clauses, occupations: Occupations, skills: Lexicon, similar_titles: SimilarTitles
    ) -> None:
        self._query, self._clauses = query, clauses
        self._work = WorkQueries(
            clauses, occupations, skills.find("", Prose(query.text)).evidence.values(), similar_titles
        )
        self.syntax = read_syntax(query.text)
        self._sentence, self._employers = self._without_employers(self._completed(self.syntax.sentence))
        self.wishes = read_sentence(self._sentence[:MAX_SENTENCE_CHARS], occupations, skills)
        self.not_understood = [*self.wishes.not_understood, *self.wishes.doubts]
        self.pay = self._pay()
        self.wider: IndexQuery | None = None  # also holds the postings that only mention the role
        self._preferred: list[IndexQuery] = []
        found = [*self._text_conditions(), *field_conditions(query, clauses)]
        self.conditions = [each for each in found if each.is_field or each.key not in query.drop]
        if query.place and not countries_in(query.place):  # only a country can be a facet's value
            self.conditions = [each for each in self.conditions if each.is_field or each.key != "place"]

    @property
    def has_words(self) -> bool:
        """Whether there is anything to rank by."""
        return bool(self._preferred) or any(each.key.startswith((WORK, "words")) for each in self.conditions)

    def phrases(self) -> list[str]:
        """Return short phrases that tell the user how the query was interpreted."""
        return list(dict.fromkeys(filter(None, (each.words for each in self.conditions))))

    def query(self, *, leaving_out: Condition | None = None, mentions: bool = False) -> IndexQuery:
        """Return the query for the results or, with `mentions`, for the postings that are offered apart."""
        kept = [each for each in self.conditions if each is not leaving_out]
        if mentions:
            kept = [each._replace(is_negated=True) if each.key == WORK else each for each in kept]
            kept.append(Condition(WORK, "", self.wider or IndexQuery.empty_query()))
        needed = [each.query for each in kept if not each.is_negated] or [self._clauses.tagged(LISTED)]
        return preferring(without(all_of(needed), *(each.query for each in kept if each.is_negated)), *self._preferred)

    def let_fields_override(self) -> bool:
        """Drop the conditions of the text that a field sets too. Return whether there were any."""
        stated, before = {each.key for each in self.conditions if each.is_field}, len(self.conditions)
        self.conditions = [each for each in self.conditions if each.is_field or each.key not in stated]
        return len(self.conditions) < before

    def _text_conditions(self) -> Iterator[Condition]:
        clauses, wishes = self._clauses, self.wishes
        others = [*conditions_of(wishes, clauses, self._sentence), *self._refusals()]
        if self.pay:
            others.append(pay_condition(self.pay, clauses)._replace(is_field=bool(self._query.min_pay)))
        if days := self._query.days or wishes.max_age_days:
            others.append(age_condition(days)._replace(is_field=bool(self._query.days)))
        roles, details = list(wishes.roles), list(dict.fromkeys([*wishes.own_words, *self._skills_apart()]))
        is_unread = not (roles or details or others or wishes.companies or self._employers or self.not_understood)
        if is_unread and split(self._sentence) and not _ANY_JOB.search(self._sentence):
            roles = [self._sentence]  # it may be a name that the reader takes for a filler, such as "Next"
        if self._query.text.strip() and not split(self._query.text):
            yield Condition(WORK, "", IndexQuery.empty_query())
        if roles or self.syntax.alternatives:
            yield self._role_condition(roles)
        for number, choices in enumerate(self.syntax.quoted):
            words = " or ".join(f"“{each}”" for each in choices)
            yield Condition(f"words-q{number}", words, best_of(list(map(clauses.exactly, choices))))
        named = [each for each in details if self._is_employer(each)]
        yield from self._details([each for each in details if each not in named], has_role=bool(roles))
        if names := [*wishes.companies, *named, *(name for name, is_wanted in self._employers if is_wanted)]:
            yield Condition("company", f"at {' or '.join(names)}", any_of([at_company(clauses, n) for n in names]))
        yield from others

    def _role_condition(self, roles: list[str]) -> Condition:
        found = [self._work.find(role, unfinished=self._query.text.endswith(role)) for role in roles]
        wider = [each.wider for each in found if each.wider]
        self.wider = any_of(wider) if wider and WORK not in self._query.drop else None
        options = [*(each.fitting for each in found), *map(self._clauses.exactly, self.syntax.alternatives)]
        words = " or ".join([*roles, *(f"“{each}”" for each in self.syntax.alternatives)])
        return Condition(WORK, words, best_of(options))

    def _details(self, details: list[str], *, has_role: bool) -> Iterator[Condition]:
        """Yield conditions for skills and fields of work. Beside a role, any other words only rank."""
        choices: list[list[str]] = []
        for words in details:
            if choices and self._typed(rf"{re.escape(choices[-1][-1])}(?:,? or | ?/ ?){re.escape(words)}"):
                choices[-1].append(words)
            else:
                choices.append([words])
        for number, choice in enumerate(choices):
            query = best_of([self._clauses.words(each, unfinished=self._query.text.endswith(each)) for each in choice])
            first = re.escape(choice[0])
            is_known = any(each in self.wishes.skills or self._work.is_skill(each) for each in choice)
            is_field = self._typed(rf"\bin {first}") and any(self._clauses.count("text", w) for w in split(choice[0]))
            is_optional = self._typed(rf"\b(?:ideally|preferably|maybe|prefer)\b[^,;]*{first}")
            if not has_role or ((is_known or is_field) and not is_optional):
                yield Condition(f"words-{number}", f"with {' or '.join(choice)}", query)
            else:
                self._preferred.append(query)
                self.not_understood.append(f'"{" or ".join(choice)}": postings with these words only rank higher')

    def _refusals(self) -> Iterator[Condition]:
        clauses, wishes = self._clauses, self.wishes
        found = [
            (f"without {words}", clauses.words(words) if " " not in words else clauses.exactly(words))
            for words in self.syntax.excluded
        ]
        found += [(f"not {role}", self._work.titled(role)) for role in wishes.exclude_roles]
        names = [*wishes.exclude_companies, *(name for name, is_wanted in self._employers if not is_wanted)]
        for words in wishes.avoided_words:
            if self._work.is_company(words):
                names.append(words)
            elif self._work.is_tool(words):
                found.append((f"without {words}", clauses.words(words, ["title", "topics"])))
            elif not any(note.startswith(f'"{words}"') for note in wishes.not_understood):
                # A description that says "no night shifts" has the words too.
                found.append((f"without {words} in the title", self._work.titled(words)))
        self.not_understood = [note.replace("it ranks lower", "it is ignored") for note in self.not_understood]
        found += [(f"not at {name}", at_company(clauses, name)) for name in names]
        return (Condition(f"not-{at}", words, query, is_negated=True) for at, (words, query) in enumerate(found))

    def _skills_apart(self) -> list[str]:
        """Return the skills that the sentence names outside its roles, in its own words where they are the same."""
        roles = " ".join(self.wishes.roles).lower()
        found = [words for words in self.wishes.skill_words if words.lower() not in roles]
        return [words for words in found if not any(words in each for each in self.wishes.own_words)]

    def _pay(self) -> Pay | None:
        query = self._query
        areas: list[Area] = [*self.wishes.near, *self.wishes.countries]
        if query.min_pay:
            return with_currency(
                Pay(query.min_pay, None, None, "year"), query.currency, read_places(query.place)[0] or areas
            )
        pay = self.wishes.pay
        if pay and not areas and not countries_in(query.place or ""):
            areas = read_places(query.place)[0]
        return with_currency(pay, query.currency, areas) if pay else None

    def _completed(self, sentence: str) -> str:
        """Return the sentence with its last word finished, if that is the start of a job's noun: "data engin"."""
        before, _, last = sentence.rpartition(" ")
        if before and len(last) > 2 and last.isalpha() and self._query.text.endswith(last):
            longer = self._clauses.completions(last.lower())[:1]
            return f"{before} {longer[0]}" if longer and is_job_noun(longer[0]) else sentence
        return sentence

    def _without_employers(self, text: str) -> tuple[str, list[tuple[str, bool]]]:
        """Take out the employers' names of several words, which may hold a place or a role: "Boston Scientific"."""
        sentence, found = Sentence(text), []
        words = list(re.finditer(r"[^\s,;]+", sentence.text))
        for size in range(_MAX_NAME_WORDS, 1, -1):
            for first, last in zip(words, words[size - 1 :], strict=False):
                name = sentence.text[first.start() : last.end()]
                is_exact = company_tag(name) not in (
                    company_tag(name[: -len(last[0])]),
                    company_tag(name[len(first[0]) :]),
                )
                if is_exact and "\0" not in sentence.rest[first.start() : last.end()] and self._work.is_company(name):
                    found.append((name, sentence.take_span(first.start(), last.end()) != "unwanted"))
        kept = "".join(";" if left == "\0" else typed for typed, left in zip(sentence.text, sentence.rest, strict=True))
        return (re.sub(r"(?:\b(?:at|for|or) )?;+", ";", kept), found) if found else (text, [])

    def _is_employer(self, words: str) -> bool:
        if self._typed(rf"\b(?:at|bei|chez) (?:\S+ or )*{re.escape(words)}"):
            return bool(self._clauses.starting_with("tags", company_tag(words), 1))
        return self._work.is_company(words)

    def _typed(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._sentence, re.I))
