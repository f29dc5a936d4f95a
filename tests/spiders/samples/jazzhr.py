from tests.spiders.driver import Sample, always, routes


def row(code, title, rest=""):
    link = f'<a class="job_title_link" href="/apply/jobs/details/{code}?&">{title}</a>'
    return f'<tr id="row_job_20270101000000_{code}"><td>{link}{rest}</td></tr>'


def page(*rows):
    return f'<html><body><div id="job_listings_wrapper"><table>{"".join(rows)}</table></div></body></html>'


FIRST = row("Qm4rKd8Ex1", "Data Engineer", '<span class="resumator_department">Data</span></td><td> Reno, NV ')
JOB = '<html><div class="job_description"><p>Move freight data.</p></div></html>'
SAMPLE = Sample(
    board="https://quillmark.applytojob.com/apply",
    good=routes({"/details/": JOB, "/apply/jobs": page(FIRST, row("qM4rKd8Ex1", "Dispatcher"))}),
    empty=always(page()),
    bad_row=always(page(FIRST, row("qM4rKd8Ex1", ""))),
    job_urls=["http://quillmark.applytojob.com/apply/Qm4rKd8Ex1/Data-Engineer?source=list"],
)
