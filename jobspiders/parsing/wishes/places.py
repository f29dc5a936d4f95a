"""Reads where a sentence wants to work: places, countries, a radius, and remote or not."""

import re

from jobspiders.items import Workplace
from jobspiders.parsing.places import countries_in
from jobspiders.parsing.places.near import Near, find_near, parse_radius
from jobspiders.parsing.wishes.alternatives import with_alternatives
from jobspiders.parsing.wishes.evidence import Evidence
from jobspiders.parsing.wishes.found import Found
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.namesakes import choose_namesakes
from jobspiders.parsing.wishes.place_names import take_names
from jobspiders.parsing.wishes.result import WORKPLACES, Wishes
from jobspiders.parsing.wishes.terms import allowed
from jobspiders.parsing.wishes.text import OR, TAKEN, Sentence, Stance, phrase
from jobspiders.patterns import lazy_compile

_EITHER = rf"(?: ?/ ?|,? {OR} |, )"
_WORKPLACES: dict[Workplace, re.Pattern[str]] = {
    "hybrid": phrase(
        r"""hybrid[eo]?(?! (?:cloud|vehicle|app)\w*)|hibrid[oa]|(?:partly|partially|teilweise) (?:remote|home ?office)
        |(?:mit|anteilig) home ?office|teletravail partiel|(?<=avec )teletravail
        |(?<!last )(?<!past )\d(?: ?- ?\d)? days?(?: (?:a|per) week)? (?:in (?:the )?office|on ?site|remote
        |from home)"""
    ),
    "remote": phrase(
        r"""(?:(?:fully|full|100 ?%|komplett|voll|en|im) )*(?:remote(?:ly| only| first)?(?! sensing)|remoto|remota
        |(?:work(?:ing)? )?from home|work at home|home based|wfh|telecommut\w+|home ?office|von zu ?hause(?: aus)?
        |teletravail|a distance|teletrabajo|desde casa|a distancia)"""
    ),
    "onsite": phrase(
        rf"""on ?site|in (?:the |an )?(?:office|person)|office based|office(?={_EITHER}(?:hybrid|remote))
        |(?<=hybrid or )office|(?<=remote or )office|vor ort|im buro|(?:en )?presen[ct]i[ae]l|sur (?:site|place)"""
    ),
}
_RADIUS = phrase(
    r"""(?:(?:with)?in (?:an? |about )?|up to |max\.? |(?:im |in einem )?umkreis (?:von )?|(?:a )?moins de |a menos de
      |(?:dans un )?rayon de |(?:en un )?radio de |a |\+ ?)?
    (?P<distance>\d{1,5}(?:[.,]\d)?[ -]?(?:mi|miles?|meilen|millas|kms?|kilomet(?:er|re|ro)[sn]?))
    (?: radius| umkreis)?"""
)
_TRAVEL_TIME = phrase(
    r"""(?:within |up to )?(?:an?|one|half an|\d{1,3}) (?:hours?|min(?:ute)?s?)(?:'s)?
    (?: drive| commute)?"""
)
_ALTERNATIVE = lazy_compile(rf"\b{OR}\b|/")
_ANYWHERE = phrase(r"(?:from )?(?:anywhere(?: in the world)?(?! but)|worldwide|globally|nationwide|weltweit|uberall)")
_NEAR_ME = phrase(r"near me|nearby|close to (?:me|home)|in my area|in meiner nahe|pres de chez moi|cerca de mi")
_RELOCATES = phrase(r"(?:(?:willing|happy|ready|open|able) to |can |will )relocat\w+(?! to)|umzugsbereit")


