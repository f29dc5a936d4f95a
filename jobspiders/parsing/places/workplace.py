"""Read whether a job is remote, hybrid or on site."""

import re
from functools import lru_cache
from typing import NamedTuple

from jobspiders.items import Fact, Workplace
from jobspiders.parsing.places.clauses import (
    JOB,
    MAX_TITLE_LENGTH,
    NEGATION,
    NEGATIVE_WORDS,
    THIS_JOB,
    clauses,
    subject_of,
)
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_REMOTE = (
    r"remote(?:ly)?|remot[oa]|home[- ]?office|home[- ]based|work(?:ing)?[- ]from[- ](?:home|anywhere)|wfh"
    r"|telecommut\w+|telework|télétravail|teletrabajo|zdaln[aie]+|ortsunabhängig"
)
_ON_SITE = r"on[- ]?site|in[- ]office|in[- ]person|office[- ]based|vor ort|presencial"
_IN_LABEL: dict[Workplace, re.Pattern[str]] = {
    "remote": lazy_compile(rf"\b(?:{_REMOTE}|virtual|distributed|anywhere|worldwide|weltweit)\b"),
    "hybrid": lazy_compile(r"\b(?:hybrid[e]?|h[ií]brid[oa]|hybrydow[ao])\b"),
    "onsite": lazy_compile(rf"\b(?:{_ON_SITE})\b"),
}
_PARTLY_REMOTE = lazy_compile(
    r"\b(?:part(?:ly|ial|ially)|teilweise|anteilig|occasional(?:ly)?|hybrid|mit|some|\d days?|[1-8]\d ?%)"
    rf" (?:im )?(?:{_REMOTE})\b"
    r"|(?<!100 % im )(?<!100% im )(?<!100% )(?<!100 % )"
    r"\b(?:home[- ]?office|télétravail)[- ](?:is |ist )?(?:possible|möglich\w*|option\w*|partiel|anteil\w*)"
)
_NOT_REMOTE = lazy_compile(r"\b(?:no|not|non|kein)[- ](?:remote|home[- ]?office)\b")
# Only a part of a title that is set apart counts: "Remote Sensing Engineer" and "Hybrid Cloud Lead" say nothing.
_TITLE_PART = lazy_compile(r"[^()\[\]|,:–—/]+")
_IN_TITLE = lazy_compile(
    r"(?:^|- |\b(?:100 ?%|fully|full|us|usa|uk|eu|or)[ -])(?:remote|hybrid|on-?site)"
    r"(?= *$| -|-(?:us|first)\b| (?:in|from|within|only|or|us|usa|uk|eu|europe|emea|position|role|möglich)\b)"
)

