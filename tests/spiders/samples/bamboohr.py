from tests.spiders.driver import Sample, always, routes

ROWS = [
    {
        "id": "41",
        "jobOpeningName": "Data Engineer",
        "departmentLabel": "Data",
        "employmentStatusLabel": "Full-Time",
        "location": {"city": None, "state": None},
        "atsLocation": {"country": "Canada", "state": None, "province": "Ontario", "city": "Ottawa"},
        "isRemote": None,
        "locationType": "1",
    },
    {"id": "42", "jobOpeningName": "Dispatcher", "location": {"city": "Reno", "state": "Nevada"}, "locationType": "0"},
]
OPENING = {
    "jobOpeningName": "Data Engineer",
    "description": "<p>Move freight data.</p>",
    "compensation": "$90,000 a year",
    "datePosted": "2027-01-01",
}


def board(rows, total=None):
    return {"meta": {"totalCount": total or len(rows)}, "result": rows}


SAMPLE = Sample(
    board="https://quillmark.bamboohr.com/careers",
    good=routes({"/careers/list": board(ROWS), "/careers/41/detail": {"result": {"jobOpening": OPENING}}}),
    empty=always(board([])),
    bad_row=always(board([ROWS[0], {"id": "42"}])),
    job_urls=[
        "https://quillmark.bamboohr.com/careers/41/?source=x",
        "https://quillmark.bamboohr.com/jobs/view.php?id=41",
    ],
)
