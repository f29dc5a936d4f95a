"""What holds of the URL, pay, place and query parsers, whatever they are given."""

import math

import pycountry
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places import locate
from jobspiders.parsing.text import Prose, strip_control_chars
from jobspiders.parsing.urls import address, is_web_link, without_tracking
from jobspiders.search.syntax import read_syntax
from jobspiders.search.words import ANALYZER, spaced, split
from jobspiders.spiders.registry import catalogue

examples = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


def jumble(pieces, glue=("", " ")):
    """Text made of the pieces that a parser looks for, divided by "¦", and of any others."""
    piece = st.sampled_from(pieces.split("¦"))
    pair = st.tuples(st.one_of(piece, piece.map(str.upper), st.text(max_size=3)), st.sampled_from(glue))
    return st.lists(pair.map("".join), max_size=12).map("".join)


URLS = jumble(
    "https://¦//¦javascript:¦a.example¦jobs.lever.co/¦boards.greenhouse.io/¦a.wd5.myworkdayjobs.com/¦job/¦jobs/"
    "¦?¦gh_jid=¦&¦#¦@¦:¦[¦]¦%¦%ff¦123¦_R-1¦\\¦..",
    glue=("",),
)
PAY = jumble("Salary¦$¦€¦USD¦kr¦₹¦120¦,000¦.000¦0¦k¦M¦LPA¦-¦to¦up to¦from¦+¦per year¦an hour¦/mo¦.¦,¦²¦٣¦9999999999")
PLACES = jumble("Remote¦US¦CA¦IN¦Georgia¦London¦Köln¦İzmir¦EMEA¦except¦or¦,¦;¦-¦/¦(¦)¦7 Locations¦hybrid¦must live in")
QUERIES = jumble(
    'python¦"¦“¦-¦or¦|¦not¦in¦at¦remote¦London¦over¦$¦120¦k¦0¦²¦last¦days¦week¦senior¦(¦)¦:¦*¦c++¦9999999999'
)
COUNTRIES = {country.alpha_2 for country in pycountry.countries} | {"XK"}
KNOWN_PLACES = {"Denver, CO": "US", "Leeds, UK": "GB", "Köln": "DE", "Chennai, IN": "IN", "Dublin, Ireland": "IE"}


@examples
@given(st.sampled_from(["", "https://"]), URLS)
def test_any_text_is_a_web_address_or_none(scheme, rest):
    url = scheme + rest
    at = address(url)
    assert at is None or (at.host and at.host == at.host.lower() and not set(at.host) & set(" /@\\"))
    assert at or (catalogue().id_at(url), catalogue().board_at(url), is_web_link(url)) == (None, None, False)
    assert not at or without_tracking(at).startswith(at.host.removeprefix("www."))


@examples
@given(
    st.integers(0), st.permutations(["id={}", "lang=de", "utm_source=mail", "gclid=7"]), st.sampled_from(["", "#apply"])
)
def test_tracking_and_order_never_change_a_job_and_its_id_always_does(number, pairs, fragment):
    link = f"HTTP://WWW.Firm.example/job/?{'&'.join(pairs)}{fragment}"
    plain = catalogue().id_at(f"https://firm.example/job?id={number}&lang=de")
    assert catalogue().id_at(link.format(number)) == plain != catalogue().id_at(link.format(number + 1))


@examples
@given(PAY, st.sampled_from([(), ("US",), ("IN",), ("SE", "DE")]))
def test_pay_is_positive_in_order_and_quoted(text, countries):
    if pay := find_pay(Prose(f"Salary: {text}"), countries):
        amounts = [amount for amount in (pay.min, pay.max) if amount is not None]
        assert amounts == sorted(amounts) and 0 < amounts[0] <= amounts[-1] < math.inf and pay.evidence


@examples
@given(
    st.integers(30_000, 300_000),
    st.integers(1, 25_000),
    st.sampled_from([("US${}", "USD"), ("{} €", "EUR"), ("£{}", "GBP"), ("CHF {}", "CHF")]),
    st.sampled_from(["", ",", ".", " ", "\xa0", "'"]),
    st.sampled_from(["-", " – ", " to "]),
)
def test_a_range_is_read_back_however_it_is_written(low, spread, money, thousands, dash):
    written = dash.join(money[0].format(f"{amount:,}".replace(",", thousands)) for amount in (low, low + spread))
    pay = find_pay(Prose(f"The salary is {written} a year."))
    assert (pay.min, pay.max, pay.currency, pay.period) == (low, low + spread, money[1], "year")


@examples
@given(PLACES, PLACES)
def test_a_place_has_a_real_country_or_none(location, body):
    found = locate(location, Prose(body))
    assert {*found.countries, *(place.country for place in found.places)} <= COUNTRIES | {None}
    assert len(set(found.countries)) == len(found.countries)


@examples
@given(st.lists(st.sampled_from(list(KNOWN_PLACES)), min_size=1), st.sampled_from(["; ", ";", " | ", " / ", " or "]))
def test_no_place_of_a_list_is_lost_to_its_neighbours(places, between):
    assert set(locate(between.join(places), Prose("")).countries) == {KNOWN_PLACES[place] for place in places}


@examples
@given(QUERIES)
def test_any_query_is_read_and_leaves_no_empty_term(text):
    syntax = read_syntax(text)
    assert all(map(split, [*syntax.excluded, *syntax.alternatives, *(each for one in syntax.quoted for each in one)]))


@examples
@given(st.permutations(["welder", "remote", "in Germany", "-java", '"night shift"', "last 3 days"]))
def test_the_order_of_a_query_does_not_change_its_filters(parts):
    syntax = read_syntax(" ".join(parts))
    assert (syntax.excluded, syntax.quoted) == (["java"], [["night shift"]])
    assert all(part in syntax.sentence for part in parts if part[0].isalpha())


@examples
@given(jumble("c¦F¦asp¦.net¦.¦_¦++¦+¦#¦11¦’s¦é¦e\u0301¦ß¦–¦/¦\n¦看護¦ﬁ¦½").map(strip_control_chars))
def test_a_text_is_indexed_with_the_words_that_a_query_is_split_into(text):
    assert tuple(ANALYZER.analyze(spaced(text))) == split(text)
