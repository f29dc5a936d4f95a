from w3lib.url import url_query_parameter

from tests.spiders.driver import Reply, Sample

ROWS = [{"id": 563400007031, "name": "Data Engineer", "postedTs": 0.0}, {"id": 563400007032, "name": "Dispatcher"}]


def site(rows, older=False):
    def answer(request):
        if "/api/" not in request.url:
            return '<html><script>window._EF_GROUP_ID = "qmk.example";</script></html>'
        if url_query_parameter(request.url, "domain") != "qmk.example":
            return "<html></html>"
        if older and "/pcsx/" in request.url:
            return Reply({"message": "PCSX is not enabled for this user."}, 403)
        if "start=" not in request.url:
            return {"job_description": "Move data."} if older else {"data": {"jobDescription": "Move data."}}
        found = {"positions": rows[int(url_query_parameter(request.url, "start")) :][:10], "count": len(rows)}
        return found if older else {"status": 200, "data": {**found, "sortBy": "timestamp"}}

    return answer


SAMPLE = Sample(
    board="https://quillmark.eightfold.ai/careers",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"id": 563400007032}]),
    job_urls=[
        "https://quillmark.eightfold.ai/careers?query=data&pid=563400007031",
        "https://jobs.quillmark.example/careers/job/563400007031-data-engineer-2027",
    ],
)
