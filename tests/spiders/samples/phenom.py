import json

from tests.spiders.driver import Reply, Sample

BOARD = "https://careers.quillmark.example/global/en"
SETTINGS = {"widgetApiEndpoint": "/widgets", "country": "global", "locale": "en_global", "baseUrl": f"{BOARD}/"}
PAGE = f"""<html><script>var phApp = phApp || {json.dumps(SETTINGS)}; phApp.session = {{"csrfToken":"visitor"}};
phApp.ddo = {{"jobDetail": {{"data": {{"job": {{"description": "Move data."}}}}}}}};</script></html>"""
ROWS = [
    {"jobId": "R7031", "title": "Data Engineer", "multi_location": ["Leeds, United Kingdom", "Cork, Ireland"]},
    {"jobId": "R-7032", "title": "Dispatcher"},
]


def site(rows):
    def answer(request):
        if request.method == "GET":
            return Reply(PAGE, headers={"Set-Cookie": "session=pair; Path=/"})
        if (request.headers.get("x-csrf-token"), request.headers.get("Cookie")) != (b"visitor", b"session=pair"):
            return {"refineSearch": {"tokenAvailable": False}}
        asked = json.loads(request.body)
        jobs = rows[asked["from"] :][: asked["size"]]
        return {"refineSearch": {"status": 200, "totalHits": len(rows), "data": {"jobs": jobs}}}

    return answer


SAMPLE = Sample(
    board=f"{BOARD}/search-results",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"jobId": "R-7032"}]),
    job_urls=[f"{BOARD}/job/R7031/Data-Engineer", f"{BOARD}/job/QUILGLOBALR7031EXTERNALENGLOBAL/Data-Engineer"],
)
