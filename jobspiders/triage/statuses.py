"""Recognises the words in which people and apply tools give the status of an application."""

import re
from typing import Literal

from jobspiders.patterns import lazy_compile
from jobspiders.store.ledger import Stage

# "unsure" words are used both before and after applying: "pending" is a tool's backlog, and a person's wait.
Status = Stage | Literal["unsent", "unsure"]

# The first that fits decides, so "rejected after interview" is a rejection and "not applied" is no application.
_WORDS: tuple[tuple[Status, str], ...] = (
    ("unsent", r"(?:not|never|haven t|didn t|did not|yet to|to|to be|will|should) (?:yet )?(?:appl|submit|sen[dt])\w*"),
    ("unsent", r"(?:noch )?nicht beworben|(?:application|apply|submission|submit) (?:failed|error|incomplete|started)"),
    ("unsent", r"[àa] (?:postuler|envoyer|candidater)|(?:pas(?: encore)?|non) (?:postul|envoy|candidat|inviat)\w*"),
    ("unsent", r"(?:por|para|sin|a) (?:aplic|envi|postul|solicit|candidat)ar\w*|da (?:inviare|candidar\w*)"),
    ("unsent", r"(?:no|não) (?:aplic|envi|postul|solicit|candidat)ad[oa]|bewerben|nicht ge(?:sendet|schickt)"),
    ("unsent", r"(?:nog|te) solliciteren|niet (?:gesolliciteerd|verzonden)|do wysłania|nie wysłan\w+|att söka|ej sökt"),
    ("withdrawn", r"retirée?|retirad[oa]|désist\w+|desist\w+|ritirat[oa]|ingetrokken|teruggetrokken|wycofan\w+"),
    ("withdrawn", r"withdr[ae]w\w*|offer (?:declined|rejected|refused)|(?:declined|rejected|refused) (?:the )?offer"),
    ("withdrawn", r"i (?:declined|rejected)|(?:declined|rejected) by me|turned (?:it )?down offer|zurückgezogen"),
    ("rejected", r"reject\w*|declined|denied|unsuccessful|turned down|no offer|rescinded|(?:position|role) filled"),
    (
        "rejected",
        r"(?:not|no longer) (?:\w+ )?(?:select|mov|progress|proceed|consider|success|hired|accepted|short)\w*",
    ),
    (
        "rejected",
        r"failed (?:\w+ )?(?:interview|screen\w*|assessment|oa|test|round)|(?:interview|assessment|oa) failed",
    ),
    ("rejected", r"absage|abgelehnt|abgesagt|refusée?|refus|rechaz\w+|descartad[oa]|no seleccionad[oa]"),
    ("rejected", r"rejetée?|non retenue?|afgewezen|afwijzing|rifiut\w+|respint[oa]|scartat[oa]|non selezionat[oa]"),
    ("rejected", r"rejeitad[oa]|recusad[oa]|reprovad[oa]|não selecionad[oa]|odrzucon\w+|odmowa|avslag|afslag"),
    ("applied", r"sans réponse|pas de réponse|sin respuesta|sem resposta|keine (?:antwort|rückmeldung)|geen reactie"),
    ("applied", r"no (?:response|reply|answer|interview|news|update)|ghosted"),
    ("offer", r"offer(?:ed|s)?|accepted|hired|negotiat\w+|zusage|angebot|offre|oferta"),
    ("offer", r"acceptée?|aceptad[oa]|contratad[oa]|offerta|proposta|aanbod|aangenomen|erbjudande"),
    (
        "interviewing",
        r"interview\w*|screen(?:ing)?|on ?site|assessment|oa|take home|round|finals?|super ?day|technical",
    ),
    ("interviewing", r"(?:recruiter|phone|hr|intro) call|coding (?:test|challenge)|hirevue|\w*gespräch|entretien"),
    ("interviewing", r"entrevista|einladung|eingeladen|\w*gesprek|uitgenodigd|colloquio|rozmowa|intervju"),
    ("unsent", r"saved?|bookmark\w*|wish ?list|interested|to ?do|draft\w*|plan\w+|prospect|research\w*|applying|new"),
    ("unsent", r"not (?:yet|started)|prepar\w+|queued|ready|skip\w*|fail\w*|error|captcha|dry ?run|dismissed|starred"),
    ("unsent", r"incomplete|discovered|considering|geplant|entwurf|gespeichert|gemerkt|merkliste|watch ?list"),
    ("unsent", r"à faire|brouillon|enregistrée?|sauvegardée?|guardad[oa]|borrador|salv[oa]|salvat[oa]|bozza|rascunho"),
    ("unsent", r"opgeslagen|bewaard|zapisan\w+|sparad|favou?rite\w*|backlog|leads?|ideas?"),
    ("applied", r"applied|submitted|sent|success\w*|done|completed?|received|viewed|review\w*|a?waiting|follow\w* up"),
    ("applied", r"confirmed|under consideration|beworben|ge[sd]endet|verschickt|postulée?|envoyée?|enviad[oa]"),
    ("applied", r"relancée?|aplicad[oa]|postulad[oa]|solicitad[oa]|candidatad[oa]|inviat[oa]|gesolliciteerd|verzonden"),
    ("applied", r"verstuurd|wysłan\w+|sökt|skickad|eingereicht|abgeschickt"),
    ("unsure", r"pending|in progress|in process|open|active|on hold|closed|expired|archived|cancell?ed|offen"),
    ("unsure", r"en cours|en attente|en proceso|pendiente|pendente|em andamento|in attesa|in corso|in behandeling"),
)
_PATTERNS = [(status, lazy_compile(rf"\b(?:{words})\b")) for status, words in _WORDS]
_YES = frozenset(("yes", "y", "true", "1", "x", "ok", "ja", "oui", "sí", "si", "sì", "sim", "tak", "☑", "✓", "✔", "✅"))
_NO = frozenset(("no", "n", "false", "0", "nein", "non", "nee", "não", "nie", "☐", "✗", "❌"))


def is_yes(text: str) -> bool:
    return _folded(text) in _YES


def _folded(text: str) -> str:
    return text.casefold().strip().removesuffix("\ufe0f")


def status_of(text: str) -> Status | None:
    """Return the status that a cell's text means, or None if its words are unknown."""
    folded = _folded(text)
    if folded in _YES | _NO:
        return "applied" if folded in _YES else "unsent"
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))
    return next((status for status, pattern in _PATTERNS if pattern.search(words)), None)