_KEYWORDS = Keywords(
    *(
        "remot",
        "hybrid",
        "on-site",
        "onsite",
        "on site",
        "office",
        "in-person",
        "in person",
        "from home",
        "from-home",
        "home-based",
    ),
    *("anywhere", "telecommut", "telework", "wfh", "télétravail", "days a week", "days per week", "vor ort"),
)
_LABEL = lazy_compile(r"\W*(?:(?:job |work |office )?locations?|workplace(?: type)?|work(?:ing)? \w+|arbeitsort) ?: ")
_TAG = lazy_compile(r"#li-(remote|hybrid|onsite)")
_REMOTE_WORDS = lazy_compile(rf"\b(?:{_REMOTE}|from (?:your )?home|from anywhere|(?:based|live|located) anywhere)\b")
_OFFICE = lazy_compile(rf"\b(?:{_ON_SITE}|(?<!home )(?<!home-)offices?|hq|headquarters|büro|campus|studio)\b")
_AT_WORK = lazy_compile(
    rf"\b(?:{_ON_SITE})\b(?=$|\W*$|[,.:)(]| [(–—-]| (?:in|at|as|from|with|and|only|every|daily|full|for|\d|five|monday"
    rf"|presence|attendance|work|(?:[\w-]+ )?{JOB})\b)"
    r"|\b(?:work|be|report|commute|come|based(?=.*full.time)) (?:full[- ]time |daily )?(?:in|into|from|at|out of"
    r"|to) (?:our|the) (?:[\w.,]+ ){0,3}office\b"
)
_HYBRID = lazy_compile(
    r"\bhybrid(?:es?|en)?[ ,-]+(?:work(?:ing|place)?\b|schedule|arbeit|model\b|office|in-office|policy|setup"
    r"|capacity|basis)"
    rf"|\b(?:hybrid {JOB}|{JOB} (?:is|will be) hybrid)\b(?! where| combining| that (?:combin|blend)| between)"
)
_COUNT = r"(?:[1-5]|one|two|three|four|five)"
_DAYS = lazy_compile(
    rf"\b({_COUNT})\)?\+?(?:[ -]?(?:days?|x|times|tage?n?) ?(?:a |per |each |every |/ ?|pro |die )(?:week|woche)"
    rf"| (?:in-)?office days| days? (?:in (?:the |our )?)?(?:office|{_ON_SITE})| days? (?:remote|from home))"
)
# A sentence with one of these is about some of the people or some of the jobs.
_CONDITION = lazy_compile(
    r"\b(?:if|unless|(?P<group>roles|positions|jobs|depending on (?:the |your )?(?:role|team|location)|most of"
    r"|(?:some|many|most|local|other|hybrid|office-based) (?:\w+ )?(?:teams|employees|staff|colleagues|candidates)"
    r"|(?:those|employees|people|staff|candidates|members|anyone|folks) (?:who|near|within|local|living|based"
    r"|located)))\b"
)
_PREFERENCE = lazy_compile(r"\b(?:prefer\w*|ideally|optional\w*|welcome to|encouraged?|option (?:to|of)|free to|can)\b")
# Something that lasts a short while or comes seldom is a perk or a trip, and not where the job is done.
_OCCASIONAL = lazy_compile(
    r"\b(?:(?:days?|weeks?|months?|times?|once|twice|tage|wochen)\b.{0,20}\b(?:a|per|each|every|im|pro) "
    r"(?:calendar )?(?:year|quarter|month|summer|jahr)|(?:up to|for|first) (?:\w+ )?(?:\w+ )?(?:weeks?|months?"
    r"|\d\d days)"
    r"|occasion\w+|sometimes|quarterly|monthly|annual\w*|temporar\w+|as needed|when needed|onboarding|orientation"
    r"|training|interview\w*|retreats?|off-?sites?|travel\w*|visits?|events?|meetings?|summer|august)\b"
)
_PERK = lazy_compile(r"\b(?:stipend|allowance|budget|reimburs\w+|equipment|lunch\w*|meals?|snacks|gym|salary|pay)\b")
_SKILL = lazy_compile(r"\b(?:experience\w*|familiar\w*|comfortable|knowledge|manag(?:e|ing)|support(?:ing)?)\b")
_REMOTE_WORK = lazy_compile(
    rf"$|\W*$|[,.:)(/!]| [(–—-]|[- ](?:or|and|as|in|within|from|across|for|with|only|is|are|will|if|but|too|ok|anywhere"
    rf"|work\w*|candidates?|applica\w+|options?|arrangements?|basis|eligible|possible|möglich|us|uk"
    rf"|(?:[\w-]+ ){{0,2}}{JOB})\b"
)
_ALTERNATIVE = lazy_compile(
    r"(?:\b(?:or|oder|ou)|\b(?:choose|choice|pick) (?:between|of|from) .{0,40}(?:and|,)|(?<!flexible)/|\bopen to"
    r"|\bconsider\w*|\beligible for|\boption (?:to|of|for)|\baccept\w*)"
    r" ?(?:(?:be|being|fully|full|100 ?%|an?|entirely|completely|stay|remain|hiring|work|working|go|done|based"
    r"|performed) )*$"
)
_OFFERED = lazy_compile(
    r"^,? (?:or\b|oder\b|/)|^/|^ (?:\w+ ){0,2}(?:is |are |will be |may be )(?:also |an? )?"
    r"(?:welcome|possible|available|option|considered|fine|ok|accepted|encouraged|permitted|allowed)|^ (?:ok|possible)"
)
_FULLY = lazy_compile(r"\b(?:fully|100 ?%|entirely|completely|permanently|vollständig|komplett|full)[ -](?:im |en )?$")
_REFUSED_BEFORE = lazy_compile(
    rf"(?:\b(?:{NEGATIVE_WORDS}|non)|n['’]t)[ -]"
    r"(?:(?:an?|be|to|for|of|de|fully|100%|done|performed|worked|work|eligible|open|able|available|offer\w*|allow\w*"
    r"|consider\w*|accept\w*|support|accommodate|provide|permit|option|possibility|currently|hiring|hire|suitable"
    r"|hybrid or|im) )*$"
)
_REFUSED_AFTER = lazy_compile(
    r"(?: [\w-]+){0,4}?(?: not|n['’]t| nicht) (?:be |an? |currently )?"
    r"(?:considered|available|offered|possible|option|permitted|allowed|eligible|supported|accepted|möglich)"
    r"|(?: work\w*)? ?[:?] no\b"
)
_EXPECTED = lazy_compile(r"\b(?:must|required?|requires|expected|need to|will|mandatory|only)\b|['’]ll\b")
_REQUIRED = lazy_compile(r"\b(?:must|required?|requires|mandatory)\b")
_IS_OR_CAN_BE = lazy_compile(r"\b(?:is|be|fully|100 ?%) $|\bthis is an? $")
_REFUSED_HYBRID = lazy_compile(r"(?:\bor |/)hybrid|hybrid(?: or|/)")
_NAMES_THE_JOB = lazy_compile(rf"(?:[- ]first)?,? (?:(?!(?:in|at|for|the|this|with|and|of)\b)[\w-]+ ){{0,2}}{JOB}\b")
_DONE = lazy_compile(
    r"(?:\b(?:based|located|performed|done|held|worked|filled|requires?|daily|regular|entirely) )+(?:\w+ly |100 ?% )?$"
)
_OTHER_JOBS = lazy_compile(r"\b(?:roles|positions|jobs)\b")
_YOU, _OR = lazy_compile(r"\byou\b"), lazy_compile(r"\bor\b")
_THE_COMPANY = lazy_compile(r"^\W*(?:we|our (?:team|staff))\b(?!.*\byou\b)|\bemployees\b")
_SHARE_OF_THE_TIME = lazy_compile(r"\b[1-8]\d ?% of|\bsome days|\bon (?:mon|tues|wednes|thurs|fri)days?")
_WITH_TRIPS = lazy_compile(r"\b(?:with|and|plus|apart from|except)\b|[(,](?! ?(?:up to|for))")
_DAILY = lazy_compile(r"\b(?:every ?day|daily|full[- ]time|100 ?%|fully|monday(?: ?[-–] ?| to | through )friday)")
_AT_FIRST = lazy_compile(r"(?<!-)\b(?:first|during|initial\w*)\b")
_OR_REMOTE = lazy_compile(r"\bor (?:\w+ )?remote|\bremote(?:ly)?,? or\b|\bopen to remote")
_ONE_OPTION = lazy_compile(rf"\b{JOB} (?:can|may|could) ")
_ALL_WEEK = ("5", "five")
_RANGE_START = lazy_compile(r"(?:[1-4]|three|four) ?(?:-|–|to|or) ?$")


