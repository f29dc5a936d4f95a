"""Finds the job titles in the lines of a CV, and tells the current job from earlier ones by their dates."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from jobspiders.admin.setup.cv_title_words import FIELD_WORDS, SIDE_JOBS, TITLE_NOUNS
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.titles.vocabulary import COMPOUND_HEADS, GENERIC_NOUNS, JOB_NOUNS, word_set
from jobspiders.parsing.titles.words import fold, is_job_noun, stem
from jobspiders.patterns import lazy_compile

MAX_TITLE_WORDS = 7
MAX_LINES_TO_DATES = 2
MAX_YEARS_SINCE_OTHER_WORK = 6
ONGOING = 9999

BREAK = lazy_compile(r"[,;:|•·()\t–—#*@/]| - |\. |\d+| {2,}| (?:at|bei|chez|en|and|&|as|als) ")
_PROSE = lazy_compile(r"\b(?:with|for|who|to|by|mit|für|avec|con)\b[^,|]*")
_AFTER_TITLE = lazy_compile(
    r"i{1,3}|iv|intern|internship|trainee|present|since|jan\w*|feb\w*|mar(?:ch)?|apr\w*|may|ju[nl][ey]?|aug\w*|sep\w*"
    r"|oct\w*|nov\w*|dec(?:ember)?"
)
_NOT_IN_A_TITLE = lazy_compile(
    r"the|our|their|one|certified|(?!registered|applied|embedded|experienced|licensed|advanced)\w{2,}ed"
)
_LINKS = word_set("of de du des d")
_RANKS = word_set("senior sr junior jr staff principal chief vice")
_RANK_NOUNS = word_set("lead leader head master partner president vp")
# Some of these are also surnames, and a CV names other people.
_TRADE_NOUNS = JOB_NOUNS - GENERIC_NOUNS - word_set("baker butcher dean koch host guard dev eng rep pm ae")
_YEAR = lazy_compile(r"(?<!\d)(?:19[6-9]|20[0-4])\d(?!\d)")
_STILL_THERE = lazy_compile(
    r"\b(?:since|seit|depuis|desde)\b|\d ?[-–—] ?\)?$"
    r"|\d\W*(?:to |bis |à )?(?:present|présent|now|current|today|date|heute|aujourd|actual)",
    re.I,
)
_HEADING = lazy_compile(
    r"""\W*(?:\w+\ )?(?:(?P<work>experience|experiencia|employment|history|career|\w*erfahrung|werdegang)
        |(?P<other>education|ausbildung|formation|formacion|educacion|studium|certificat\w+|courses|training|awards
          |volunteer\w*(?:\ \w+)?|interests|hobbies|publications|projects|activities))s?(?:\ (?:&\ |and\ )?\w+)?\W*""",
    re.X,
)
_STUDIES = lazy_compile(
    r"\b(?:[bm]\.?sc?|[bm]\.?a|mba|ph\.?d|bachelor\w*|master(?:'?s| of| in)|diplom\w*|degree)\b", re.I
)
_BY_STEM = {stem(fold(word)): entry for word, entry in reversed(TITLE_NOUNS.items())}
_KNOWN_WORDS = lazy_compile("|".join(sorted({*FIELD_WORDS, *TITLE_NOUNS, *_RANKS, "of"}, key=len, reverse=True)), re.I)


class Title(NamedTuple):
    name: str  # only words of our vocabulary
    written: str
    occupations: tuple[str, ...]  # terms that find this kind of job
    noun: str


class Career(NamedTuple):
    titles: tuple[Title, ...]  # the latest first, without old jobs of another kind
    current: tuple[Title, ...]  # the headline and the main current job, or none if that was not recognised


def read_career(lines: Sequence[str], name: set[str]) -> Career:
    """Read the titles of a CV. `name` holds the words of its owner's name, which are part of no title."""
    work = list(_work_lines(lines))
    titles = {
        place: found
        for place, line in enumerate(work)
        if (found := [title for title in _titles_in(line) if name.isdisjoint(title.name.split())])
    }
    ends = {place: year for place, line in enumerate(work) if (year := _end_year(line))}
    dated = _dates_of_titles(list(titles), ends)
    latest = max(ends.values(), default=0)
    # Above the first date stands the headline, which says what its owner is now.
    top = min(ends, default=len(work))
    years = {place: dated.get(place, latest if place < top else 0) for place in titles}
    ordered = [
        (title, years[place]) for place in sorted(titles, key=lambda place: -years[place]) for title in titles[place]
    ]
    # A side job can go on beside the main one, so it is the first of the latest entries that must have a title.
    first_entry = next((place for place in ends if ends[place] == latest), None)
    knows_current_job = first_entry is None or any(
        years[place] == latest and place <= first_entry + MAX_LINES_TO_DATES for place in titles
    )
    last_year = max((int(year) for line in work for year in _YEAR.findall(line)), default=0)
    kept: dict[str, Title] = {}
    for title, year in ordered:
        is_old = 0 < year < last_year - MAX_YEARS_SINCE_OTHER_WORK
        is_current = knows_current_job and (title == ordered[0][0] or (bool(ends) and year == latest))
        is_same_work = any(title.noun in other.occupations for other in kept.values())
        if is_current or is_same_work or not ((is_old and knows_current_job) or title.noun in SIDE_JOBS):
            kept.setdefault(title.name, title)
    is_doubtful = bool(titles) and not ends and _may_follow_an_unknown_job(work, min(titles), ordered[0][0])
    if is_doubtful or not knows_current_job:
        return Career(tuple(kept.values()), ())
    # Of several jobs that go on, the first is the main one, unless it is a side job.
    ongoing = [title for title, year in ordered if ends and year == latest] or [title for title, _ in ordered[:1]]
    return Career(tuple(kept.values()), tuple([each for each in ongoing if not _is_side_job(each)] or ongoing)[:2])


