"""Reads titles and skills from a CV. It picks known words and copies no others, so contact details stay behind."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from jobspiders.admin.setup.answers import Cv
from jobspiders.admin.setup.career import BREAK, read_career, split_known_words, words_in
from jobspiders.admin.setup.cv_title_words import FIELD_WORDS, TITLE_NOUNS
from jobspiders.config.text_files import MAX_FILE_BYTES, read_text
from jobspiders.errors import InputError, Message
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.job_type import seniority
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.parsing.titles.vocabulary import GENERIC_NOUNS
from jobspiders.parsing.word_files import word_text
from jobspiders.patterns import lazy_compile

MAX_PDF_BYTES, MAX_PAGES = 20_000_000, 100
MAX_TITLES, MAX_SKILLS = 6, 25

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_LINK = lazy_compile(r".@.|://|www\.|\w\.(?:com|org|dev|io|me|de|uk|fr|co)\b|\w\.[a-z]{2,}/[a-z]|^@\w|github:")
_ADDRESS = lazy_compile(
    r"^\W*(?:address|anschrift|adresse)\b.*|\b\d{1,5}\w? (?:[^\W\d]+ ){1,3}"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|way|court|close|boulevard|blvd|place|terrace)\b",
    re.I,
)
_HEADING = lazy_compile(r"\b(?:curriculum vitae|r[eé]sum[eé]|cv|lebenslauf|contact|name)\b", re.I)
_REFERENCES = lazy_compile(r"\W*(?:references|referees|referenzen)\W*", re.I)
_SECTION = lazy_compile(r"\W*(?:\w+ )?(?:experience|skills|education|employment|projects|berufserfahrung)\W*", re.I)
_SPACED_OUT = lazy_compile(r"(?<!\S)(?:[^\W_] ){2,}[^\W_](?![^\s,:|])")


def read_cv(path: Path, lexicon: Lexicon) -> Cv:
    """Return the job titles, skills and level in a CV. Raise InputError if none is recognised."""
    text = cv_text(path)
    lines = list(_without_contacts(text))
    name = _name_in(lines)
    career = read_career(lines, name)
    titles = career.titles[:MAX_TITLES]
    mentions = Counter(skill for line in lines for skill in _skills_in(line, lexicon))
    # Some skills are also names: Julia, Ruby, Swift.
    skills = [skill for skill, _ in mentions.most_common() if name.isdisjoint(words_in(skill))]
    if not titles and not skills:
        raise InputError(
            f"{path}: no job title or skill was recognised in it. "
            + Message("Give the titles with --title instead.", "Write a sentence instead.")
        )
    rank = next(filter(None, (seniority(title.written) for title in career.current)), None)
    # A filter made of earlier jobs would hide the user's own.
    roles = [title.name for title in career.current if _names_work(title.name)]
    return Cv(
        titles=tuple(title.name for title in titles),
        roles=tuple(dict.fromkeys(roles)),
        skills=tuple(skills[:MAX_SKILLS]),
        rank=rank.value if rank else None,
        text=text,
    )


def _names_work(title: str) -> bool:
    """Return whether a title says what work is done. "CTO" does, and "specialist" alone does not."""
    return title not in GENERIC_NOUNS or bool(load_occupations().named(title))


def cv_text(path: Path) -> str:
    """Return the text of a PDF, Word or text CV. Raise InputError if it has none."""
    return _SPACED_OUT.sub(_join_spaced_letters, unicodedata.normalize("NFKC", _text_of(path)))


def _join_spaced_letters(letters: re.Match[str]) -> str:
    """Return "D A T A" as one word. A PDF gives text in this form where its letters are spaced out."""
    return split_known_words(letters[0].replace(" ", ""))


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Give the path of a PDF or text file.") from None
    if start.startswith(_OFFICE_FILES):
        if text := word_text(path):
            if len(text.encode()) > MAX_FILE_BYTES:
                raise InputError(f"{path} has more than 1 MB of text. Export the CV alone.")
            return text
        raise InputError(f"{path} is a word processor's file. Export it as PDF or plain text, and give that.")
    return _text_of_pdf(path) if b"%PDF-" in start else read_text(path)


def _text_of_pdf(path: Path) -> str:
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError

    if path.stat().st_size > MAX_PDF_BYTES:
        raise InputError(f"{path} is larger than {MAX_PDF_BYTES // 10**6} MB. Export the CV alone, or as plain text.")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns about every flaw that it recovers from
    try:
        pages = PdfReader(path).pages
        text = "\n".join(page.extract_text() for page in pages) if len(pages) <= MAX_PAGES else None
    except FileNotDecryptedError:
        raise InputError(f"{path} is encrypted. Save a copy without the password, and give that.") from None
    except Exception:  # pypdf raises built-in errors of many kinds on a damaged file
        raise InputError(f"{path} is a damaged PDF. Export it again, or as plain text.") from None
    if text is None:
        raise InputError(f"{path} has more than {MAX_PAGES} pages. Export the CV alone.")
    if not text.strip():
        raise InputError(f"{path} holds no text: it is probably a scan. Give the original as PDF or plain text.")
    return text


def _without_contacts(text: str) -> Iterator[str]:
    """Yield the lines without links and addresses, which may contain a skill's name, and without referees."""
    in_references = False
    for line in text.splitlines():
        in_references = bool(_REFERENCES.fullmatch(line)) or (in_references and not _SECTION.fullmatch(line))
        kept = _ADDRESS.sub(
            "", re.sub(r"[^\s|,;]+", lambda word: "" if _LINK.search(word[0].lower()) else word[0], line)
        )
        if kept.strip() and not in_references:
            yield kept.strip()


def _name_in(lines: list[str]) -> set[str]:
    """Return the words of the owner's name, which comes first in a CV."""
    parts = (words_in(part) for line in lines[:5] for part in BREAK.split(_HEADING.sub("", line)))
    first = next(filter(None, parts), [])
    return set(takewhile(lambda word: word not in FIELD_WORDS, first[:4])) - TITLE_NOUNS.keys()


def _skills_in(line: str, lexicon: Lexicon) -> list[str]:
    """Return the skills in a line, except those implied by a job title, which may be a colleague's."""
    found = lexicon.find("", Prose(line))
    return [skill for skill in found.extended if TITLE_NOUNS.keys().isdisjoint(words_in(found.evidence[skill])[-1:])]
