import pytest

from jobspiders.ingest.refresh import refresh

NO_VISA = "We are not in a position to sponsor or take over a work visa."
CLEARANCE = "You must be able to obtain a Secret clearance."


@pytest.mark.parametrize(
    ("condition", "row", "reason"),
    [
        ("include_titles: [risk & controls]", {"title": "Risk & Controls Analyst"}, None),
        ("exclude_titles: [senior]", {"title": "Senior Cook"}, 'exclude_titles: "Senior"'),
        ("countries: [US]", {"location": "Canada (Remote)"}, 'countries: "Canada (Remote)"'),
        ("countries: [US]", {"location": "Calgary, AB; San Diego, CA"}, None),
        ("countries: [US]", {"location": "7 Locations"}, None),
        ("countries: [US]", {"location": "Remote"}, None),
        ("countries: [NO]", {"location": "Oslo, Norway"}, None),
        ("countries: [Germany]", {"location": "Remote, EMEA"}, None),
        ("remote: only", {"location": "Denver, CO"}, None),
        ("remote: only", {"location": "Denver, CO (on-site)"}, 'remote: "Denver, CO (on-site)"'),
        ("remote: true", {"location": "7 Locations"}, None),
        ("remote: or_hybrid", {"location": "Denver, CO"}, None),
        ("seniority: [junior, mid]", {"title": "Senior Cook"}, 'seniority: "Senior"'),
        ("seniority: [junior, mid]", {"title": "Cook"}, None),
        ("exclude_clearance: yes", {"description_html": CLEARANCE}, f'exclude_clearance: "{CLEARANCE}"'),
        ("exclude_clearance: yes", {"description_html": "You will handle customs clearance."}, None),
        ("needs_sponsorship: true", {"description_html": NO_VISA}, f'needs_sponsorship: "{NO_VISA}"'),
        ("needs_sponsorship: true", {}, None),
        ("min_pay: 80k", {"description_html": "The pay is $20 to $25 an hour."}, 'min_pay: "$20–25 an hour"'),
        ("min_pay: 80k", {"description_html": "The pay is $35 to $45 an hour."}, None),
        ("min_pay: 80k", {"description_html": "Salary: USD 60,000+ a year"}, None),
        ("min_pay: 80k", {"description_html": "Competitive"}, None),
        ("exclude_companies: [quillmark inc]", {}, 'exclude_companies: "Quillmark"'),
        ("exclude_companies: [Quill]", {}, None),
    ],
)
def test_filters(desk, condition, row, reason):
    desk.set_profile(f"prefilter:\n  {condition}")
    assert desk.read(desk.job(1, **row)).added[0].filtered == reason


def test_a_changed_profile_applies_without_a_crawl(desk):
    desk.set_profile("prefilter: {include_titles: [cook]}")
    desk.read(desk.job(0, "Porter"))
    desk.read(desk.job(1, "Cook"), desk.job(2, "Baker"))
    assert desk.announce() == {"1"}
    desk.set_profile("prefilter: {include_titles: [baker]}")
    refresh(desk.home)
    assert desk.announce() == {"2"}
    assert [(bool(desk.records()[n].filtered), desk.records()[n].backlog) for n in "12"] == [
        (True, False),
        (False, True),
    ]


def test_a_changed_lexicon_applies_without_a_crawl(desk):
    desk.read(desk.job(1, description_html="<p>We run Quilldb.</p>"))
    desk.home.skills_path.write_text('dataeng = ["QuillDB"]')
    desk.set_profile("")
    refresh(desk.home)
    assert desk.records()["1"].facts.skills_extended == ("QuillDB",)


def test_linkedin_is_announced_and_stays_out_of_the_queue(desk):
    desk.read(desk.job(1, url="https://www.linkedin.com/jobs/view/1"), board=desk.WINDOW)
    assert (desk.announce(), desk.records()["1"].verdict) == ({"1"}, "linkedin")


def test_a_city_is_no_proof_against_remote_until_the_text_is_read(desk):
    desk.set_profile("prefilter: {remote: only}")
    rows = [desk.job(number, location="Denver, CO", description_html=None) for number in (1, 2)]
    first, second = desk.read(*rows).added
    texts = {first.id: "This is a fully remote position.", second.id: "This role is on-site."}
    desk.complete({key: desk.job(0, location=None, description_html=text) for key, text in texts.items()})
    assert desk.announce() == {"1"}


def test_an_edited_text_is_fetched_although_the_old_one_was_filtered(desk):
    desk.set_profile("prefilter: {needs_sponsorship: true}")
    (record,) = desk.read(desk.job(1, description_html=None, edition="1")).added
    desk.complete({record.id: desk.job(1, description_html=NO_VISA)})
    assert desk.announce() == set()
    desk.read(desk.job(1, description_html=None, edition="2"))
    assert (desk.records()["1"].filtered, desk.records()["1"].description_pending, desk.announce()) == (
        None,
        True,
        set(),
    )
    desk.complete({record.id: desk.job(1, description_html="Visa sponsorship is on offer.")})
    assert desk.announce() == {"1"}


def test_a_title_that_was_cut_short_passes(desk):
    desk.set_profile("prefilter: {include_titles: [intern]}")
    assert desk.read(desk.job(1, "Software Engineering and Data Platform…")).added[0].filtered is None
