from dataclasses import replace

import pytest

from jobspiders.cli.run_summary import new_matches
from jobspiders.items import Pay
from jobspiders.scoring.local import score_locally
from jobspiders.spiders.registry import catalogue
from jobspiders.store import postings
from jobspiders.store.entries import entries
from jobspiders.triage.decisions import decide


def decide_on(desk, source_id, decision):
    record = desk.records()[source_id]
    with desk.home.store.write() as db:
        decide(db, record, decision, None, desk.now)


def entries_of(desk, *source_ids):
    records = desk.records()
    with desk.home.store.read() as db:
        return entries(db, [records[source_id] for source_id in source_ids])


def test_twins_that_are_both_listed_are_two_postings(desk):
    desk.read(desk.job(70311))
    desk.read(desk.job(70311), desk.job(70458))
    decide_on(desk, "70311", "applied")
    assert [record.repost_of for record in desk.records().values()] == [None, None]
    assert desk.announce() == {"70458"}


def test_the_sibling_in_the_wanted_country_is_shown(desk):
    desk.set_profile("prefilter: {countries: [Ireland]}")
    desk.read(desk.job(1, location="Leeds, UK"), desk.job(2, location="Cork, Ireland"))
    assert desk.announce() == {"2"}


def test_siblings_are_one_entry_and_a_later_one_is_announced(desk):
    rows = [desk.job(number, location=city) for number, city in enumerate(["Leeds", "Cork", "Oslo"])]
    desk.read(*rows[:2])
    assert desk.announce() == {"0", "1"}
    desk.read(*rows, desk.job(9, description_html="<p>Another text.</p>"))
    assert desk.announce() == {"2", "9"}
    assert [entry.places for entry in entries_of(desk, "0", "1", "2", "9")] == ["Leeds; Cork; Oslo", "Tulsa, OK"]


def test_an_unchanged_row_costs_no_work(desk):
    desk.read(desk.job(1))
    update = desk.read(desk.job(1))
    assert (update.changed, update.sightings) == ([], [])


def test_a_rename_is_announced_only_if_it_newly_passes(desk):
    desk.set_profile("prefilter: {include_titles: [engineer]}")
    desk.read(desk.job(1, "Backend Engineer"), desk.job(2, "Backend Developer"))
    assert desk.announce() == {"1"}
    desk.read(desk.job(1, "Backend Engineer II"), desk.job(2, "Backend Engineer"))
    assert desk.announce() == {"2"}
    assert desk.records()["1"].posting.title == "Backend Engineer II"


def test_a_repost_is_linked_and_announced_with_the_application(desk):
    other = desk.job(9, "Cook")
    desk.read(desk.job(501), other)
    desk.announce()
    decide_on(desk, "501", "applied")
    before = desk.records()["501"]
    desk.read(desk.job(644), other)
    assert desk.announce() == {"644"}
    assert desk.records()["644"].repost_of == before.id
    assert desk.records()["501"] == before
    assert entries_of(desk, "644")[0].flags == ["repost", "you applied to an earlier listing"]


def test_a_repost_of_a_closed_posting(desk):
    other = desk.job(9, "Cook")
    desk.read(desk.job(501), other)
    for _ in range(3):
        desk.read(other)
    desk.read(desk.job(644), other)
    assert desk.records()["644"].repost_of == desk.records()["501"].id


def test_a_repost_among_many_listed_twins_finds_the_one_that_left(desk):
    desk.read(desk.job(501))
    staying = [desk.job(number) for number in range(1, 40)]
    desk.read(desk.job(501), *staying)
    desk.read(desk.job(644), *staying)
    assert desk.records()["644"].repost_of == desk.records()["501"].id


def test_a_partial_listing_proves_no_repost(desk):
    desk.read(desk.job(501))
    desk.read(desk.job(644), outcome="partial")
    assert desk.records()["644"].repost_of is None


def test_a_list_joins_the_boards_posting_and_the_board_wins(desk):
    url = "https://quillmark.example/open?gh_jid=7&utm_source=list"
    from_list = desk.job("row", url=url, company="Quillmark Corp.", location="Reno, NV, US", sponsorship="refused")
    desk.read(from_list, board=desk.LIST)
    assert desk.announce() == {"row"}
    desk.read(desk.job(7, company="Quillmark Corp", location="Reno, NV"))
    desk.read(replace(from_list, title="Edited"), board=desk.LIST)
    (record,) = desk.records().values()
    assert (record.source, record.posting.title, record.posting.location) == (
        "greenhouse",
        "Systems Analyst",
        "Reno, NV",
    )
    assert record.facts.sponsorship == "refused"
    assert desk.announce() == set()


def test_a_url_without_an_id_joins_but_never_hides_a_repost(desk):
    board, url = catalogue().board_at("https://quillmark.recruitee.com"), "https://quillmark.recruitee.com/o/analyst"
    desk.read(desk.job("row", url=url), board=desk.LIST)
    desk.read(desk.job(41, url=url), board=board)
    assert desk.announce() == {"41"}
    desk.read(desk.job(42, url=url), board=board)
    assert desk.announce() == {"42"}


