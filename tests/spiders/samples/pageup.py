from tests.spiders.driver import Sample, always


def item(number, title, place="Reno, NV"):
    return f"<item><title>{title}</title><job:refNo>{number}</job:refNo><job:location>{place}</job:location></item>"


def feed(*items):
    return always(f'<rss><channel xmlns:job="http://pageuppeople.com/"><title/>{"".join(items)}</channel></rss>')


SAMPLE = Sample(
    board="https://careers.pageuppeople.com/9917/cw/en-us/listing/",
    good=feed(item(7031, "Cook"), item(7032, "Lecturer")),
    empty=feed(),
    bad_row=feed(item(7031, "Cook"), item(7032, "")),
    job_urls=[
        "https://careers.pageuppeople.com/mob/9917/cw/en/job/7031/cook",
        "https://secure.dc4.pageuppeople.com/apply/9917/gateway/default.aspx?c=apply&lJobID=7031&sLanguage=en-us",
    ],
)
