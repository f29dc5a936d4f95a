from tests.spiders.driver import Sample, always

HOST = "https://quillmark.peopleadmin.com"


def entry(number, title):
    return f"<entry><id>{HOST}/postings/{number}</id><title>{title}</title><content>A summary.</content></entry>"


def feed(*entries):
    title = "<title>Quillmark College: All Jobs</title>"
    return always(f'<feed xmlns="http://www.w3.org/2005/Atom">{title}{"".join(entries)}</feed>')


SAMPLE = Sample(
    board=HOST,
    good=feed(entry(7031, "Cook"), entry(7032, "Lecturer")),
    empty=feed(),
    bad_row=feed(entry(7031, "Cook"), entry(7032, "")),
    job_urls=[f"{HOST}/postings/7031/print_preview"],
)
