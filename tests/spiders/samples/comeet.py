import json

from tests.spiders.driver import Sample, always

BOARD = "https://www.comeet.com/jobs/quillmark/A1.00B"
PARTS = [
    {"name": "Requirements", "value": "<p>Go</p>", "order": 3},
    {"name": "Responsibilities", "value": None, "order": 2},
    {"name": "Description", "value": "<p>Move freight data.</p>", "order": 1},
]


def row(uid, name, **more):
    return {
        "uid": uid,
        "name": name,
        "company_name": "Quillmark",
        "url_comeet_hosted_page": f"{BOARD}/a-job/{uid}",
    } | more


def page(rows):
    return f"<html><script>var COMPANY_POSITIONS_DATA ;\nCOMPANY_POSITIONS_DATA = {json.dumps(rows)};</script></html>"


PLACE = {"name": "North Office", "city": "Haifa", "country": "IL", "is_remote": True}
ROWS = [
    row("10.C2D", "Data Engineer", location=PLACE, workplace_type="Hybrid", custom_fields={"details": PARTS}),
    row("10.C2D-9B.20A", "Data Engineer", time_updated="2027-01-01T00:00:00Z"),
    row("11.E3F", "For Our Staff Only", is_internal=True),
]
SAMPLE = Sample(
    board=BOARD,
    good=always(page(ROWS)),
    empty=always(page([])),
    bad_row=always(page([ROWS[0], {"uid": "10.C2D-9B.20A"}])),
    job_urls=["https://www.comeet.co/jobs/quillmark-ltd/A1.00B/data-engineer/10.C2D?coref=1"],
)
