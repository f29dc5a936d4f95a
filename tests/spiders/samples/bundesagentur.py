from tests.spiders.driver import Sample, always, routes


def row(number, **more):
    address = {"ort": "Köln", "region": "NORDRHEIN_WESTFALEN", "land": "DEUTSCHLAND"}
    return {
        "referenznummer": f"10000-{number}_a/b-S",
        "stellenangebotsTitel": "Pflegefachkraft (m/w/d)",
        "firma": "Federhof Klinik GmbH",
        "stellenlokationen": [{"adresse": address}],
        **more,
    }


def found(*rows):
    return {"ergebnisliste": rows, "maxErgebnisse": len(rows)}


SAMPLE = Sample(
    board="https://www.arbeitsagentur.de/jobsuche/suche?was=Pflegefachkraft&wo=K%C3%B6ln&umkreis=50",
    good=routes({"/v6/jobs": found(row(1), row(2)), "/jobdetails/": {"stellenangebotsBeschreibung": "Pflege\n<3"}}),
    empty=always({"maxErgebnisse": 0}),
    bad_row=always(found(row(1), row(2, stellenangebotsTitel=None))),
    job_urls=["https://arbeitsagentur.de/jobsuche/jobdetail/10000-1_a/b-S?ref=x"],
)
