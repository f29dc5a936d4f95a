from tests.spiders.driver import Sample, always

FIELDS = {"Position Type": "Teaching/Science", "Date Posted": "2/3/2026", "Location": "Houston Middle School"}


def row(number, title):
    fields = "".join(
        f"<li><span class='label'>{k}:</span><span class='normal'>{v}</span></li>" for k, v in FIELDS.items()
    )
    text = f"<span id='DescriptionText{number}_'><p>Teach the district's pupils – <b>all of them.</p></span>"
    heading = f"<table><tr><td id='wrapword'>{title}</td></tr></table>"
    return f"<ul class='postingsList' id='p{number}_'>{heading}{fields}{text}</ul>"


def script(*rows):
    markup = f"<form><div id='AppliTrackListContent'>{''.join(rows)}</div></form>"
    pieces = (markup[start : start + 200].replace("'", r"\'") for start in range(0, len(markup), 200))
    return always("\n".join(f"document.write('{piece}')" for piece in pieces).encode("cp1252"))


SAMPLE = Sample(
    board="https://www.applitrack.com/quillmark/onlineapp",
    good=script(row(7031, "Science Teacher"), row(7032, "Custodian")),
    empty=script(),
    bad_row=script(row(7031, "Science Teacher"), row(7032, "")),
    job_urls=["https://phl.applitrack.com/Quillmark/onlineapp/default.aspx?all=1&AppliTrackJobId=7031"],
)
