"""Sorts the words that are left of a sentence into roles, roles to avoid, employers and the writer's own words."""

import re
from collections.abc import Collection
from itertools import pairwise

from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.vocabulary import GENERIC_NOUNS, word_set
from jobspiders.parsing.titles.words import inflections, is_job_noun, relatives
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.phrases import Cue, Phrase, split_phrases
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import OR, Sentence, phrase
from jobspiders.patterns import lazy_compile

_GENDERS = phrase(r"\(?[mwfhdx](?:/[mwfhdx]){1,2}\)?")
_NUMBER = phrase(r"[$€£]?\d[\d.,]{2,}\d(?: ?[k%€])?|\d+ ?%|\d+k(?<!401k)(?<!4k)")
_WORKER = lazy_compile(r"[a-z]{3,}(?:er|or|ist|ian|smith|wright|man|keeper|eur|euse|ero|era|ista|erin)$")
# After another title, these share its field.
_VAGUE_NOUNS = word_set(
    "engineer developer scientist analyst architect technician coordinator owner manager director lead specialist"
)
# "A nurse looking for school jobs" is still a nurse.
_SETTINGS = word_set("school hospital clinic office lab laboratory hotel university government travel field remote icu")
_NOT_EMPLOYERS = word_set("home night nights least scale startups startup banks hospitals weekends schools work")


def take_roles(
    sentence: Sentence, wishes: Wishes, occupations: Occupations, skills: Collection[str], meanings: Meanings
) -> None:
    """Read the rest of the sentence. A role need not be a known occupation, if it stands where a role would."""
    list(sentence.take(_GENDERS))
    wishes.not_understood += [f'"{match[0]}": say what the number means' for match, _ in sentence.take(_NUMBER)]
    phrases = split_phrases(sentence, occupations, skills, meanings)
    _share_nouns(phrases, occupations)
    _continue_negations(phrases, sentence)
    roles = _roles_among(phrases, skills, occupations)
    for before, each in pairwise(phrases):
        may_be_negated = before.cue in ("negated", "unclear") and each.cue == "plain" and each not in roles
        if may_be_negated and _are_listed(before, each, sentence):  # "no Java, Python"
            each.cue = "unclear"
            wishes.not_understood.append(f'"{each.text}": it ranks lower. If you want it, write "with {each.text}"')
    for each in phrases:
        is_name = not each.has_article and each.text.lower() not in _NOT_EMPLOYERS
        list_start = _first_of(each, phrases).spans[0][0]
        is_employer = is_name and sentence.follows("at|bei|chez" + "|for" * each.text[0].isupper(), list_start)
        if each in roles:
            wishes.roles.append(each.text)
        elif each.cue == "unclear":
            wishes.avoided_words.append(each.text)
        elif each.cue == "negated" and is_employer and not _names_work(each.text, occupations):
            wishes.exclude_companies.append(each.text)
        elif each.cue == "negated" and _is_other_work(each.text, roles, occupations):
            wishes.exclude_roles.append(each.text)
        elif each.cue == "negated":
            wishes.avoided_words.append(each.text)
        elif each.cue == "employer" and is_name and not each.text.islower():
            wishes.companies.append(each.text)
        else:
            wishes.own_words.append(each.text)


def _share_nouns(phrases: list[Phrase], occupations: Occupations) -> None:
    """Complete the first of "hardware or electrical engineer", and the second of "data engineer or scientist"."""
    for first, second in reversed(list(pairwise(phrases))):
        if first.clause != second.clause or second.has_article:
            continue
        (*field, noun), others = second.text.split(), first.text.split()
        is_whole = any(is_job_noun(word.lower()) for word in others) or _WORKER.match(others[-1].lower())
        if field and is_job_noun(noun.lower()) and not is_whole and not occupations.in_text(first.text):
            first.text = f"{first.text.rstrip('-')} {noun}"
        elif not field and len(others) > 1 and is_job_noun(others[-1].lower()) and noun.lower() in _VAGUE_NOUNS:
            second.text = " ".join([*others[:-1], noun])


def _continue_negations(phrases: list[Phrase], sentence: Sentence) -> None:
    """Negate a whole list, as in "no frontend, mobile or QA". A comma alone ends a negation."""
    for place, each in enumerate(phrases):
        items = rf"(?:, [\w+#&]+(?: \w+)?)+,? (?:{OR}) [\w+#& ]+"
        if each.cue == "negated" and (listed := re.compile(items).match(sentence.folded, each.spans[-1][1])):
            has_role_before = any(other.cue != "negated" for other in phrases[:place])
            for other in phrases[place + 1 :] if has_role_before else []:
                if other.cue == "plain" and other.spans[0][0] < listed.end():
                    other.cue = "negated"
        elif each.cue == "plain" and sentence.stance(each.spans[0][0], each.spans[-1][1]) == "unwanted":
            each.cue = "negated"