def test_an_employer_that_changes_its_ats_announces_only_what_is_new(desk):
    lever = catalogue().board_at("https://jobs.lever.co/quillmark")
    desk.read(desk.job(1, company="Quillmark, Inc."))
    desk.announce()
    desk.read(outcome="not_run", status=404)
    rows = [
        desk.job(name, title, url=f"{lever.url}/{name}") for name, title in [("a", "Systems Analyst"), ("b", "Cook")]
    ]
    desk.read(*rows, board=lever)
    assert desk.announce() == {"b"}
    assert desk.records()["a"].id == catalogue().id_at(desk.job(1).url)


def test_the_filters_run_again_when_the_text_arrives_and_a_changed_row_keeps_it(desk):
    desk.set_profile("prefilter: {countries: [US]}")
    row = desk.job(1, location="Remote", description_html=None)
    (record,) = desk.read(row).added
    assert (record.filtered, desk.announce()) == (None, set())
    text = "<p>You must live in the United Kingdom.</p>"
    desk.complete({record.id: replace(row, description_html=text)})
    assert "United Kingdom" in desk.records()["1"].filtered
    desk.read(replace(row, title="Analyst II"))
    assert desk.records()["1"].posting.description_html == text


def test_jobs_that_share_one_link_are_all_kept(desk):
    url = "https://quillmark.example/work-with-us"
    desk.read(desk.job("a", "Cook", url=url), desk.job("b", "Baker", url=url), board=desk.LIST)
    assert desk.announce() == {"a", "b"}
    desk.read(desk.job(1, "Cook", url=url), desk.job(2, "Porter", url=url))
    assert {record.posting.title for record in desk.records().values()} == {"Cook", "Baker", "Porter"}


def test_a_requisition_on_sister_sites_has_the_places_of_both(desk):
    desk.set_profile("prefilter: {countries: [US]}")
    for site, place in (("External", "London, UK"), ("Campus", "Reno, NV")):
        board = catalogue().board_at(f"https://quillmark.wd5.myworkdayjobs.com/{site}")
        desk.read(desk.job("R100", location=place, url=f"{board.url}/job/A_R100", description_html=None), board=board)
    desk.complete({desk.records()["R100"].id: desk.job("R100", location="London, UK")})
    assert desk.announce() == {"R100"}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_job_on_a_front_and_on_the_ats_behind_it_is_one_posting(desk, order):
    front = "https://careers.quillmark.example/us/en/job/R7"
    rows = desk.job("R7", url=front, apply_url=desk.job(7).url), desk.job(7)
    boards = catalogue().board_at(front), desk.ATS
    for each in order:
        desk.read(rows[each], board=boards[each])
    (record,) = desk.records().values()
    assert {record.id, record.alias} == {catalogue().id_at(row.url) for row in rows}
    for _ in range(3):
        desk.read(desk.job(8), board=boards[order[0]])
    assert desk.closed() == set()


def test_jobs_on_a_front_that_apply_through_another_job_are_all_kept(desk):
    front, pool = "https://careers.quillmark.example/us/en/job/R", desk.job(7, "Kitchen Staff")
    rows = [
        desk.job(f"R{n}", title, url=f"{front}{n}", apply_url=pool.url) for n, title in enumerate(["Cook", "Baker"])
    ]
    desk.read(pool)
    for listed in (rows[:1], rows):
        desk.read(*listed, board=catalogue().board_at(rows[0].url))
    assert desk.announce() == {"7", "R0", "R1"}


def test_a_first_read_that_broke_off_between_batches_is_still_the_first(desk):
    lever = catalogue().board_at("https://jobs.lever.co/quillmark")
    desk.read(desk.job(1, "Cook"), desk.job(2, "Baker"))
    desk.announce()
    rows = [desk.job(title, title, url=f"{lever.url}/{title}") for title in ("Cook", "Baker", "Porter")]
    desk.read(rows[0], board=lever, outcome="partial", has_more=True)
    desk.read(*rows, board=lever)
    assert desk.announce() == {"Porter"}
    assert desk.records()["Porter"].backlog


def test_a_live_board_takes_a_posting_over_from_one_that_is_gone(desk):
    old, new = (
        catalogue().board_at(f"https://quillmark.{cluster}.myworkdayjobs.com/Site") for cluster in ("wd5", "wd12")
    )
    desk.read(desk.job("R100", url=f"{old.url}/job/A_R100"), board=old)
    desk.read(outcome="not_run", status=404, board=old)
    desk.read(desk.job("R100", url=f"{new.url}/job/A_R100"), board=new)
    assert desk.records()["R100"].link == f"{new.url}/job/A_R100"


def test_a_bare_row_keeps_the_facts_that_came_without_their_text(desk):
    (record,) = desk.read(desk.job(1, description_html=None), board=desk.LIST).added
    record.facts.pay, record.facts.skills_extended = Pay(90_000, 95_000, "USD", "year"), ("Kafka",)
    with desk.home.store.write() as db:
        postings.save(db, [record], "facts")
    desk.read(desk.job(1, description_html=None))
    facts = desk.records()["1"].facts
    assert (facts.pay.max, facts.skills_extended) == (95_000, ("Kafka",))


def test_matches_beyond_what_is_loaded_are_counted_and_not_shown_again(desk, monkeypatch):
    monkeypatch.setattr("jobspiders.cli.run_summary.MAX_MATCHES_LOADED", 2)
    desk.read(*(desk.job(number) for number in range(5)))
    score_locally(desk.home, claude_decides=False)
    with new_matches(desk.home) as new:
        assert (len(new.matches), new.beyond) == (2, 3)
    assert desk.announce() == set()