class Claim(NamedTuple):
    """What one sentence says about where the job is done."""

    workplace: Workplace | None  # None if it says only that the job is not remote
    is_firm: bool  # it states this job's terms, and not the company's habits
    evidence: str = ""


def workplace_in_location(location: str) -> Fact[Workplace] | None:
    """Return the workplace that one entry of a location names. Remote wins over hybrid and on site."""
    lower = _NOT_REMOTE.sub("onsite", _PARTLY_REMOTE.sub("hybrid", location.lower()))
    return next((Fact(kind, location) for kind, words in _IN_LABEL.items() if words.search(lower)), None)


@lru_cache(maxsize=2**14)
def workplace_in_title(title: str) -> Fact[Workplace] | None:
    """Read a part of the title that is set apart, as in "Analyst (Remote)"."""
    found = [
        mode
        for part in map(str.strip, _TITLE_PART.findall(title[:MAX_TITLE_LENGTH]))
        if _IN_TITLE.search(part.lower()) and (mode := workplace_in_location(part))
    ]
    return min(found, key=lambda mode: list(_IN_LABEL).index(mode.value), default=None)


def mentions_an_office(words: str) -> bool:
    """Tell whether words that offer remote work offer an office as well."""
    lower = words.lower()
    return bool(_OFFICE.search(lower) or _IN_LABEL["hybrid"].search(lower) or _OR_REMOTE.search(lower))


