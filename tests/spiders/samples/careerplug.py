from tests.spiders.driver import Sample, always, html_page, routes


def card(number, title, place="PA-Wilkes-Barre-18702"):
    fields = f'<div class="job-location"><span>Location:</span> {place}</div>'
    fields += '<div class="job-post-date"><span>Post Date:</span> 02-03-26</div>'
    heading = f'<div class="job-title"><span class="name">{title}</span></div>'
    return f'<div><a href="/jobs/{number}">{heading}{fields}</a></div>'


def page(*rows, rest=""):
    return html_page(f'<div id="job_table">{"".join(rows)}</div>{rest}')


PLAIN_ROW = '<div><a href="/jobs/7032">Dispatcher</a><div class="job-location">NV-Reno-89501 Hybrid - US</div></div>'
FIRST_PAGE = page(card(7031, "Cook"), rest='<a class="next_page" href="/jobs?page=2">Next</a>')
SAMPLE = Sample(
    board="https://quillmark.careerplug.com/jobs",
    good=routes({"page=2": page(PLAIN_ROW), "/jobs": FIRST_PAGE}),
    empty=always(page()),
    bad_row=always(page(card(7031, "Cook"), '<a href="/jobs/7032"></a>')),
    job_urls=["https://app.careerplug.com/jobs/7031/apps/new"],
)
