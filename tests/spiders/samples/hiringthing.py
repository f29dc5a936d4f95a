from tests.spiders.driver import Sample, always

BOARD = "https://quillmark.prismhr-hire.com"


def item(number, title, rest=""):
    return f"<item><title>{title}</title><link>{BOARD}/job/{number}/a-job</link>{rest}</item>"


def feed(*items):
    channel = f"<channel><title>Quillmark  Jobs</title>{''.join(items)}</channel>"
    return always(f'<rss xmlns:media="http://search.yahoo.com/mrss/">{channel}</rss>')


FIRST = item(703100, "Cook", "<description>Feed…</description><media:description>Feed the crew.</media:description>")
SAMPLE = Sample(
    board=BOARD,
    good=feed(FIRST, item(703200, "Dispatcher", "<description>Route…</description>")),
    empty=feed(),
    bad_row=feed(FIRST, item(703200, "")),
    job_urls=[f"{BOARD}/job/703100/cook?s=list", f"{BOARD}/job/703100"],
)