def _is_side_job(title: Title) -> bool:
    return title.noun in SIDE_JOBS and (
        title.name == title.noun or title.noun not in ("assistant", "associate", "worker")
    )


def split_known_words(letters: str) -> str:
    """Return "DATAENGINEER" as two words. Letters that are not all known words stay together."""
    words = _KNOWN_WORDS.findall(letters)
    return " ".join(words) if "".join(words) == letters else letters


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _may_follow_an_unknown_job(lines: Sequence[str], place: int, title: Title) -> bool:
    """Return whether the first known title is a side job, or stands below a line that is laid out like its own."""
    layout = BREAK.findall(lines[place])
    return title.noun in SIDE_JOBS or (bool(layout) and place > 0 and BREAK.findall(lines[place - 1]) == layout)


def _work_lines(lines: Sequence[str]) -> Iterator[str]:
    """Yield the lines that are not about studies, courses or leisure. A CV that lists no work is read whole."""
    headings = [None if any(map(str.isdigit, line)) else _HEADING.fullmatch(fold(line)) for line in lines]
    headings = [None if any(_titles_in(line)) else heading for line, heading in zip(lines, headings, strict=True)]
    has_work = any(heading and heading["work"] for heading in headings)
    is_work = True
    for line, heading in zip(lines, headings, strict=True):
        if heading:
            is_work = not has_work or (bool(heading["work"]) and "volunteer" not in line.lower())
        elif is_work and not (_STUDIES.search(line) and not any(_titles_in(line))):
            yield line


def _end_year(line: str) -> int:
    """Return the year in which the job on this line ended, or 0 if the line gives none."""
    years = _YEAR.findall(line)
    is_task = line[0] in "-•*" and len(years) == 1 and not any(_titles_in(line))  # "- Moved to AWS in 2025"
    if not years or (not _STILL_THERE.search(line) and (is_task or re.search(r"\b(?:in|by) \d{4}", line))):
        return 0
    return ONGOING if _STILL_THERE.search(line) else int(max(years))


