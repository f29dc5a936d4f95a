"""The column headings that lists of postings, applications and boards have in common, in order of preference."""

from jobspiders.patterns import lazy_compile

NAME = lazy_compile("name|nom|nombre|nome|naam")
COMPANY = (
    *("company name", "employer", "employer name", "organization", "organisation", "organization name"),
    *("organisation name", "firm", "firma", "unternehmen", "arbeitgeber", "entreprise", "société", "employeur"),
    *("empresa", "compañía", "azienda", "bedrijf", "werkgever", "företag", "pracodawca"),
)
TITLE = (
    *("job title", "position", "role", "position title", "role title", "job position", "job role", "job name"),
    *("job", "vacancy", "stelle", "stellentitel", "titel", "intitulé", "intitulé du poste", "poste", "titre"),
    *("puesto", "cargo", "vacante", "título", "vaga", "posizione", "ruolo", "functie", "vacature", "tjänst"),
    "stanowisko",
)
JOB_URL = (
    *("job url", "link", "job link", "posting url", "posting link", "job posting url", "job posting link"),
    *("job post url", "link to job", "link to posting", "link to job posting", "job posting", "posting", "listing"),
    *("lien", "enlace", "länk"),
    lazy_compile(
        r"(?:job|ad|advert|vacancy|listing|offer|reference|stellen)\w*(?:url|link)|(?:url|link|lien)(?:to|zu|d)\w+"
    ),
)
