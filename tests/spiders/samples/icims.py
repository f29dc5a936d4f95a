from w3lib.url import url_query_parameter

from tests.spiders.driver import Sample

NOTHING = '<div class="iCIMS_ErrorMessage iCIMS_GenericMessage">Sorry, no jobs were found.</div>'


def card(number, title="Dispatcher"):
    return f"""<li class="iCIMS_JobCardItem">
<div class="header"><span class="field-label">Job Locations</span> <span>UK-Leeds | IE-Cork</span></div>
<a class="iCIMS_Anchor" href="/jobs/{number}/role/job?in_iframe=1"><h3>{title}</h3></a>
<div class="iCIMS_JobHeaderTag"><dt>Location : Address</dt><dd>1 Dock Road</dd></div>
<div class="iCIMS_JobHeaderTag"><dt>Remote</dt><dd>Yes</dd></div></li>"""


def site(cards):
    def answer(request):
        if "/search" not in request.url:
            return '<html><div class="iCIMS_Expandable_Text">Move data.</div></html>'
        page = int(url_query_parameter(request.url, "pr"))
        onward = f'<link rel="next" href="search?pr={page + 1}&amp;in_iframe=1">' if cards[20 * page + 20 :] else ""
        shown = "".join(cards[20 * page :][:20]) or NOTHING
        return f'<html><head>{onward}<!-- rel="next" --></head><div class="iCIMS_ListingsPage">{shown}</div></html>'

    return answer


SAMPLE = Sample(
    board="https://careers-quillmark.icims.com/jobs/intro",
    good=site([card(7031, "Data Engineer"), card(7032)]),
    empty=site([]),
    bad_row=site([card(7031), card(7032, "")]),
    job_urls=[
        f"https://careers-quillmark.icims.com/jobs/7031/{rest}" for rest in ("login", "2027-7031/job?mobile=true")
    ],
)
