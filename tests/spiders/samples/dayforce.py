import json

from tests.spiders.driver import Reply, Sample

ROWS = [
    {"jobPostingId": 7031, "jobTitle": "Data Engineer", "jobDescription": "Move data.", "postingLocations": None},
    {"jobPostingId": 7032, "jobTitle": "Dispatcher"},
]


def site(rows):
    def answer(request):
        if request.method == "GET":
            return Reply({"csrfToken": "visitor"}, headers={"Set-Cookie": "csrf-token=pair; Path=/; Secure"})
        if (request.headers.get("X-CSRF-TOKEN"), request.headers.get("Cookie")) != (b"visitor", b"csrf-token=pair"):
            return Reply("Forbidden", 403)
        return {"jobPostings": rows[json.loads(request.body)["paginationStart"] :][:25], "maxCount": len(rows)}

    return answer


SAMPLE = Sample(
    board="https://jobs.dayforcehcm.com/quillmark/CANDIDATEPORTAL",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"jobPostingId": 7032}]),
    job_urls=[
        "https://jobs.dayforcehcm.com/fr-CA/Quillmark/campus/jobs/7031/apply",
        "https://can61.dayforcehcm.com/CandidatePortal/en-US/quillmark/Posting/View/7031",
    ],
)
