from tests.spiders.driver import Sample, html_page, routes

FIRST = {
    "id": 7031,
    "title": "Cook &amp; Baker",
    "city": "Reno",
    "abbreviation": "NV",
    "iso3": "USA",
    "minSalary": "41,000",
    "maxSalary": "45,000",
    "payTypeFrame": "per year",
    "endDateRef": "Jul 05, 2031",
    "untilFilled": 1,
    "workplaceType": "Hybrid",
}
BOARD_PAGE = html_page("<script>mount({domainId : 3465})</script>")


def site(*rows, success=True):
    jobs = {"success": success, "data": {"jobs": rows, "jobCount": len(rows)}}
    return routes({"/core/jobs/3465?getParams=": jobs, ".com/jobs/": BOARD_PAGE})


SAMPLE = Sample(
    board="https://quillmark.isolvedhire.com/jobs/",
    good=site(FIRST, {"id": 7032, "title": "Dispatcher"}),
    empty=site(),
    bad_row=site(FIRST, {"id": 7032}),
    job_urls=["https://Quillmark.isolvedhire.com/jobs/7031.html"],
)
