from tests.spiders.driver import Sample, always, html_page

FIRST, SECOND = "3fa9c1de-7b2a-4c6e-9d1f-a2b3c4d5e6f7", "b8e2d4fa-1c3b-4a5d-8e6f-c1d2e3f4a5b6"


def card(guid, title):
    return f"""<div data-testid="job-card" data-job-guid="{guid}">
<a data-testid="job-search-job-detail-link">{title}</a>
<p data-testid="job-card-company-name">Quillmark</p><p>Reno, Nevada • 3d ago</p>
<p id="salary-label">Depends on Experience</p></div>"""


SAMPLE = Sample(
    board="https://www.dice.com/jobs?q=data+engineer",
    good=always(html_page(card(FIRST, "Data Engineer") + card(SECOND, "Dispatcher"))),
    empty=None,
    bad_row=always(card(FIRST, "Data Engineer") + card(SECOND, "")),
    job_urls=[f"https://dice.com/job-detail/{FIRST}?searchlink=x"],
)