def _dates_of_titles(places: list[int], ends: dict[int, int]) -> dict[int, int]:
    """Return the end year for each title's line. Dates stand on that line, or on the same side of every title."""
    apart = [place for place in places if place not in ends]
    free = ends.keys() - set(places)

    def paired(side: int) -> dict[int, int]:
        steps = range(side, side * (MAX_LINES_TO_DATES + 1), side)
        nearest = {place: next((place + step for step in steps if place + step in free), None) for place in apart}
        return {place: dates for place, dates in nearest.items() if dates is not None}

    def fit(pairs: dict[int, int]) -> tuple[int, int]:
        return len(set(pairs.values())), -sum(abs(dates - place) for place, dates in pairs.items())

    best = max(paired(1), paired(-1), key=fit)
    return {place: ends[best.get(place, place)] for place in places if place in ends or place in best}


def _titles_in(line: str) -> Iterator[Title]:
    for part in BREAK.split(_PROSE.sub("", line)):
        words = list(dropwhile(_AFTER_TITLE.fullmatch, reversed(words_in(part))))[::-1]
        is_short = 0 < len(words) <= MAX_TITLE_WORDS and not any(map(_NOT_IN_A_TITLE.fullmatch, words))
        if is_short and not _STUDIES.search(part) and (title := _known_title(words, part, _title_of(words, part))):
            yield title


def _known_title(words: list[str], written: str, title: Title | None) -> Title | None:
    """Return the occupation lexicon's title if it says more than the one that was found: "dental assistant"."""
    text = " ".join(dropwhile(_RANKS.__contains__, words))
    for mention in load_occupations().in_text(text):
        name = text[mention.start : mention.end]
        # Alone, the name must be the whole of the text, since "Baker" and "Mason" are also surnames.
        if (title and title.name in name) or (not title and name == text):
            return title._replace(name=name) if title else Title(name, written, (name,), name.split()[-1])
    return title


def _title_of(words: list[str], written: str) -> Title | None:
    """Read a title whose noun comes last ("Data Engineer") or first ("Head of Data", "Développeur Python")."""
    plain = list(dropwhile(_RANKS.__contains__, words))
    for place in reversed(range(len(plain))):
        if not (entry := _occupations_of(plain[place])):
            continue
        before = list(takewhile(FIELD_WORDS.__contains__, reversed(plain[:place])))[::-1]
        after = list(takewhile(lambda word: word in FIELD_WORDS or word in _LINKS, plain[place + 1 :]))
        after = list(dropwhile(_LINKS.__contains__, reversed(after)))[::-1]
        is_last = place == len(plain) - 1
        # Without a comma, the employer's name may follow: "Data Analyst Quillmark". A sentence has no capitals.
        is_heading = all(word[0].isupper() or word in _LINKS for word in re.findall(r"[^\W\d_]+", written))
        leads = place == 0 and (bool(after) or plain[1:2] in (["de"], ["d"]) or is_heading)
        if is_last or leads or (before and is_heading):
            noun = plain[place] if plain[place] in TITLE_NOUNS else entry[0]
            fields = [word for word in before + after if word not in _LINKS and word != "team"]
            name = " ".join([*before, noun, *after])
            # "Lead" or "master" alone would find any job with that word.
            needs_field = noun in _RANK_NOUNS and name != noun
            return Title(name, written, (name, *fields) if needs_field else entry, noun)
    return None


def _occupations_of(word: str) -> tuple[str, ...]:
    """Return the words for the same work as this one, in any gender or spelling, or as the end of a compound."""
    if word in TITLE_NOUNS:
        return TITLE_NOUNS[word]
    folded = fold(word)
    if folded.endswith("s") or not is_job_noun(folded):  # "Mentored three junior engineers"
        return ()
    base = stem(folded)
    heads = (head for head in sorted(COMPOUND_HEADS, key=len, reverse=True) if base.endswith(stem(head)))
    known = next(heads, folded if folded in _TRADE_NOUNS else None)
    return _BY_STEM.get(base) or (_BY_STEM.get(stem(known), (known,)) if known else ())