def take_places(sentence: Sentence, wishes: Wishes, meanings: Meanings) -> None:
    """Read the places and workplaces."""
    spans: dict[tuple[int, int], tuple[Workplace, Stance]] = {}
    for workplace, match in [
        (kind, match) for kind, words in _WORKPLACES.items() for match in words.finditer(sentence.rest)
    ]:
        if TAKEN not in sentence.rest[slice(*match.span())]:  # "partly remote" is hybrid
            spans[match.span()] = workplace, sentence.take_span(*match.span())
    distance = next((match["distance"] for match, _ in sentence.take(_RADIUS)), None)
    for match in _TRAVEL_TIME.finditer(sentence.rest):
        if not (match[0].startswith("within") or sentence.rest.startswith((" of ", " from "), match.end())):
            continue  # "$30 an hour"
        sentence.blank(*match.span())
        wishes.not_understood.append(f'"{match[0]}": give a distance, such as 30 miles')
    for match, _ in sentence.take(_NEAR_ME):
        wishes.not_understood.append(f'"{sentence.text[slice(*match.span())]}": name the place')
    goes_anywhere = "wanted" in [stance for _, stance in sentence.take(_RELOCATES)]
    evidence = Evidence(sentence, meanings.languages() if wishes.language == "en" else [wishes.language])
    found = choose_namesakes(list(take_names(sentence, wishes, meanings)), sentence, evidence, wishes)
    found = _widened(_with_nations(with_alternatives(found, sentence, wishes.unknown_places, meanings)))
    goes_anywhere |= bool(list(sentence.take(_ANYWHERE))) and not any(kind == "remote" for kind, _ in spans.values())
    remote = [span for span, (kind, stance) in spans.items() if kind == "remote" and stance != "unwanted"]
    _add_places(sentence, wishes, found, remote, goes_anywhere=goes_anywhere)
    wishes.workplaces = allowed(spans.values(), WORKPLACES)
    if wishes.workplaces == ["remote"] and any(_is_alternative(sentence, span, found) for span in remote):
        wishes.workplaces, wishes.or_remote = [], True
    if distance:
        wishes.radius = parse_radius(distance) if wishes.near else None
        if not wishes.radius:
            question = "it needs places whose positions are known" if wishes.doubts else "from which town?"
            wishes.not_understood.append(f'"{distance}": ' + ("that is too far" if wishes.near else question))
        elif not spans and not wishes.countries:  # a remote job is not within any distance
            wishes.workplaces, wishes.is_workplace_assumed = ["hybrid", "onsite"], True


def _with_nations(found: list[Found]) -> list[Found]:
    """Read "Scotland" as a state beside places outside it. As its country it would only confirm them."""
    states = {each.place.state for each in found if isinstance(each.place, Near) and each.stance != "unwanted"}

    def as_state(each: Found) -> Found:
        state = find_near(f"{each.name} state", ["GB"]) if states and each.place == "GB" else None
        return each._replace(place=state) if state and state.country == "GB" and state.state not in states else each

    return list(map(as_state, found))


def _widened(found: list[Found]) -> list[Found]:
    """Replace the towns of a country that stands for one of its regions, because they would narrow it again."""
    whole = {each.place for each in found if each.is_widened}
    return [
        each._replace(place=each.place.country)
        if isinstance(each.place, Near) and each.place.country in whole and each.stance != "unwanted"
        else each
        for each in found
    ]


def _add_places(
    sentence: Sentence, wishes: Wishes, found: list[Found], remote: list[tuple[int, int]], *, goes_anywhere: bool
) -> None:
    wishes.avoided_places = [each.place for each in found if each.stance == "unwanted"]
    wanted = [each for each in found if each.stance == "wanted" and not each.is_home]
    # Where the writer lives counts only if they name no other place, or beside remote work.
    homes = [each for each in found if each.stance == "wanted" and each.is_home]
    if remote or not (wanted or goes_anywhere):
        # "Remote in Europe, I live in Portugal" asks for what can be done from Portugal.
        own = {each.place for each in homes}
        wanted = [each for each in wanted if isinstance(each.place, Near) or not own & countries_in(each.place)] + homes
    for each in found:
        if each.stance == "optional" and not wanted:
            wishes.own_words.append(sentence.text[each.start : each.end])
        elif each in wanted or each.stance == "optional":
            wishes.doubts += [doubt for doubt in each.doubts if doubt not in wishes.doubts]
            wishes.unsure_countries += [one.country for one in each.readings if len(each.readings) > 1]
            if isinstance(each.place, Near):
                wishes.near += [] if each.place in wishes.near else [each.place]
            elif each.place not in wishes.countries:
                wishes.countries.append(each.place)
                wishes.remote_from += [each.place] if remote else []
    avoided = {code for place in wishes.avoided_places if isinstance(place, str) for code in countries_in(place)}
    named = {code for name in wishes.countries for code in countries_in(name)}
    if named & avoided and named - avoided:  # "in Europe but not the UK"
        wishes.countries = sorted(named - avoided)
        wishes.avoided_places = [place for place in wishes.avoided_places if isinstance(place, Near)]


def _is_alternative(sentence: Sentence, remote: tuple[int, int], found: list[Found]) -> bool:
    """Return whether remote work is offered beside a place, as in "Berlin or remote", and not from it."""
    for each in (each for each in found if each.stance != "unwanted"):
        start, end = (each.end, remote[0]) if each.end <= remote[0] else (remote[1], each.start)
        is_next = not any(start <= other.start < end for other in found)
        joins_places = any(remote[1] <= other.end <= start for other in found) and isinstance(each.place, str)
        is_town_after_country = isinstance(each.place, Near) and any(
            remote[1] <= other.start < each.start and isinstance(other.place, str) for other in found
        )
        if _ALTERNATIVE.search(sentence.folded, start, end) and (is_next or is_town_after_country) and not joins_places:
            return True
    return False
