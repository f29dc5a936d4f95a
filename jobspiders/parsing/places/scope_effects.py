"""Decide from a clause's wording whether it requires, allows or rules out the places that it names."""

import re
from enum import IntEnum, auto

from jobspiders.parsing.places.clauses import JOB, NEGATION, THIS_JOB, subject_of
from jobspiders.patterns import lazy_compile


class Effect(IntEnum):
    """What a statement does to the countries of a job."""

    REQUIRES = auto()  # "You must live in Spain": there and nowhere else
    LOCATES = auto()  # "This role is based in Spain": there, and in any place that the location lists
    IMPLIES = auto()  # "You must be allowed to work in Spain": there, if nothing else names a place
    ADDS = auto()  # "We also hire in Spain": there, and perhaps elsewhere
    OPENS = auto()  # "We hire anywhere", "Spain or a neighbouring country": in places that are not named
    EXCLUDES = auto()  # "Anywhere except Spain"


_MUST = lazy_compile(
    r"\b(?:must|needs? to|required?|requires|ha(?:ve|s) to|only|restricted|limited|exclusively|muss)\b"
)
WELCOME = lazy_compile(
    r"\b(?:also|welcom\w+|encourag\w+|as well|too|such as|including|e\.g|prefer\w*|ideal\w*|a plus)\b"
)
ACCEPTED = lazy_compile(r"\b(?:open|consider\w*|accept\w*|eligible|apply|hir(?:e|ing)|looking for|seeking|available)\b")
_NO_NEED = lazy_compile(r"(?:\bnot|n['’]t|\bno) (?:need|have to|required?|necessar|limited|restricted|matter)|need not")
_OR_MOVE = lazy_compile(r"\breloca\w+")
REFUSED = lazy_compile(r"(?:\bnot|n['’]t|\bcannot) (?:be )?(?:eligible|considered|accepted|apply|hired)|\bineligible")
YOU = lazy_compile(r"\b(?:you|candidates|applicants)\b")
# In "Based in Paris, we make maps" the subject comes last.
_SUBJECT_FOLLOWS = lazy_compile(r", (?:we|our|the company|(?:[\w.&-]+ ){1,3}(?:is|has|was|\w+s (?:a|an|the)))\b")


def effect_of_lead(lead: re.Match[str], lower: str) -> Effect | None:
    """Decide what the places after `lead` mean, from the subject, the verbs and the negations of the clause."""
    before = lower[: lead.start()]
    if lead[0].startswith("join"):
        return Effect.IMPLIES
    if lead["hire"]:
        if not re.search(r"\bwe\b|^\W*(?:currently |now |only )?$", before):
            return None
    elif lead["people"]:
        is_invited = ACCEPTED.search(lower) or WELCOME.search(lower) or _MUST.search(before)
        if not is_invited or subject_of(f"{before}candidates") == "other":
            return None
    elif (
        (subject := subject_of(before)) == "other"
        and not re.search(rf"^\W*this is an? (?:.{{0,60}}{JOB}\W*|(?:[\w-]+,? ){{0,4}})$", before)
    ) or (subject == "candidate" and not _states_terms(before, lower)):
        return None
    if _NO_NEED.search(lower):
        return Effect.OPENS
    is_negated = bool(NEGATION.search(before.rpartition(",")[2]) or REFUSED.search(lower, lead.end()))
    if lead["outside"]:
        if is_negated:
            return Effect.REQUIRES
        return (
            Effect.EXCLUDES
            if _MUST.search(lower) or "outside" not in lead["outside"] or "any" in lead[0]
            else Effect.OPENS
        )
    if is_negated:
        return None if lead["permit"] else Effect.EXCLUDES
    if lead["permit"]:
        return None if WELCOME.search(lower) else Effect.IMPLIES
    if WELCOME.search(lower) or _OR_MOVE.search(lower):
        return Effect.ADDS
    if _MUST.search(lower):
        return Effect.REQUIRES
    return Effect.ADDS if lead["hire"] and not THIS_JOB.search(lower) else Effect.LOCATES


def _states_terms(before: str, lower: str) -> bool:
    """Tell "You must be based in Spain" from "Candidates based in Spain get lunch vouchers"."""
    if not YOU.search(lower) and not _MUST.search(before) and _SUBJECT_FOLLOWS.search(lower, len(before)):
        return False
    if THIS_JOB.search(before) or _MUST.search(before) or ACCEPTED.search(lower) or WELCOME.search(lower):
        return True
    return bool(re.search(r"\byou\b|\bshould\b|^\W*(?:(?:be|currently|fully|100 ?%|remote|work),? )*$", before))


def effect_of_place_first(match: re.Match[str], lower: str) -> Effect | None:
    """Decide what a phrase that starts with its places means, as in "US-based candidates only"."""
    before, after = lower[: match.start()], lower[match.end() :]
    ends_here = not re.match(
        r" (?!(?:only|and|or|to|for|at|with|is|are|may|will|can|need|role|position|remote)\b)\w", after
    )
    if not ends_here:
        return None
    if before.endswith("non-"):
        return Effect.EXCLUDES if "only" in lower and not NEGATION.search(lower) else None
    is_terms: object
    if match["only"]:
        is_terms = re.search(rf"^\W*$|\b(?:remote|{JOB})\W+(?:is )?$", before)
    elif match["people"] or (match["residents"] or "").endswith("s"):
        is_terms = _MUST.search(lower) or ACCEPTED.search(lower) or WELCOME.search(lower) or "this is" in before
    else:
        is_terms = subject_of(before) != "other" and (_MUST.search(lower) or THIS_JOB.search(before))
    if not is_terms:
        return None
    if _NO_NEED.search(lower):
        return Effect.OPENS
    if NEGATION.search(before) or REFUSED.search(after):
        return Effect.EXCLUDES
    if WELCOME.search(lower):
        return Effect.ADDS
    if re.match(r" (?:must|need|are required|will need)", after):
        return None  # "US-based candidates must pass a check" leaves room for others
    return Effect.REQUIRES if _MUST.search(lower) else Effect.LOCATES
