"""Turns sentences and a CV into the answers for a profile, for `init` and for the site's first page."""

from dataclasses import replace
from pathlib import Path

from jobspiders.admin.setup.answers import Answers, Cv, read_line
from jobspiders.config.profile import Profile
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.wishes.reader import read_sentence
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.rules.own_words import beyond_roles

EXAMPLE = "new-grad nurse within 50 miles of Dallas"


class AnswerCollector:
    """Collects the answers for one profile, and remembers how each sentence was read."""

    def __init__(self, home: Home, answers: Answers) -> None:
        self.home, self.answers = home, answers
        self.skills = home.load_skills()
        self.wishes: list[Wishes] = []

    def add_cv(self, path: Path) -> None:
        from jobspiders.admin.setup.cv import read_cv  # slow, and most users give a sentence

        self.answers = replace(self.answers, cv=read_cv(path, self.skills))

    def add_sentence(self, typed: str) -> None:
        """Add a sentence. Raise InputError if it gives no condition."""
        wishes = read_sentence(typed, self.home.occupations, self.skills)
        if not wishes.conditions() and not (self.answers.cv or self.answers.titles):
            reason = "; ".join(wishes.not_understood) or f'"{read_line(typed)}" names no work and no place'
            raise InputError(f"{reason.rstrip('?')}. Write it as in: {EXAMPLE}")
        self._add_wishes(wishes)

    def add_place(self, typed: str) -> None:
        """Add the answer to "Where?", which is often the bare name of a small town."""
        for text in (typed, f"near {typed}"):
            wishes = read_sentence(text, self.home.occupations, self.skills)
            if wishes.near or wishes.countries or wishes.workplaces or "anywhere" in typed.lower():
                self._add_wishes(replace(wishes, roles=[]))
                return
        raise InputError("; ".join(wishes.not_understood) or "That is no town or country that jobspiders knows.")

    def notes(self, profile: Profile, how_to_add_a_role: str) -> list[tuple[str, str]]:
        """Return a label and a note for the words that only rank, and for whatever was not understood or used."""
        cv = self.answers.cv or Cv()
        liked = [*cv.skills, *(words for each in self.wishes for words in (*each.skills, *each.own_words))]
        roles = profile.prefilter.roles
        liked = [
            words for words in beyond_roles(liked, roles, self.skills) if words.lower() not in map(str.lower, roles)
        ]
        avoided = [words for each in self.wishes for words in each.avoided_words]
        lines = [("Ranks higher", ", ".join(dict.fromkeys(liked))), ("Ranks lower", ", ".join(avoided))]
        lines += [("Not understood", note) for each in self.wishes for note in each.not_understood]
        lines += [("Not used", note) for each in self.wishes for note in each.left_out()]
        lines += [("Check", note) for each in self.wishes for note in each.doubts]
        lines += [("Check", note) for note in self._doubts(profile, how_to_add_a_role)]
        return [line for line in lines if line[1]]

    def _doubts(self, profile: Profile, how_to_add_a_role: str) -> list[str]:
        lexicon, wanted = self.home.occupations, profile.prefilter
        if not (wanted.roles or wanted.include_titles):
            cause = "your current job was not recognised" if self.answers.cv else "no role was named"
            return [f"{cause}, so every title passes. {how_to_add_a_role}"]
        unknown = [role for role in wanted.roles if not (lexicon.of_title(role) or lexicon.in_text(role, fields=True))]
        # A rare trade is no mistake, and a mistake is seldom in the first letter.
        meant = {
            role: title for role in unknown for title in lexicon.suggest(role, 1) if title[0].lower() == role[0].lower()
        }
        return [f'"{role}": did you mean {title}?' for role, title in meant.items()]

    def _add_wishes(self, wishes: Wishes) -> None:
        """Add what one sentence asks for. It only fills the gaps that the earlier sentences left."""
        currency = next(iter(local_currencies(wishes.country_codes())), None)
        for earlier in self.wishes:
            if earlier.pay and not earlier.pay.currency:
                earlier.pay = replace(earlier.pay, currency=currency)
        self.wishes.append(wishes)
        conditions = {key: value for each in reversed(self.wishes) for key, value in each.conditions().items()}
        sentences = (*self.answers.sentences, wishes.text)
        self.answers = replace(self.answers, sentences=sentences, conditions=conditions)
