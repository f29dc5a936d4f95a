from tests.spiders.driver import Sample, always, html_page


def card(key, title):
    return f"""<div data-testid="searchSerpJob" data-jobkey="{key}"><h2 data-testid="searchSerpJobTitle">
<a href="/job/{key}"><style>.a{{color:red}}</style>{title}</a></h2><span data-testid="companyName">Quillmark</span>
<span data-testid="searchSerpJobLocation">Remote</span>
<span data-testid="salaryChip-0">$30 - $38 an hour</span></div>"""


SAMPLE = Sample(
    board="https://www.simplyhired.com/search?q=data+engineer",
    good=always(html_page(card("aB-1", "Data Engineer") + card("cD_2", "Dispatcher"))),
    empty=None,
    bad_row=always(card("aB-1", "Data Engineer") + card("cD_2", "")),
    job_urls=["https://www.simplyhired.com/job/aB-1?jobCardTrackingKey=5"],
)