def claims_in_body(prose: Prose) -> list[Claim]:
    """Return what the description says about this job. Perks such as "work from anywhere in August" do not count."""
    return [
        claim._replace(evidence=prose.text[start:end].strip())
        for start, end in _KEYWORDS.first_spans(prose)
        for claim in _claims(prose.lower[start:end].strip())
    ]


@lru_cache(maxsize=4096)
def _claims(sentence: str) -> tuple[Claim, ...]:
    if tags := _TAG.findall(sentence):
        return tuple(Claim(kind, is_firm=False) for kind in _IN_LABEL if kind in tags)
    if sentence.endswith("?") or "whether" in sentence:
        return ()
    claims = [claim for clause in clauses(sentence) if (claim := _claim(clause))]
    # "This role is hybrid, but we are open to remote" offers both.
    return (claims[-1],) if claims and claims[-1].workplace == "remote" else tuple(claims)


def _claim(clause: str) -> Claim | None:
    away = [word for word in _REMOTE_WORDS.finditer(clause) if _is_about_work(word, clause)]
    condition = _CONDITION.search(clause)
    is_for_some = condition is not None and not (condition["group"] and THIS_JOB.search(clause, 0, condition.start()))
    if any(_is_refused(word, clause) for word in away):
        if is_for_some or (_PERK.search(clause) and not THIS_JOB.search(clause)):
            return None
        office = _office_claim(_REFUSED_HYBRID.sub("", NEGATION.sub("", clause)))
        # "Not remote in Colorado" leaves other places.
        is_firm = not any(clause.startswith((" in ", " from ", " outside "), word.end()) for word in away)
        return Claim(office.workplace if office else None, is_firm)
    if any(_offers_remote(word, clause) for word in away):
        return Claim("remote", is_firm=False)
    claim = None if is_for_some else _office_claim(clause)
    return claim._replace(is_firm=False) if claim and _ONE_OPTION.search(clause) else claim


def _is_about_work(word: re.Match[str], clause: str) -> bool:
    """Tell "a remote role" from "remote sites" and "remote sensing"."""
    if word[0] != "remote" or _REMOTE_WORK.match(clause, word.end()):
        return True
    before = clause[: word.start()]
    return bool(_LABEL.fullmatch(before) or (THIS_JOB.search(before) and _IS_OR_CAN_BE.search(before)))


def _is_refused(word: re.Match[str], clause: str) -> bool:
    return bool(_REFUSED_BEFORE.search(clause, 0, word.start()) or _REFUSED_AFTER.match(clause, word.end()))


def _offers_remote(word: re.Match[str], clause: str) -> bool:
    """Tell whether this word says that the job may be done remotely all the time."""
    before, after = clause[: word.start()], clause[word.end() :]
    is_full = bool(_FULLY.search(before))
    is_choice = bool(_ALTERNATIVE.search(before) or _OFFERED.search(after))
    if not is_full and _is_part_of_the_time(word, clause, is_choice=is_choice):
        return False
    if label := _LABEL.match(clause):
        return is_choice or not clause.startswith("hybrid", label.end())
    is_this_job = bool(THIS_JOB.search(clause)) and not before.startswith(("if ", "for "))
    if not is_this_job and (_PERK.search(clause) or _SKILL.search(before) or _OTHER_JOBS.search(clause)):
        return False
    is_named = bool(_NAMES_THE_JOB.match(after))
    if is_choice or (is_full and (is_named or _OR.search(before))):
        return True
    if "office" in word[0] and not is_full:
        return False  # in German postings, "Homeoffice" alone means some days of the week
    subject = subject_of(_DONE.sub("", before))
    if is_this_job:
        return subject != "other" or is_full or is_named
    return subject == "candidate" and not _CONDITION.search(before) and (is_full or bool(_YOU.search(before)))


