from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample, html_page


def row(number, title, place="Reno, NV"):
    link = f'<a href="/job/reno/a-job/117/{number}" data-job-id="{number}"><h2>{title}</h2></a>'
    return f'<li>{link}<span class="job-location"><b>Location:</b> {place}</span></li>'


def site(*rows):
    def answer(request):
        number = int(url_query_parameter(request.url, "CurrentPage") or url_query_parameter(request.url, "p"))
        counts = f'data-total-job-results="{len(rows)}" data-total-pages="{len(rows)}"'
        results = f'<section id="search-results" {counts}><ul>{"".join(rows[number - 1 : number])}</ul></section>'
        return {"results": results} if "/results?" in request.url else html_page(row(1, "Featured") + results)

    return answer


FIRST = row(70310000001, "Cook")
SAMPLE = Sample(
    board="https://jobs.quillmark.example/search-jobs",
    good=site(FIRST, row(70310000002, "Dispatcher", "Multiple Locations")),
    empty=site(),
    bad_row=site(FIRST, row(70310000002, "")),
    job_urls=["https://www.quillmark.example/fr/emploi/reno/cuisinier/117/70310000001?utm_source=list"],
)
