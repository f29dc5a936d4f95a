import json

from tests.spiders.driver import Reply, Sample

ROWS = [
    {"requisitionId": 7031, "displayJobTitle": "Data Engineer", "postingEffectiveDate": "02/01/2027"},
    {"requisitionId": 7032, "displayJobTitle": "Dispatcher"},
]


def site(rows, cloud="https://uk.api.csod.com/"):
    def answer(request):
        if request.method == "GET":
            context = {"token": "visitor", "endpoints": {"cloud": cloud}, "cultureID": 2, "cultureName": "en-GB"}
            return f"<html><script>csod.context={json.dumps(context)};</script></html>"
        if request.headers.get("Authorization") != b"Bearer visitor":
            return Reply(status=401)
        start = 25 * (json.loads(request.body)["pageNumber"] - 1)
        return {"status": "Success", "data": {"totalCount": len(rows), "requisitions": rows[start : start + 25]}}

    return answer


SAMPLE = Sample(
    board="https://quillmark.csod.com/ux/ats/careersite/4/home",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"requisitionId": 7032}]),
    job_urls=["https://quillmark.csod.com/ux/ats/careersite/1/home/requisition/7031?c=quillmark&lang=de-DE"],
)
