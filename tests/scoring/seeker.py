"""A user with a Claude key, and the replies that tests have the stand-in give."""

import itertools

import pytest

from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.store import spend
from standin import claude

PROFILE = """---
scoring:
  groups:
    - {name: tools, weight: 10, keywords: [python]}
---
I want to build data pipelines.
"""
_numbers = itertools.count(1)


@pytest.fixture
def seeker(user, web):
    user.env |= web.claude_env
    user.write("profile.md", PROFILE)
    web.claude.reply = giving()
    return user


def job(title, text=None, **fields):
    row = {"url": f"https://quillmark.example/job?id={next(_numbers)}", "title": title, "company": "Quillmark"}
    return row | {"location": "Leeds", "description_html": text or f"<p>The work of our {title}.</p>"} | fields


def answer(label, score):
    return {"id": label, "score": score, "reasoning": f"Worth {score}.", "season": None, "role_tag": "data"}


def giving(default=70, **by_title):
    """Answers in reverse order, and leaves out a title whose score is None."""

    def reply(body):
        scores = {label: by_title.get(title, default) for label, title in claude.postings(body).items()}
        return {"scores": [answer(label, score) for label, score in reversed(scores.items()) if score is not None]}

    return reply


def scores(user):
    return {title: posting["score"] for title, posting in user.by_title().items()}


def asked(web):
    """The titles in each call."""
    return [sorted(claude.postings(body).values()) for body in web.claude.requests]


def from_store(user, query, *arguments):
    home = Home(user.home)
    with home.store.read() as db:
        found = query(db, *arguments)
    home.close()
    return found


def spent(user):
    return from_store(user, spend.spent_since, spend.start_of_day(utc_now()))
