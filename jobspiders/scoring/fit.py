"""Scores postings locally: by their fit, and by the profile's own criteria if it has any."""

from collections.abc import Sequence
from functools import partial

from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import criteria, lifecycle
from jobspiders.rules.assumptions import Assumptions
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.conditions.timing import past_season
from jobspiders.rules.fit import ROLE, compute_fit, outdated_at
from jobspiders.rules.own_words import OwnWords
from jobspiders.rules.prefilter import ProfileFilter
from jobspiders.scoring.employer_places import EmployerLocations
from jobspiders.scoring.verdicts import set_verdict


class FitScorer:
    """Scores postings under one home's profile, in memory. It does not write to the store, or ask Claude."""

    def __init__(self, home: Home) -> None:
        self.profile, wanted = home.profile, home.profile.prefilter
        self.filters = ProfileFilter(home.profile, home.roles)
        self.assumptions = Assumptions(wanted)
        self.employers = EmployerLocations(home)
        self.titles = (*wanted.roles, *wanted.include_titles)
        lexicon = home.load_skills()
        self.own_words = OwnWords(home.profile.prose, self.titles, lexicon, lambda: home.occupations)

    @property
    def needs_text(self) -> bool:
        """Whether to load the descriptions. Without roles, so many postings pass that their stored facts must do."""
        return bool(self.profile.prefilter.roles or self.profile.scoring.full_marks)

    def score_all(self, records: Sequence[Record], *, claude_decides: bool = False) -> None:
        """Score these postings, which have passed the filters."""
        self.filters.work.prepare(record.posting.title for record in records)
        for record in records:
            self.score(record, claude_decides=claude_decides)

    def score(self, record: Record, *, claude_decides: bool = False) -> None:
        """Set the record's fit, score, reason and verdict. With `claude_decides`, it waits for Claude's score."""
        posting, facts, scoring = record.posting, record.facts, self.profile.scoring
        text = html_to_text(posting.description_html) if posting.description_html and self.needs_text else None
        job = Job(posting, facts, utc_now(), text)
        checks = self.filters.checks(
            posting, facts, text=text, now=job.now, employer_places=partial(self.employers.of, record)
        )
        interest = self.own_words.interest_in(posting.title, facts, text)
        is_wanted_work = all(check.result == "met" for check in checks if check.key == ROLE)
        checks += self.assumptions.checks(facts, is_wanted_work=is_wanted_work or bool(interest.occupation))
        if season := past_season(facts, job.now):  # a profile without roles does not filter these
            checks.append(Check("seasons", "unknown", f"{season} is over", 0))
        fit = compute_fit(job, checks, interest, knows_role=bool(self.titles))
        record.fit, record.priority, record.to_check = criteria.round_half_up(fit.score), fit.score, fit.to_check
        record.criteria_score, reason = None, fit.reason
        if scoring.full_marks or criteria.excluded_word(scoring, posting.title):
            points, reason = criteria.score_by_criteria(scoring, posting, text or "", facts.pay)
            record.criteria_score = int(points)
            record.priority = round(100 * points / (scoring.full_marks or 100)) + fit.score / 1000  # breaks ties
        if record.claude_score is None:
            record.reasoning = reason or None
        set_verdict(record, self.profile, claude_decides=claude_decides)
        if self.profile.prefilter.roles and lifecycle.is_match_by_fit(record) and (stale_at := outdated_at(job)):
            record.recheck_at = min(stale_at, record.recheck_at or stale_at)
