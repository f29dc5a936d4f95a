from tests.spiders.driver import Sample, always, routes

CID = "0a1b2c3d-4e5f-4061-8273-8495a6b7c8d9"
PAGE = "https://workforcenow.adp.com/mascsr/default/mdf/recruitment/recruitment.html"


def row(number, title="Dispatcher", internal=False):
    fields = {
        "stringFields": [
            {"stringValue": str(500 + number), "nameCode": {"codeValue": "ExternalJobID"}},
            {"nameCode": {"codeValue": "HomeDepartment"}},
        ],
        "indicatorFields": [{"indicatorValue": internal, "nameCode": {"codeValue": "InternalPostingFlag"}}],
        "codeFields": [{"codeValue": "HR", "nameCode": {"codeValue": "SalaryType"}}],
    }
    return {"itemID": f"92000{number}_1", "requisitionTitle": title, "customFieldGroup": fields}


def board(rows, total=None):
    return {"jobRequisitions": rows, "meta": {"totalNumber": total or len(rows)}}


FIRST = row(1, "Data Engineer ") | {
    "postDate": "2027-01-01T10:00:00.000-05:00",
    "workLevelCode": {"shortName": "Full Time"},
    "requisitionLocations": [
        {"nameCode": {"shortName": " Reno, NV, US"}},
        {"nameCode": {}},
        {"address": {"cityName": "Tulsa", "countrySubdivisionLevel1": {"codeValue": "OK"}}},
    ],
    "payGradeRange": {"minimumRate": {"amountValue": 31.5, "currencyCode": "USD"}, "maximumRate": {"amountValue": 0}},
}
DETAIL = FIRST | {"requisitionDescription": "<p>Move freight data.</p>"}
SAMPLE = Sample(
    board=f"{PAGE}?cid={CID}&ccId=19000101_000001&lang=en_US",
    good=routes({"/job-requisitions/501?": DETAIL, "/job-requisitions?": board([FIRST, row(2)])}),
    empty=always({"jobRequisitions": []}),
    bad_row=always(board([FIRST, row(2, None)])),
    job_urls=[f"{PAGE}?jobId=501&amp;lang=undefined&amp;cid={CID}&amp;ccId=9200_2"],
)
