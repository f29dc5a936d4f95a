from tests.spiders.driver import Sample, always, routes


def row(code, title, place="Reno,\n Nevada"):
    name = f'<td class="jv-job-list-name"><a href="/quillmark/job/{code}">{title}</a></td>'
    return f'<tr>{name}<td class="jv-job-list-location">{place}</td></tr>'


def page(*rows, foot=""):
    return f'<html><body><table class="jv-job-list">{"".join(rows)}</table>{foot}</body></html>'


FIRST = row("oQmAfwd1", "Data Engineer")
JOB = '<div class="jv-job-detail-description"><p>Move freight data.</p><!-- <p>We sponsor visas.</p> --></div>'
SAMPLE = Sample(
    board="https://jobs.jobvite.com/quillmark/jobs",
    good=routes({"/search": page(FIRST, row("oqMAfwd1", "Dispatcher", "2 Locations")), "/job/": JOB}),
    empty=always(page(foot="<p>There are currently no open jobs.</p>")),
    bad_row=always(page(FIRST, row("oqMAfwd1", ""))),
    job_urls=["https://jobs.jobvite.com/careers/quillmark/job/oQmAfwd1/apply?nl=1"],
)
