import json

from w3lib.url import url_query_parameter

from tests.spiders.driver import Reply, Sample

BUSINESS = "https://phe.tbe.taleo.net/phe01/ats/careers/v2/searchResults?org=QUILLMARK&cws=37"
JOB = r"""<html><script>api.fillList('requisitionDescriptionInterface', 'descRequisition', ['7031','Data Engineer',
'!*!%3Cp%3EYou%u2019ll move data\: R%26amp;D at the caf%E9.%3C/p%3E','!*!%3Cp%3ESQL%3C/p%3E','!*!%3Cp%3ESQL%3C/p%3E']);
</script></html>"""
SCHEMA = {"@context": "https://schema.org", "@type": "JobPosting", "title": "Dispatcher", "description": "Move data."}


def row(number, title="Dispatcher"):
    return {"contestNo": number, "column": ['["Leeds","Cork"]', title], "linkedColumn": 1, "locationsColumns": [0]}


def site(rows):
    def answer(request):
        if request.method == "GET":
            return (
                JOB if "jobdetail" in request.url else "<html><script>queryString: 'lang=en&portal=81'</script></html>"
            )
        if "portal=81" not in request.url or "tz" not in request.headers:
            return {"requisitionList": None, "pagingData": None, "careerSectionUnAvailable": True}
        start = 25 * (json.loads(request.body)["pageNo"] - 1)
        return {"requisitionList": rows[start:][:25], "pagingData": {"totalCount": len(rows)}}

    return answer


def business_site(size, has_total=True):
    def answer(request):
        if "viewRequisition" in request.url:
            return f'<html><script type="application/ld+json">{json.dumps(SCHEMA)}</script></html>'
        if request.headers.get("Cookie") != b"JSESSIONID=pair":
            return Reply("<html><form></form></html>", headers={"Set-Cookie": "JSESSIONID=pair; Path=/"})
        start = int(url_query_parameter(request.url, "rowFrom"))
        link = '<h4><a class="viewJobLink" href="viewRequisition?org=QUILLMARK&cws=37&rid={}">Dispatcher</a></h4>'
        shown = "".join(map(link.format, range(1, size + 1)[start:][:10]))
        total = f'<span class="oracletaleocwsv2-panel-number">{size}</span>' if has_total else ""
        onward = '<a class="jscroll-next" href="searchResults?next">More</a>' if start + 10 < size else ""
        return f'<html>{total}<div class="oracletaleocwsv2-accordion-head-info">{shown}</div>{onward}</html>'

    return answer


SAMPLE = Sample(
    board="https://quillmark.taleo.net/careersection/ex/jobsearch.ftl",
    good=site([row("2700001H", "Data Engineer"), row("2700002A")]),
    empty=site([]),
    bad_row=site([row("2700001H"), row("2700002A", None)]),
    job_urls=["https://quillmark.taleo.net/careersection/campus/jobdetail.ftl?lang=de&job=2700001H&tz=GMT"],
    at_best=("partial", "Taleo Enterprise leaves rows out at random, so its list proves no job closed"),
)
