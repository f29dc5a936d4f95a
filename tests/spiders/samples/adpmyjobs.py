from w3lib.url import url_query_parameter

from tests.spiders.driver import Reply, Sample

FIRST = {"reqId": "5001217890031", "jobTitle": "Cook"}


def site(*rows, max_page_size=50):
    def answer(request):
        if "/career-site/" in request.url:
            return {"clientName": "Quillmark", "myJobsToken": "visitor"}
        skip, top = (int(url_query_parameter(request.url, name)) for name in ("$skip", "$top"))
        if request.headers.get("myjobstoken") != b"visitor" or top > max_page_size:
            return Reply(status=400 if top <= max_page_size else 502)
        served = rows if request.headers["Accept-Language"] == b"en-US" else ()
        return {"count": len(served), "jobRequisitions": served[skip : skip + top]}

    return answer


SAMPLE = Sample(
    board="https://myjobs.adp.com/Quillmark/cx",
    good=site(FIRST, {"reqId": "5001217890032", "jobTitle": "Dispatcher"}),
    empty=site(),
    bad_row=site(FIRST, {"reqId": "5001217890032"}),
    job_urls=["https://myjobs.adp.com/Quillmark/cx/job-details?rb=LIST&reqId=5001217890031"],
)
