import html
import json

from tests.spiders.driver import Sample, always, html_page

FIRST = {"id": "70310000000294203", "Posting_Title": "Cook", "City": "Pune", "Country1": "India", "Remote_Job": True}


def page(*rows):
    return always(html_page(f'<input type="hidden" value="{html.escape(json.dumps(rows))}" id="jobs">'))


SAMPLE = Sample(
    board="https://quillmark.zohorecruit.in/jobs/Careers",
    good=page(FIRST, {"id": "70310000000294204", "Job_Opening_Name": "Dispatcher"}),
    empty=page(),
    bad_row=page(FIRST, {"id": "70310000000294204"}),
    job_urls=["https://quillmark.zohorecruit.in/jobs/Campus-Careers/70310000000294203/Cook?source=CareerSite"],
)
