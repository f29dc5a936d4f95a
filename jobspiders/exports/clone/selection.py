"""Chooses the groups nearest to a wish, and the postings within them. The wish stays in this process."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from jobspiders.errors import InputError
from jobspiders.exports.clone.protocol import PAGE, Catalogue, Group, Job, Source
from jobspiders.formatting import Progress, progress_counter
from jobspiders.parsing.embeddings import Embedder
from jobspiders.parsing.titles.words import inflections, relatives, synonyms
from jobspiders.search.words import split

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

LONGEST_DESCRIPTION = 4000
MOST_GROUPS_TAKEN, CANDIDATES_A_PLACE = 400, 3
CV_WEIGHT, WORDS_BESIDE_MEANING, DETAILS_BESIDE_TITLE = 0.3, 0.4, 0.2
UNRELATED = 0.15  # the cosine of a sentence with a title from another trade
NEAR_ENOUGH = 0.2  # of the best one's closeness
_FILLER = frozenset(
    split(
        "a about am an and any are as at be but by can do for from have i ideally in is it job jobs like looking love "
        "m me my new of on or our position prefer role roles some something that the to want we where which who "
        "with work working would"
    )
)


@dataclass
class Selection:
    jobs: list[list[Job]]  # nearest first, siblings together
    groups: list[str]
    method: str
    is_cut_short: bool  # by the limit


def checked(description: str) -> str:
    if len(description) > LONGEST_DESCRIPTION:
        raise InputError(f"The description can have {LONGEST_DESCRIPTION:,} characters. Give a CV with --cv.")
    if not set(split(description)) - _FILLER:
        raise InputError('Describe the job that you want, as in: jobspiders clone "data engineer, Python and Spark"')
    return " ".join(description.split())


def choose(
    source: Source, description: str, cv: str, embedder: Embedder | None, limit: int, progress: Progress
) -> Selection:
    advance = progress_counter(progress, "Reading postings")
    catalogue = source.catalogue()
    obstacle = _obstacle_to_meaning(catalogue, embedder)
    wish = _Wish(description, cv, catalogue.groups, None if obstacle else embedder)
    near = _nearest(catalogue.groups, wish.of_groups(catalogue.groups))[:MOST_GROUPS_TAKEN]
    groups = _enough(near, limit)
    found: dict[str, Job] = {}
    # In the order of their names, which tells the source nothing more.
    for group in sorted(groups, key=lambda group: group.name):
        for offset in range(0, min(group.size, limit), PAGE):
            jobs = source.jobs(group.name, offset)
            found |= {job.id: job for job in jobs}
            advance(len(jobs))
    siblings: dict[str, list[Job]] = {}
    for job in _nearest(list(found.values()), wish.of_jobs(list(found.values()))):
        siblings.setdefault(job.sibling_key or job.id, []).append(job)
    method = f"by words, since {obstacle}" if obstacle else "by meaning"
    names = [group.name for group in groups]
    is_cut_short = len(siblings) > limit or len(near) > len(groups) or any(group.size > limit for group in groups)
    return Selection(list(siblings.values())[:limit], names, method, is_cut_short)


class _Wish:
    """Measures closeness: 0 is unrelated."""

    def __init__(self, description: str, cv: str, groups: list[Group], embedder: Embedder | None) -> None:
        self.embedder = embedder
        if embedder:
            vectors = embedder.embed([description, cv] if cv else [description])
            self.vector = vectors[0] + CV_WEIGHT * vectors[1] if cv else vectors[0]
        asked = dict.fromkeys(split(cv), CV_WEIGHT * min(1, len(split(description)) / len(split(cv) or "x")))
        asked |= dict.fromkeys(_with_synonyms(split(description)), 1)
        in_groups = Counter(word for group in groups for word in group.words)
        self.terms = []
        for word in sorted(asked.keys() - _FILLER):
            forms = {word, *inflections(word), *relatives(word)}
            rarity = math.log(2 + len(groups) / (1 + sum(in_groups[form] for form in forms)))
            self.terms.append((forms, asked[word] * rarity))
        self.total = sum(weight for _, weight in self.terms)

    def of_groups(self, groups: list[Group]) -> list[float]:
        # The root, so that a word in few of a large group's titles still counts.
        words = [self._share({word: share**0.5 for word, share in group.words.items()}) for group in groups]
        if not self.embedder or not groups:
            return words
        import numpy as np

        centres = np.frombuffer(b"".join(group.centre for group in groups), np.int8).reshape(len(groups), -1)
        return self._with_meaning(words, centres.astype(np.float32))

    def of_jobs(self, jobs: list[Job]) -> list[float]:
        titles = list(dict.fromkeys(job.title for job in jobs))
        closeness = [self._share(dict.fromkeys(split(title), 1)) for title in titles]
        if self.embedder and titles:
            closeness = self._with_meaning(closeness, self.embedder.embed(titles))
        by_title = dict(zip(titles, closeness, strict=True))
        details = (self._share(dict.fromkeys(split(f"{job.place} {job.skills} {job.text}"), 1)) for job in jobs)
        return [by_title[job.title] + DETAILS_BESIDE_TITLE * more for job, more in zip(jobs, details, strict=True)]

    def _share(self, words: Mapping[str, float]) -> float:
        return sum(weight * max(words.get(form, 0) for form in forms) for forms, weight in self.terms) / self.total

    def _with_meaning(self, words: list[float], vectors: "NDArray[np.float32]") -> list[float]:
        lengths = ((vectors**2).sum(axis=1) * (self.vector**2).sum()) ** 0.5
        cosines = (vectors @ self.vector / lengths.clip(min=1e-9)).tolist()
        pairs = zip(cosines, words, strict=True)
        return [max(0, cosine - UNRELATED) + WORDS_BESIDE_MEANING * share for cosine, share in pairs]


def _obstacle_to_meaning(catalogue: Catalogue, embedder: Embedder | None) -> str | None:
    if embedder is None:
        return "no embedding model is in use here (see `jobspiders index`)"
    if catalogue.model != embedder.name or any(len(group.centre) != embedder.dimensions for group in catalogue.groups):
        return "the other installation does not use your embedding model"
    return None


def _with_synonyms(words: tuple[str, ...]) -> list[str]:
    phrases = (words[start : start + length] for length in (1, 2, 3) for start in range(len(words)))
    return [*words, *(word for phrase in phrases for other in synonyms(phrase) for word in other)]


def _nearest(things: list[T], closeness: list[float]) -> list[T]:
    least = max(closeness, default=0) * NEAR_ENOUGH
    ranked = sorted(zip(closeness, things, strict=True), key=lambda pair: -pair[0])
    return [thing for value, thing in ranked if value > least]


def _enough(groups: list[Group], limit: int) -> list[Group]:
    taken, room = [], limit * CANDIDATES_A_PLACE
    for group in groups:
        if room > 0:
            taken.append(group)
            room -= min(group.size, limit)
    return taken