def _roles_among(phrases: list[Phrase], skills: Collection[str], occupations: Occupations) -> list[Phrase]:
    """Return the phrases that name the work that is sought, by the strongest evidence that the sentence gives."""

    def with_cues(*cues: Cue) -> list[Phrase]:
        return [each for each in phrases if each.cue in cues]

    def clauses_of(chosen: list[Phrase]) -> list[Phrase]:
        """Return the chosen phrases and their alternatives. "And" may as well go on to another subject."""
        joined = [each for each in phrases if each.clause in {one.clause for one in chosen} and each.cue != "negated"]
        return [each for each in joined if each in chosen or not each.follows_and or is_work(each)]

    def is_title(each: Phrase) -> bool:
        return _is_title(each.text, occupations)

    def is_work(each: Phrase) -> bool:
        return _names_work(each.text, occupations)

    if changes := with_cues("change"):
        return clauses_of(changes[:1])
    if sought := [each for each in with_cues("sought") if is_work(each) and not _is_setting(each.text)]:
        later = [each for each in with_cues("plain") if each.clause > sought[0].clause and is_title(each)]
        # "An electrician looking for solar work" may mean another trade, or a part of their own.
        is_unclear = not any(_has_job_noun(each.text) for each in sought)
        own = [each for each in with_cues("plain", "current") if is_unclear and is_title(each)]
        kept = [each for each in own if not any(_is_same_trade(each.text, no.text) for no in with_cues("negated"))]
        return clauses_of(kept + sought + later)
    titles = [each for each in with_cues("plain", "current") if is_title(each)]
    titles = [each for each in titles if not _is_false_friend(each.text, occupations)] or titles
    first = [each for each in with_cues("plain", "sought", "current") if each.text not in skills][:1]
    if titles:  # an unknown first item of a list is a role too: "farrier, welder or mechanic"
        is_role = bool(first) and first[0].cue != "current" and _WORKER.search(first[0].text.lower())
        return clauses_of(titles + (first if is_role else []))
    fields = [each for each in with_cues("plain", "field", "detail", "current") if is_work(each)]
    if fields and not (first and _WORKER.search(first[0].text.lower())):
        return clauses_of(fields[:1] + [each for each in fields if each.cue == "plain"])
    others = [each for each in with_cues("plain") if _WORKER.search(each.text.lower()) and each.text not in skills]
    return clauses_of((with_cues("sought")[:1] or first or with_cues("plain", "field")[:1]) + others)


def _is_same_trade(title: str, text: str) -> bool:
    """Return whether the text is the title's last word in some form, as "nursing" is for "staff nurse"."""
    noun = title.lower().split()[-1]
    return text.lower() in (title.lower(), noun, *inflections(noun), *relatives(noun))


def _is_setting(text: str) -> bool:
    """Return whether the words say only where or on what terms someone works, as "bank shifts" does."""
    return text.lower() in _SETTINGS or text.lower().endswith(" shifts")


def _is_other_work(text: str, roles: list[Phrase], occupations: Occupations) -> bool:
    """Return whether negated words name work that can be ruled out without ruling out a wanted role."""
    own = {each for role in roles for each in occupations.of_title(role.text)}
    own |= {broader for each in own for broader in occupations.broader(each)}
    # Beside a role, a field is often a duty or a product instead: "no travel", "not mobile".
    is_work = _names_work(text, occupations) and (not roles or _is_title(text, occupations))
    return is_work and own.isdisjoint(occupations.of_title(text))


def _is_title(text: str, occupations: Occupations) -> bool:
    return bool(occupations.in_text(text)) or _has_job_noun(text)


def _has_job_noun(text: str) -> bool:
    """Return whether the words name a person by their work, as "nurse" does and "nursing" does not."""
    return any(is_job_noun(word) and word != "student" for word in re.findall(r"\w+", text.lower()))


def _is_false_friend(text: str, occupations: Occupations) -> bool:
    """Return whether an English word is a title only in another language, as "commercial" is in French."""
    terms, named = occupations.terms.read(text), occupations.named(text)
    english = (occupations.terms.read(title).stems for each in named for title in each.synonyms("en"))
    return bool(named) and len(terms.stems) == 1 and not (terms.is_translated or terms.heads or terms.stems in english)


def _names_work(text: str, occupations: Occupations) -> bool:
    """Return whether the words name an occupation or its field, such as "recruiter" or "accounting"."""
    return bool(occupations.named(text)) or (_is_title(text, occupations) and text.lower() not in GENERIC_NOUNS)


def _are_listed(first: Phrase, second: Phrase, sentence: Sentence) -> bool:
    return sentence.text[first.spans[-1][1] : second.spans[0][0]] == ", "


def _first_of(found: Phrase, phrases: list[Phrase]) -> Phrase:
    return next(each for each in phrases if each.clause == found.clause)
