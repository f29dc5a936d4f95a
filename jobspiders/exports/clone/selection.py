"""Chooses the groups and postings that best match the user's description, which never leaves this process."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from jobspiders.errors import InputError
from jobspiders.exports.clone.protocol import PAGE_SIZE, Catalogue, Group, Job, Source
from jobspiders.formatting import Progress, progress_counter
from jobspiders.parsing.embeddings import Embedder
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.titles.words import inflections, relatives, synonyms
from jobspiders.parsing.wishes.reader import MAX_SENTENCE_CHARS, read_sentence
from jobspiders.rules.roles import RoleMatcher
from jobspiders.search.words import spaced, split

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

MAX_DESCRIPTION_LENGTH = 4000
MAX_SELECTED_GROUPS, CANDIDATES_PER_RESULT = 400, 3
CV_WEIGHT, KEYWORD_WEIGHT, DETAILS_WEIGHT = 0.3, 0.4, 0.2
BASELINE_COSINE = 0.15  # the cosine of a sentence with a title from another occupation
MIN_RELATIVE_SCORE = 0.2  # as a fraction of the best score
_STOP_WORDS = frozenset(
    split(
        "a about am an and any are as at be but by can do for from have i ideally in is it job jobs like looking love "
        "m me my new of on or our position prefer role roles some something that the to want we where which who "
        "with work working would"
    )
)


@dataclass
class Selection:
    """The postings chosen for a clone, and how they were chosen."""

    jobs: list[list[Job]]  # nearest first, siblings together
    groups: list[str]
    method: str
    is_cut_short: bool  # by the limit


def validate_description(description: str) -> str:
    """Return the description with its spaces normalised, or raise InputError if it is too long or says nothing."""
    if len(description) > MAX_DESCRIPTION_LENGTH:
        raise InputError(f"The description can have {MAX_DESCRIPTION_LENGTH:,} characters. Give a CV with --cv.")
    if not set(split(description)) - _STOP_WORDS:
        raise InputError('Describe the job that you want, as in: jobspiders clone "data engineer, Python and Spark"')
    return " ".join(description.split())


def choose(
    source: Source, description: str, cv: str, embedder: Embedder | None, limit: int, progress: Progress
) -> Selection:
    """Fetch the groups that best match the description and the CV, and return their best `limit` jobs."""
    advance = progress_counter(progress, "Reading postings")
    catalogue = source.catalogue()
    reason = _why_no_embeddings(catalogue, embedder)
    ranker = _Ranker(description, cv, catalogue.groups, None if reason else embedder)
    near = _best_first(catalogue.groups, ranker.score_groups(catalogue.groups))[:MAX_SELECTED_GROUPS]
    groups = _first_groups(near, limit)
    found: dict[str, Job] = {}
    # Request the groups in alphabetical order, so that the source does not learn how they rank.
    for group in sorted(groups, key=lambda group: group.name):
        for offset in range(0, min(group.size, limit), PAGE_SIZE):
            jobs = source.jobs(group.name, offset)
            found |= {job.id: job for job in jobs}
            advance(len(jobs))
    siblings: dict[str, list[Job]] = {}
    ranked = _best_first(list(found.values()), ranker.score_jobs(list(found.values())))
    for job in _roles_first(ranked, description):
        siblings.setdefault(job.sibling_key or job.id, []).append(job)
    method = f"by words, since {reason}" if reason else "by meaning"
    names = [group.name for group in groups]
    is_cut_short = len(siblings) > limit or len(near) > len(groups) or any(group.size > limit for group in groups)
    return Selection(list(siblings.values())[:limit], names, method, is_cut_short)


class _Ranker:
    """Scores groups and jobs against the description and the CV. A score of 0 means unrelated."""

    def __init__(self, description: str, cv: str, groups: list[Group], embedder: Embedder | None) -> None:
        self.embedder = embedder
        if embedder:
            vectors = embedder.embed([description, cv] if cv else [description])
            self.vector = vectors[0] + CV_WEIGHT * vectors[1] if cv else vectors[0]
        weights = dict.fromkeys(split(cv), CV_WEIGHT * min(1, len(split(description)) / len(split(cv) or "x")))
        weights |= dict.fromkeys(_with_synonyms(split(description)), 1)
        in_groups = Counter(word for group in groups for word in group.words)
        self.terms = []
        for word in sorted(weights.keys() - _STOP_WORDS):
            forms = {word, *inflections(word), *relatives(word)}
            rarity = math.log(2 + len(groups) / (1 + sum(in_groups[form] for form in forms)))
            self.terms.append((forms, weights[word] * rarity))
        self.total = sum(weight for _, weight in self.terms)

    def score_groups(self, groups: list[Group]) -> list[float]:
        # Take the square root, so that a word in few of a large group's titles still counts.
        words = [self._keyword_score({word: share**0.5 for word, share in group.words.items()}) for group in groups]
        if not self.embedder or not groups:
            return words
        import numpy as np

        centres = np.frombuffer(b"".join(group.centre for group in groups), np.int8).reshape(len(groups), -1)
        return self._add_similarity(words, centres.astype(np.float32))

    def score_jobs(self, jobs: list[Job]) -> list[float]:
        titles = list(dict.fromkeys(job.title for job in jobs))
        scores = [self._keyword_score(dict.fromkeys(split(title), 1)) for title in titles]
        if self.embedder and titles:
            scores = self._add_similarity(scores, self.embedder.embed(titles))
        by_title = dict(zip(titles, scores, strict=True))
        texts = (spaced(f"{job.place} {job.skills} {job.text}") for job in jobs)
        details = (self._keyword_score(dict.fromkeys(text.split(), 1)) for text in texts)
        return [by_title[job.title] + DETAILS_WEIGHT * more for job, more in zip(jobs, details, strict=True)]

    def _keyword_score(self, words: Mapping[str, float]) -> float:
        return sum(weight * max(words.get(form, 0) for form in forms) for forms, weight in self.terms) / self.total

    def _add_similarity(self, words: list[float], vectors: "NDArray[np.float32]") -> list[float]:
        lengths = ((vectors**2).sum(axis=1) * (self.vector**2).sum()) ** 0.5
        cosines = (vectors @ self.vector / lengths.clip(min=1e-9)).tolist()
        pairs = zip(cosines, words, strict=True)
        return [max(0, cosine - BASELINE_COSINE) + KEYWORD_WEIGHT * share for cosine, share in pairs]


def _why_no_embeddings(catalogue: Catalogue, embedder: Embedder | None) -> str | None:
    if embedder is None:
        return "no embedding model is in use here (see `jobspiders index`)"
    if catalogue.model != embedder.name or any(len(group.centre) != embedder.dimensions for group in catalogue.groups):
        return "the other installation does not use your embedding model"
    return None


def _with_synonyms(words: tuple[str, ...]) -> list[str]:
    phrases = (words[start : start + length] for length in (1, 2, 3) for start in range(len(words)))
    return [*words, *(word for phrase in phrases for other in synonyms(phrase) for word in other)]


def _best_first(items: list[T], scores: list[float]) -> list[T]:
    """Return the items by descending score, leaving out those that score far below the best."""
    threshold = max(scores, default=0) * MIN_RELATIVE_SCORE
    ranked = sorted(zip(scores, items, strict=True), key=lambda pair: -pair[0])
    return [item for value, item in ranked if value > threshold]


def _roles_first(jobs: list[Job], description: str) -> list[Job]:
    """Return the jobs with those first whose title is a role that the description names, as a search reads it."""
    occupations = load_occupations()
    roles = read_sentence(description[:MAX_SENTENCE_CHARS], occupations, Lexicon.load(None)).roles
    matcher = RoleMatcher(roles, (), lambda: occupations)
    return sorted(jobs, key=lambda job: {"same": 0, "close": 1}.get(matcher.match(job.title).relation, 2))


def _first_groups(groups: list[Group], limit: int) -> list[Group]:
    """Return as many of the first groups as it takes to have enough candidates for `limit` results."""
    taken, remaining = [], limit * CANDIDATES_PER_RESULT
    for group in groups:
        if remaining > 0:
            taken.append(group)
            remaining -= min(group.size, limit)
    return taken
