import json

from tests.spiders.driver import Reply, Sample


def row(number, town="Cork", **more):
    place = {"name": town, "countryName": "Ireland"}
    return {
        "id": f"{number}-{town}",
        "positionId": str(number),
        "postingTitle": "Planner",
        "locations": [place],
        **more,
    }


def site(rows):
    def answer(request):
        if request.url.endswith("/CSRFToken"):
            return Reply(headers={"x-apple-csrf-token": "t0ken", "Set-Cookie": "jssid=abc; Path=/"})
        if (request.headers.get("x-apple-csrf-token"), request.headers.get("Cookie")) != (b"t0ken", b"jssid=abc"):
            return Reply(status=403)
        start = (json.loads(request.body)["page"] - 1) * 20
        return {"res": {"searchResults": rows[start : start + 20], "totalRecords": len(rows)}}

    return answer


SAMPLE = Sample(
    board="https://jobs.apple.com/en-us/search?location=ireland-IRL",
    good=site([row(200000001), row(200000002)]),
    empty=site([]),
    bad_row=site([row(200000001), row(200000002, postingTitle=None)]),
    job_urls=["https://jobs.apple.com/de-de/details/200000001-3950/planner?team=X"],
)
