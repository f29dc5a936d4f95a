from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample

BASE = "https://quillmark.avature.net/en_US/careers"
JOB = """<html><article class="article--details"><div class="article__content__view__field">
<div class="article__content__view__field__value">Move data.</div></div></article></html>"""


def card(number, title="Dispatcher", kind="Job"):
    url = f"{BASE}/{kind}Detail/2027-Role/{number}"
    share = f'<a href="https://social.example/share?u={BASE}/JobDetail/Other/1">Share</a>'
    return f'<article><a href="{url}">Apply</a>{share}<h3><a href="{url}">{title}</a></h3></article>'


def site(cards, total=None):
    def answer(request):
        if "Detail" in request.url:
            return JOB
        offset = int(url_query_parameter(request.url, "jobOffset", "0"))
        if offset > 2000:
            return "<html><h1>Something went wrong</h1></html>"
        shown = cards[offset:][:25]
        onward = f'<a class="paginationNextLink" href="?jobOffset={offset + 25 if shown else 25}">Next</a>'
        legend = f'<div class="list-controls__text__legend">1-25 of {total or len(cards)} results</div>'
        return f"<html>{legend}{''.join(shown)}{onward if cards else ''}</html>"

    return answer


SAMPLE = Sample(
    board=f"{BASE}/SearchJobs",
    good=site([card(7031, "Data Engineer"), card(7031, kind="Pipeline")]),
    empty=site([]),
    bad_row=site([card(7031), card(7031, "", "Pipeline")]),
    job_urls=["https://quillmark.avature.net/campus/JobDetail?source=x&jobId=7031"],
)
