from tests.spiders.driver import Sample, routes

THREADS = [
    {"objectID": "11", "title": "Ask HN: Who wants to be hired? (January 2027)"},
    {"objectID": "12", "title": "Ask HN: Who is hiring? (January 2027)"},
]
COMMENTS = [
    {"id": 101, "text": "Quillmark | Data Engineer | REMOTE (US) | $150k-$180k<p>We move freight data."},
    {"id": 102, "text": "Fernhollow | Berlin, Germany | ONSITE | Backend Developer<p>Write to us."},
    {"id": 103, "text": None},
]


def site(comments):
    return routes({"search_by_date": {"hits": THREADS}, "items/12": {"children": comments}})


SAMPLE = Sample(
    board="https://news.ycombinator.com",
    good=site(COMMENTS),
    empty=site([]),
    bad_row=site([COMMENTS[0], None]),
    job_urls=["https://news.ycombinator.com/item?id=101&p=2"],
)
