import json

from tests.spiders.driver import Sample

FIRST, SECOND = "3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7", "b8e2d4fa-1c3b-4a5d-8e6f-c1d2e3f4a5b6"
TENANT = "https://recruiting2.ultipro.com/QUI1000QMK/JobBoard"
ROWS = [{"Id": FIRST, "Title": "Data Engineer", "JobLocationType": 0}, {"Id": SECOND, "Title": "Dispatcher"}]


def job_page(**fields):
    job = json.dumps({"Description": "Move data.", **fields})
    return f"<html><script>var job = new US.Opportunity.CandidateOpportunityDetail({job});</script></html>"


def site(rows):
    def answer(request):
        if request.method == "GET":
            return job_page()
        search = json.loads(request.body)["opportunitySearch"]
        return {"opportunities": rows[search["Skip"] :][: search["Top"]], "totalCount": len(rows)}

    return answer


SAMPLE = Sample(
    board=f"{TENANT}/{SECOND}",
    good=site(ROWS),
    empty=site([]),
    bad_row=site([ROWS[0], {"Id": SECOND}]),
    job_urls=[f"{TENANT}/{FIRST}/OpportunityDetail?postingId={SECOND}&opportunityId={FIRST.upper()}"],
)
