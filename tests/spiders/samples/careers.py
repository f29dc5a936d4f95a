import json

from tests.spiders.driver import Sample, always

SITE = "https://quillmark.example"


def page(body="", title="Careers at Quillmark", head=""):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def job(title, **more):
    return {"@type": "JobPosting", "title": title, "description": "<p>Move freight.</p>"} | more


def script(data):
    return f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'


FIRST, SECOND = job("Data Engineer", url="/jobs/101"), job("Dispatcher", url="/jobs/102")
SAMPLE = Sample(
    board=f"{SITE}/careers",
    good=always(page(script(FIRST) + script(SECOND))),
    empty=always(page("<h1>Careers</h1><p>We have no open positions right now.</p>")),
    bad_row=always(page(script(FIRST) + script('{"@type": "JobPosting", "title": '))),
    job_urls=["https://www.quillmark.example/jobs/101/?utm_source=list"],
)
