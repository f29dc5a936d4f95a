import json

from tests.spiders.driver import Sample


def job(**answers):
    return {"Questions": [{"QuestionName": name, "Value": value} for name, value in answers.items()]}


def site(*jobs):
    def answer(request):
        number = int(json.loads(request.body)["pageNumber"])
        return {"JobsCount": len(jobs), "Jobs": {"Job": jobs[number - 1 : number]}}

    return answer


FIRST = job(reqid="7031", jobtitle="Cook", location="0179 - DEPOT ")
SAMPLE = Sample(
    board="https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=99170&siteid=5032",
    good=site(FIRST, job(reqid="7032", jobtitle="Dispatcher")),
    empty=site(),
    bad_row=site(FIRST, job(reqid="7032")),
    job_urls=[
        "https://sjobs.brassring.com/TGWebHost/jobdetails.aspx?jobId=7031&PartnerId=99170&SiteId=5033",
        "https://sjobs.brassring.com/TGnewUI/Search/Home/Home?partnerid=99170&siteid=5032#jobDetails=7031_5032",
    ],
)
