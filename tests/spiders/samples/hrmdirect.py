from tests.spiders.driver import Sample, always


def job(number, title, city="Reno"):
    fields = {"referencenumber": number, "title": title, "city": city, "state": "NV", "descriptionrich": "<p>Feed th"}
    return "<job>" + "".join(f"<{name}><![CDATA[{value}]]></{name}>" for name, value in fields.items()) + "</job>"


def feed(*jobs):
    return f'<?xml version="1.0" encoding="UTF-8"?><source>{"".join(jobs)}</source>'


SAMPLE = Sample(
    board="https://quillmark.hrmdirect.com/employment/job-openings.php?search=true",
    good=always(feed(job(7031, "Cook"), job(7031, "Cook", "Elko"), job(7032, "Dispatcher"))),
    empty=always(feed()),
    bad_row=always(feed(job(7031, "Cook"), job(7032, ""))),
    job_urls=[
        "http://quillmark.hrmdirect.com/employment/view.php?req=7031",
        "https://apply.hrmdirect.com/resumedirect/ApplyOnline/Apply.aspx?req_id=7031&source=7031-CJB-0",
    ],
)
