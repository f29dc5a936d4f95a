"""Reads the sentence that describes a public index. Unlike in a job seeker's, its topic is a condition."""

import re
import tomllib
from dataclasses import replace

from jobspiders.admin.setup.answers import Answers, read_line
from jobspiders.admin.setup.drafting import DATA
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.parsing.wishes.reader import read_sentence


def with_niche(home: Home, answers: Answers, typed: str) -> Answers:
    """Return the answers with the sentence's conditions. Raise InputError if a part of it is not understood."""
    rest, words = read_line(typed), list[str]()
    for topic, its_words in tomllib.loads((DATA / "topics.toml").read_text("utf-8")).items():
        rest, found = re.subn(rf"(?i)(?<!no )(?<!not )(?<!non-)\b{topic}(?:[ -]?tech)?\b(?: (?:and|or)\b)?", "", rest)
        words += its_words if found else []
    skills = home.load_skills()
    wishes = read_sentence(rest, home.occupations, skills)
    # The reader takes the unknown words before "jobs" for a role.
    lexicon = home.occupations
    topics = [role for role in wishes.roles if not (lexicon.of_title(role) or lexicon.in_text(role, fields=True))]
    wishes = replace(wishes, roles=[role for role in wishes.roles if role not in topics])
    conditions = wishes.conditions()
    if words := [*words, *topics, *wishes.skills, *wishes.own_words]:
        conditions["require_words"] = list(dict.fromkeys(words))
    if wishes.not_understood or not conditions:
        reason = "; ".join(wishes.not_understood) or "That names no topic, work or place"
        raise InputError(f"{reason.rstrip('?')}. Write it as in: climate jobs in Europe")
    return replace(answers, sentences=(read_line(typed),), conditions=conditions)
