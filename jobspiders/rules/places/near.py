"""The `near` condition: a job is within the radius of one of the user's places, or remote and open to it."""

from dataclasses import replace
from functools import lru_cache

from jobspiders.config.loader import InvalidKey
from jobspiders.config.profile import Prefilter
from jobspiders.items import Facts, Place
from jobspiders.parsing.places.countries import countries_in
from jobspiders.parsing.places.near import find_near, join_addresses, parse_radius, similar_name
from jobspiders.parsing.places.states import state_code, state_label
from jobspiders.parsing.places.time_zones import offset_at
from jobspiders.patterns import lazy_compile
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.places.commute import KEY, UNLIKELY, Commute, Finding
from jobspiders.rules.places.countries import (
    MAX_LABEL_LENGTH,
    check_remote_countries,
    names_only_countries,
    not_open,
    reject_by_country,
    says_remote,
)
from jobspiders.rules.places.workplace import is_remote_only

MAX_PLACES = 50
_ONE_NAME = lazy_compile(r"(?!.* (?:or|and|oder|und) )[\w .'’-]+")
_ORDER = {"not_met": 0, "unknown": 1, "met": 2}


class NearCondition:
    """The user's places and radius. Creating it raises InvalidKey for one that cannot be understood."""

    def __init__(self, wanted: Prefilter, countries: frozenset[str]) -> None:
        if len(wanted.near) > 2 * MAX_PLACES or len(names := join_addresses(wanted.near)) > MAX_PLACES:
            raise InvalidKey("near", f"name at most {MAX_PLACES} places. A state counts as one.")
        self.remote = wanted.remote
        self.commutes = []
        for name in names:
            if not (near := find_near(name, countries)):
                raise InvalidKey("near", f'"{name}" is not a city, metro area or state. {_hint(name)}')
            radius = parse_radius(wanted.radius, near.country)
            if wanted.radius and not radius:
                raise InvalidKey(
                    "radius", f'"{wanted.radius}" is not a distance of up to 5000km. Write it as 50mi or 30km.'
                )
            self.commutes.append(Commute(near, radius, is_only_one=len(names) == 1))
        self._countries = frozenset(each.near.country for each in self.commutes)
        self._compare = lru_cache(maxsize=65536)(self._compare_with_all)

    def __call__(self, job: Job) -> Check | None:
        """Return the better of the job's results as a local and as a remote job."""
        facts = job.facts
        if self.remote in ("only", "true"):
            # The places say where the user lives. Whether the job is remote at all is for `remote` to check.
            return _best([self._as_remote(commute, job) for commute in self.commutes])
        checks = [self._as_local(job)]
        if self.remote not in ("never", "false") and facts.remote is not False and checks[0].result != "met":
            remote = _best([self._as_remote(commute, job) for commute in self.commutes])
            if self.remote == "maybe" and remote.result != "not_met":
                # The `remote` condition already tells the user of a job that has no office at all.
                remote = Check(
                    KEY, "unknown", "" if is_remote_only(facts) else "no office near you", 0.3 * remote.strength
                )
            if facts.remote:
                checks.insert(0, remote._replace(words=f"remote, {remote.words}") if remote.result == "met" else remote)
            elif remote.result != "not_met" and (facts.evidence.get("workplace") or names_only_countries(facts)):
                checks.append(
                    Check(KEY, "unknown", "may be remote; no office near you is named", 0.7 * remote.strength)
                )
        return _best(checks)

    def _as_local(self, job: Job) -> Check:
        facts, label = job.facts, job.posting.location or ""
        sites = _sites(label, facts)
        findings = [self._compare(place) for place in sites]
        listed = _best([finding.check for finding in findings]) if findings else None
        if listed and listed.result == "met":
            return listed
        has_town = any(place.latitude is not None for place in sites)
        if facts.text_places:
            in_text = _best([self._compare(place).check for place in facts.text_places])
            if in_text.result == "met" and has_town:
                return Check(KEY, "unknown", f"listed elsewhere, but the posting names a place {in_text.words}", 0.55)
            if in_text.result == "met":
                return in_text
            if in_text.result == "not_met" and listed and listed.result == "unknown" and not has_town:
                return Check(KEY, "unknown", "the posting names a place that is not near you", UNLIKELY)
        if abroad := reject_by_country(self._countries, job):
            # A foreign town may lie just across the border, or share its name with one nearby.
            is_close = any(
                each.check.result == "unknown" and place.city for each, place in zip(findings, sites, strict=True)
            )
            if not is_close:
                return abroad._replace(key=KEY)
        if not findings and facts.remote:
            return Check(KEY, "not_met", "names no workplace", 0, label)
        findings = findings or [Finding(Check(KEY, "unknown", "place not stated", 0.35), is_vague=True)]
        if not (has_town or facts.text_places) and all(each.is_vague for each in findings):
            findings += filter(None, (each.by_employer_name(job.posting.company or "") for each in self.commutes))
        if has_town and facts.unplaced and not facts.possible_countries and not facts.remote and len(facts.places) == 1:
            findings.append(Finding(Check(KEY, "unknown", "may have other places", UNLIKELY), is_vague=True))
        best = _best([self._with_other_jobs(each.check, job) if each.is_vague else each.check for each in findings])
        return best._replace(evidence=f"{label[:MAX_LABEL_LENGTH]}: {best.words}") if best.result == "not_met" else best

    def _with_other_jobs(self, check: Check, job: Job) -> Check:
        """Make a vague place as likely to be near as the employer's other jobs are. This never filters."""
        others = [(self._compare(place), count) for place, count in job.employer_places() if place.latitude is not None]
        others = [(finding, count) for finding, count in others if not finding.is_vague]
        if not others:
            return check
        total = sum(count for _, count in others)
        share = sum(count for finding, count in others if finding.check.result == "met") / total
        trust = total / (total + 1)
        # One other job nearby shows that the employer is here at all, which counts for more than each further one.
        by_others = 0.85 * share**0.5 + 0.5 * check.strength * (1 - share**0.5)
        strength = (1 - trust) * check.strength + trust * by_others
        where = "most" if share > 0.5 else "some" if share else "none"
        return check._replace(
            words=f"{check.words} ({where} of the employer's other jobs are near you)", strength=strength
        )

    def _as_remote(self, commute: Commute, job: Job) -> Check:
        facts, near = job.facts, commute.near
        offset = offset_at(near.country, near.point) if facts.utc_offsets else None
        check = check_remote_countries(frozenset([near.country]), job, () if offset is None else [offset])
        check, quote = check._replace(key=KEY), facts.evidence.get("states", "")
        if check.result == "not_met" or not near.state:
            return check
        required = {state for state in facts.required_states if state.startswith(near.country)}
        if near.state in facts.excluded_states or (required and near.state not in required):
            words = f"not open in {state_label(near.state)}"
            # Someone who looks near Kansas City may live on either side of the state line.
            if (commute.states.intersection(required) if required else commute.states).difference(
                facts.excluded_states
            ):
                return Check(KEY, "unknown", words, 0.35, quote)
            return not_open(KEY, state_label(near.state), quote)
        if check.result != "met":
            return check
        if required:
            return check._replace(words=f"open in {state_label(near.state)}")
        return self._named_elsewhere(commute, facts) or check

    def _named_elsewhere(self, commute: Commute, facts: Facts) -> Check | None:
        """Return a doubt if a remote job names only other parts of the user's country, as "Remote - Texas" does."""
        country, state = commute.near.country, commute.near.state
        listed = [place for place in facts.places if place.country == country]
        in_text = [place for place in facts.text_places if place.country == country and not place.city]
        named = [*listed, *in_text] if all(place.city or place.region for place in listed) else in_text
        if not named or any(
            state_code(country, place.region) == state or self._compare(place).check.result == "met" for place in named
        ):
            return None
        has_open_entry = any(says_remote(place) and not place.country for place in facts.places)
        has_state = any(not place.city for place in named)
        where = "other states" if has_state else named[0].city
        strength = 0.35 if has_state else 0.75 if has_open_entry else 0.55
        return Check(KEY, "unknown", f"remote, but it names {where}", strength)

    def _compare_with_all(self, place: Place) -> Finding:
        findings = (commute.compare(place) for commute in self.commutes)
        return max(findings, key=lambda finding: _rank(finding.check))


def _sites(label: str, facts: Facts) -> list[Place]:
    """Return the places that may be workplaces. A town in a longer name, such as "Independence West Creek", is one."""
    sites = [place for place in facts.places if place.city or not says_remote(place)]
    known = [place for place in sites if place.country or place.city]
    if len(known) == 1 < len(sites) and known[0].city and _ONE_NAME.fullmatch(label):
        return [replace(known[0], text=label)]
    return sites


def _best(checks: list[Check]) -> Check:
    return max(checks, key=_rank)


def _rank(check: Check) -> tuple[int, float]:
    return _ORDER[check.result], check.strength


def _hint(name: str) -> str:
    if countries_in(name):
        return "Put a country under `countries`."
    if similar := similar_name(name):
        return f'Did you mean "{similar}"?'
    return 'Name the nearest town with its state or country, as in "Plano, TX".'
