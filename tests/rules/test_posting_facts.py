"""Postings are read in batches, with the same result as one at a time."""

from jobspiders.items import Facts, Posting
from jobspiders.parsing.facts import reader
from jobspiders.rules import posting_facts
from jobspiders.rules.posting_facts import extract, lexicon_at

POSTINGS = [
    Posting(str(years), "Cook", f"https://example.com/{years}", description_html=f"<p>{years}+ years of experience</p>")
    for years in range(1, 6)
]


def test_each_posting_gets_its_own_facts_in_any_batch(monkeypatch):
    monkeypatch.setattr(posting_facts, "_MAX_BATCH_SIZE", 2)
    assert [found.facts.years for found in extract(POSTINGS, lexicon_at(None))] == [1, 2, 3, 4, 5]


def test_a_posting_that_cannot_be_read_does_not_affect_the_others(monkeypatch, caplog):
    monkeypatch.setattr(reader, "written_in", lambda prose: str(1 / (int(prose.text[0]) - 3)))
    facts = [found.facts for found in extract(POSTINGS, lexicon_at(None))]
    assert [each.years for each in facts] == [1, 2, None, 4, 5]
    assert facts[2] == Facts()
    assert [record.args for record in caplog.records] == [("https://example.com/3",)]