def _is_part_of_the_time(word: re.Match[str], clause: str, *, is_choice: bool) -> bool:
    if _PARTLY_REMOTE.search(clause) or _SHARE_OF_THE_TIME.search(clause, word.end(), word.end() + 40):
        return True
    if days := _DAYS.search(clause):
        # The days may belong to the other choice: "remote, or three days a week in our office".
        first, second = sorted((days.start(), word.start()))
        if not (is_choice and _OR.search(clause, first, second)):
            return days[1] not in _ALL_WEEK or bool(_OFFICE.search(clause))
    for_a_while = _OCCASIONAL.search(clause, max(0, word.start() - 30), word.end() + 45)
    return for_a_while is not None and not _WITH_TRIPS.search(clause, word.end(), for_a_while.end())


def _office_claim(clause: str) -> Claim | None:
    """Return the claim that the job is done at the employer's, on all days or on some."""
    label = _LABEL.match(clause)
    if label and (modes := [kind for kind in ("hybrid", "onsite") if _IN_LABEL[kind].search(clause, label.end())]):
        return Claim("hybrid" if "hybrid" in modes else "onsite", is_firm=True)
    if claim := _days_claim(clause):
        return claim
    if hybrid := _HYBRID.search(clause) or _PARTLY_REMOTE.search(clause):
        is_beside_the_point = NEGATION.search(clause, 0, hybrid.end()) or _SKILL.search(clause, 0, hybrid.start())
        return None if is_beside_the_point else Claim("hybrid", is_firm=bool(THIS_JOB.search(clause)))
    word = _AT_WORK.search(clause)
    if not word or NEGATION.search(clause, 0, word.end()) or _PREFERENCE.search(clause, 0, word.end() + 25):
        return None
    before, after = clause[: word.start()], clause[word.end() :]
    subject = subject_of(_DONE.sub("", before))
    if _NAMES_THE_JOB.match(after) and not _SKILL.search(before):
        return Claim("onsite", is_firm=True)
    if subject == "job" and THIS_JOB.search(clause) and not _OCCASIONAL.search(after, 0, 50):
        return Claim("onsite", is_firm=True)
    is_daily = bool(_DAILY.search(clause))
    if is_daily and before.strip() in ("we work", "we are"):
        return Claim("onsite", is_firm=False)
    if subject == "candidate" and (is_daily or _EXPECTED.search(clause)) and not _OCCASIONAL.search(clause):
        # "You must work on site" may leave some days at home.
        return Claim("onsite" if is_daily else None, is_firm=is_daily or bool(_REQUIRED.search(clause)))
    return None


def _days_claim(clause: str) -> Claim | None:
    """Read a number of days a week at the office or at home."""
    days = _DAYS.search(clause)
    if not days or NEGATION.search(clause, 0, days.start()) or _AT_FIRST.search(clause):
        return None
    near = clause[max(0, days.start() - 60) : days.end() + 45]
    away, is_expected = _REMOTE_WORDS.search(near), _EXPECTED.search(clause)
    is_optional = not is_expected and (_PREFERENCE.search(clause) or _PERK.search(clause))
    if not away and (is_optional or not _OFFICE.search(near)):
        return None
    is_firm = bool(THIS_JOB.search(clause) or (is_expected and not _THE_COMPANY.search(clause, 0, days.start())))
    is_all_week = days[1] in _ALL_WEEK and not _RANGE_START.search(clause, 0, days.start())
    return Claim("onsite" if is_all_week else "hybrid", is_firm)
