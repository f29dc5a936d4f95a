from tests.spiders.driver import Sample, always

SITE = "https://quillmark.career.softgarden.de"
ITEMS = [
    {
        "identifier": {"value": 6100},
        "title": "Data Engineer (m/w/d)",
        "url": f"{SITE}/jobs/6100/Data-Engineer/",
        "description": "<p>Move freight data.</p>",
        "datePosted": "2027-01-01T11:00:00.000+01:00",
        "employmentType": "FULL_TIME",
        "jobLocation": [
            {"address": {"addressLocality": "Bonn", "addressRegion": "_", "addressCountry": "Deutschland"}}
        ],
    },
    {"identifier": {"value": "6101"}, "title": "Dispatcher", "url": "https://other-ats.example/offer?id=6100"},
]


def feed(items, total=None):
    return {"numberOfItems": total or len(items), "dataFeedElement": [{"item": item} for item in items]}


SAMPLE = Sample(
    board=SITE,
    good=always(feed(ITEMS)),
    empty=always(feed([])),
    bad_row=always(feed([ITEMS[0], {"identifier": {"value": "6101"}}])),
    job_urls=[f"{SITE}/job/6100", "https://quillmark.softgarden.io/job/6100/Data-Engineer?l=de"],
)
