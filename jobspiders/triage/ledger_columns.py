"""The headings that people, trackers and apply tools use for the columns of a list of applications."""

import re

from jobspiders.parsing.tables import Columns
from jobspiders.parsing.tables.headings import COMPANY, JOB_URL, NAME, TITLE
from jobspiders.patterns import lazy_compile
from jobspiders.store.ledger import Stage

# Some trackers have a column for each stage, with a date or a tick in it.
STAGE_COLUMNS: dict[Stage, tuple[str | re.Pattern[str], ...]] = {
    "interviewing": (
        *("interview", "interviewed", "interview date", "interviews", "phone screen", "screening", "onsite"),
        *("first interview", "1st interview", "interview 1", "second interview", "2nd interview", "interview 2"),
        *("final interview", "gespräch", "vorstellungsgespräch", "entretien", "entrevista", "colloquio", "gesprek"),
        lazy_compile(r"(?:date(?:of)?)?(?:\w{0,9}interview|phonescreen)(?:date|on|at|scheduled)?"),
    ),
    "offer": ("offered", "offer date", "date offered", "offer received", "job offer", "zusage", "angebot"),
    "rejected": (
        *("rejection", "rejection date", "date rejected", "rejected on", "rejected date", "rejected at"),
        *("absage", "absage am", "refus", "rechazo", "afgewezen"),
    ),
    "withdrawn": ("withdrew", "date withdrawn", "withdrawn on", "withdrawal date"),
}
# These say nothing about whether the user applied.
DETAIL_COLUMNS = frozenset(("next_step", "next_step_on", "deadline", "contacts", "pay", "cv_version", "stage_history"))
COLUMNS: Columns = {
    "url": JOB_URL,
    "apply_url": ("external job link", "external url", "application url", "application link", "apply link"),
    # In Notion the first column is "Name": the job, unless another column has that.
    "title": (*TITLE, NAME),
    "company": (*COMPANY, NAME),
    "applied_at": (
        *("date applied", "applied on", "applied date", "application date", "date of application", "apply date"),
        *("submitted at", "submitted on", "date submitted", "submission date", "date sent", "beworben am"),
        *("bewerbungsdatum", "date de candidature", "date d'envoi", "fecha de aplicación", "fecha de postulación"),
        *("fecha de solicitud", "fecha de envío", "data da candidatura", "data di candidatura", "data candidatura"),
        *("sollicitatiedatum", "datum sollicitatie", "gesolliciteerd op", "data aplikacji", "ansökningsdatum"),
        lazy_compile(
            r"(?:date|day|when)\w{0,6}(?:applied|submitted)|(?:app|application)(?:sent|submitted)?(?:date|on)"
        ),
    ),
    # A date, or yes and no.
    "applied": (
        *("submitted", "success", "sent", "application sent", "application submitted", "applied yet", "has applied"),
        *("did you apply", "is applied", "beworben", "postulé", "aplicado", "gesolliciteerd"),
    ),
    "saved_at": (
        lazy_compile(
            r"(?:date|datum|fecha(?:de)?)?(?:saved|bookmarked|starred|favou?rited|found|discovered|scraped|gespeichert"
            r"|gemerkt|enregistree?|guardad[oa]|opgeslagen)(?:date|on|at|am|le|el|op)?"
        ),
    ),
    "date": ("timestamp", "datum", "when", "fecha", "data"),
    "changed_at": (
        *("status date", "status changed", "response date", "last update", "last updated", "updated at", "updated"),
        "date updated",
    ),
    "status": (
        *("application status", "apply status", "current status", "stage", "progress", "list", "stand", "statut"),
        *("état", "estado", "estatus", "stato", "situação", "fase", "etapa", "étape", "phase"),
        lazy_compile(r"(?!\w*(?:visa|referr|sponsor|employ|remote|work))\w*(?:status|stage|statut)\w*|listname"),
    ),
    # Words that we do not know are ignored here.
    "outcome": ("result", "response", "decision", "ergebnis", "state", "résultat", "réponse", "resultado", "esito"),
    "channel": ("applied via", "applied through", "via", "application method", "method", "platform", "source", "site"),
    "note": (
        *("notes", "comment", "comments", "remarks", "notizen", "bemerkungen", "commentaires", "notas"),
        *("comentarios", "observações", "opmerkingen", "notities"),
    ),
    "next_step": ("next steps", "next action", "nächster schritt", "prochaine étape", "próximo paso"),
    "next_step_on": (
        *("next step date", "follow up date", "follow up on", "follow up by", "follow up", "next follow up"),
        *("next action date", "reminder", "nachfassen am", "date de relance"),
    ),
    "deadline": ("due date", "frist", "date limite", "fecha límite"),
    "contacts": ("contact", "contact person", "ansprechpartner", "contacto"),
    "pay": ("salary", "gehalt", "salaire", "salario"),
    "cv_version": ("resume version", "cv used", "resume used"),
    "stage_history": ("history",),  # as `ledger export` writes it
    **{str(stage): headings for stage, headings in STAGE_COLUMNS.items()},
}
