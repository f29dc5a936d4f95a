import json

from tests.spiders.driver import Sample, always, routes

ROWS = [
    {
        "JobId": 3100,
        "JobTitle": "Data Engineer {nights};",
        "LocationName": "Main Depot",
        "JobLocation": {"City": "Reno", "State": "NV", "Country": "USA"},
        "PublishedDate": "2027-01-01T10:00:00-05:00",
        "HiringDepartment": "Data",
        "Description": "Cut off after about a hundred charac",
        "IsRemote": True,
    },
    {"JobId": 3101, "JobTitle": "Dispatcher", "LocationName": "Tulsa, OK"},
    {"JobId": 3102, "JobTitle": "For Our Staff Only", "IsInternal": True},
]
JOB = """<div class="job-preview-details"><div>Apply</div>
<div class="job-listing-header">Description</div><div><p>Move freight data.</p></div>
<div class="job-listing-header">Requirements</div><div>Go</div></div>"""


def page(rows, title="Quillmark Inc [100200]"):
    return f"<html><script>window.pageData = {json.dumps({'ModuleTitle': title, 'Jobs': rows})};</script></html>"


SAMPLE = Sample(
    board="https://recruiting.paylocity.com/recruiting/jobs/All/1b2c3d4e-5f60-4172-8384-95a6b7c8d9e0/Quillmark",
    good=routes({"/All/": page(ROWS), "/Details/": JOB}),
    empty=always(page([])),
    bad_row=always(page([ROWS[0], {"JobId": 3101}])),
    job_urls=["https://recruiting.paylocity.com/recruiting/jobs/Apply/3100/Quillmark/Data-Engineer"],
)
