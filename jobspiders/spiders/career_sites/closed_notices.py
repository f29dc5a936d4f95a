"""Finds a statement that a posting has closed, in English, German, French, Spanish, Dutch, Italian or Portuguese.

The words alone prove nothing: a live page says "until the position has been filled". So a whole main clause must have
the posting, or applying for it, as its subject and end with the closed state. A condition, a future tense, a negation
or another subject does not fit that form. Patterns are written in lower case, without accents or apostrophes.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile

MAX_SENTENCE = 300  # characters
TOP_LINES = 4  # a lone "Closed" is about the posting only beside its title; further down it may be opening hours


def _any(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


_POSTING = _any(
    r"(?:job |career )?(?:job|position|role|post(?:ing)?|vacancy|opening|opportunity|listing|offer|requisition)",
    r"(?:job )?ad(?:vert(?:isement)?)?|internship|apprenticeship|search(?= for)",
    r"recruit(?:ment|ing)(?: process)?|hiring",
    r"stelle|(?:stellen|job)?(?:anzeige|angebot|ausschreibung)|vakanz|inserat",
    r"offre(?: d emploi)?|poste|annonce|recrutement",
    r"(?:oferta|puesto)(?: de (?:empleo|trabajo))?|empleo|vacante|posicion|plaza|convocatoria",
    r"proceso(?: de seleccion)?",
    r"vacature|functie|positie|posizione|offerta(?: di lavoro)?|annuncio|selezione|vaga|processo seletivo",
)
_APPLYING = _any(
    r"applications?(?: (?:period|window|process|deadline|form))?|deadline|closing date|submissions",
    r"bewerbung(?:en|sfrist|sphase|sverfahren|szeitraum)?|candidatures?|date limite|candidaturas|inscricoes|plazo",
    r"postulaciones|solicitudes|sollicit(?:eren|atietermijn|atieperiode)|reactietermijn|sluitingsdatum",
)
_THIS = _any(
    r"th(?:is|e|at)|our|diese[rs]?|d(?:ie|as|er)|eine|ce(?:t|tte)?|l(?:es?|as?|os)?|est[ae]|el|d(?:eze|it|e)|het",
    r"unsere|notre|quest[ao]?|il|essa|as?|o",
)
_OTHER = r"(?:other|previous|former|last|first|second|old|earlier|original|related|similar|same|andere|vorige|autre)\b"
# Which posting is meant: "you were looking for", "for this vacancy", "of Data Engineer".
_WHICH = _any(
    r"(?:that |which )?you(?: \w+){1,7}?|que(?: \w+){1,4}?|(?:die|che)(?: \w+){1,4}?",
    rf"(?:for|of|as|to|fur|auf|als|pour|de|para|voor|op|per|di)(?! (?:\w+ )?{_OTHER})"
    r"(?: (?!not\b|will\b|be\b)\w+){1,5}?",
)
_ADVERB = _any(
    r"now|already|currently|unfortunately|sadly|since|just|recently|successfully|officially|either|any ?more",
    r"leider|bereits|schon|inzwischen|mittlerweile|derzeit|aktuell|erfolgreich|deja|desormais|malheureusement",
    r"ya|lamentablemente|helaas|al|inmiddels|reeds|gia|purtroppo|ja|infelizmente",
)
# Only the present and the past. "Will", "be", "not" and their like are left out on purpose.
_IS = _any(
    r"is|are|s|was|were|has|have|been|ist|sind|steht|wurden?|est|sont|a|ont|ete|n|ne|es|esta[no]?|han?|sido|se|fue|encuentra",
    r"zijn|werd|e|sono|stat[aoe]|foi|foram",
    _ADVERB,
)
_NO_LONGER = _any(r"no longer|nicht (?:mehr|langer)|plus|ya no|niet (?:meer|langer)|non(?: e)? piu|ja nao|nao \w+ mais")
_OPEN = _any(
    r"available|open|active|live|online|valid|listed|posted|published|advertised|vacant|exists?|possible|accepted",
    r"verfugbar|aktiv|aktuell|offen|vakant|frei|ausgeschrieben|gultig|moglich|zu besetzen|zur verfugung",
    r"disponib(?:le|ile)s?|d actualite|en ligne|a pourvoir|ouverte?s?|activ[ao]|vigente|abiert[ao]|existe",
    r"beschikbaar|actief|mogelijk|attiv[ao]|apert[ao]|disponivel|ativa|aberta",
)
_ENDED = _any(
    r"closed|filled|expired|ended|withdrawn|removed|cancell?ed|archived|taken(?: down)?|passed|over|concluded",
    r"inactive|unavailable|unpublished|deactivated|deleted|gone|completed?|finished|lapsed",
    r"besetzt|vergeben|geschlossen|abgelaufen|beendet|abgeschlossen|deaktiviert|archiviert|zuruckgezogen|verstrichen",
    r"(?:pourvu|expire|cloture|ferme|termine|retire|depasse|archive|clos)e?s?",
    r"(?:cubiert|cerrad|caducad|expirad|finalizad|vencid|ocupad|encerrad|preenchid|fechad|terminad)[ao]s?",
    r"finalizo|expiro|caduco|expirou|vervuld|ingevuld|gesloten|verlopen|verstreken|(?:chius|scadut|copert|conclus)[aoe]",
)
_TAKES = _any(
    r"accept(?:s|ing)?|tak(?:es?|ing)|receiving|considering|reviewing|open (?:to|for)",
    r"accept(?:e|ons)|acepta(?:mos)?|admite|aceita(?:mos)?|accett(?:a|iamo)",
)
_APPLICANTS = (
    r"(?:(?:any|new|further|more|additional|de|mas|piu|mais|weiteren) )*"
    r"(?:applications?|applicants|candidates|resumes|cvs|submissions|candidatures?|candidaturas|solicitudes"
    r"|postulaciones|bewerbungen|sollicitaties)"
)
_TAKES_NO_MORE = _any(
    rf"(?:no longer|ya no(?: se)?|non|nao|ja nao) {_TAKES}n? {_APPLICANTS}",
    rf"not(?: currently)? {_TAKES} (?!resumes|cvs){_APPLICANTS}",
    rf"werden (?:{_ADVERB} )?keine {_APPLICANTS} mehr (?:angenommen|entgegengenommen|akzeptiert|berucksichtigt)",
    rf"{_TAKES} plus {_APPLICANTS}|stopped {_TAKES} {_APPLICANTS}",
    rf"(?:nehmen|nimmt|akzeptieren) (?:{_ADVERB} )?keine {_APPLICANTS}(?: mehr)?(?: an| entgegen)?",
)
_STATE = _any(
    rf"{_ENDED}(?: or (?:{_IS} )*{_any(_ENDED, f'{_NO_LONGER} {_OPEN}')})?",
    rf"{_NO_LONGER} (?:(?:being|{_IS}) )*{_OPEN}|(?:not|isn t) (?:{_IS} )*{_OPEN}(?= any ?more| any longer)",
    r"(?:not|isn t) (?:currently )?available|(?:existiert|gibt es) nicht mehr|existe plus",
    _TAKES_NO_MORE,
)
_THIS_POSTING = rf"{_THIS} (?:(?!{_OTHER})\w+ ){{0,4}}?{_POSTING}"
_FOR_THIS_POSTING = rf"(?:for|to|fur|auf|pour|para|voor|op|per|a) {_THIS_POSTING}"
# What may follow the state and leave it true: not "closed to agencies", nor "filled with variety".
_AFTER = _any(
    _ADVERB,
    r"worden|(?:\w+ ){2}ago|yesterday|any longer",
    r"internally|at this time|at the moment|by (?:the employer|another candidate)|online",
    r"(?:on|in|at|from) (?:our|this|the) (?:\w+ )?(?:website|site|page|board)",
    rf"(?:to|for|aux) {_APPLICANTS}|{_FOR_THIS_POSTING}",
)
_SINCE = r"(?:(?:closed|expired|ended|filled|passed) (?:on|as of|since) (?:\w+ ){0,2}\d.*)"
# A date after "is closed" may be a day to come, so it counts only after a past tense.
_ENDED_ON = rf"(?<!\bis )(?<!\bare ){_SINCE}"
_APOLOGY = (
    r"(?:(?:\w+ ){0,4}?(?:sorry|afraid|regret|inform you|note|looks like|seems|appears|unfortunately|oops|leider"
    rf"|malheureusement|lamentablemente|helaas|purtroppo|infelizmente)(?: that)? (?:{_IS} )*)?"
)
# Applications for something else, such as an earlier intake, may have closed while this posting is open.
_SUBJECT = _any(
    rf"(?:{_THIS_POSTING}|{_POSTING})(?: \d+)?(?: {_WHICH})?",
    rf"(?:{_THIS} )?{_APPLYING}(?: to apply| for applications?| de \w+)?(?: {_FOR_THIS_POSTING})?",
)
_CLAUSE = re.compile(
    _APOLOGY
    + _any(
        rf"{_SUBJECT}(?: {_IS})* (?:{_STATE}|{_ENDED_ON})",
        rf"(?:fur {_THIS_POSTING} )?(?:(?:we|wir|nous) (?:re )?)?(?:{_IS} |ve )*{_TAKES_NO_MORE}",
        rf"we (?:{_IS} |re )*(?:no longer|not) (?:hiring|recruiting)(?= for {_THIS_POSTING})",
        rf"(?:we|wir) (?:{_IS} |ve |haben )*(?:{_ENDED} {_THIS_POSTING}|{_THIS_POSTING} (?:{_ADVERB} )*{_ENDED})",
        r"(?:you can no longer|it is no longer possible to) apply",
        r"(?:vous ne pouvez|il n est) plus (?:\w+ ){0,2}postuler",
        rf"(?:je|u) (?:kunt|kan) niet meer (?:solliciteren|reageren)|(?:closed|expired|filled) {_POSTING}",
        rf"closed (?:to|for) {_APPLICANTS}|{_NO_LONGER} available",
    )
    + rf"(?: {_AFTER})*"
)
_LABEL = re.compile(rf"(?:(?:job )?status )?(?:{_ADVERB} )?{_ENDED}")
_CONDITION = re.compile(
    r"\b(?:if|when(?:ever)?|once|until|till|unless|after|before|whether|should|as (?:soon|long) as"
    r"|in (?:the )?(?:case|event)|otherwise|assume|means|where|report|(?:from|as of|ab|a partir d\w+) (?:\w+ )?\d+"
    r"|wenn|falls|sobald|bis|sofern|sollten?|solange|nachdem|si|lorsqu\w*|quand|des que|une fois"
    r"|jusqu\w*|sans (?:reponse|nouvelles?)|cuando|hasta|una (?:vez|volta)"
    r"|zodra|totdat|indien|wanneer|mocht|als (?:de|je|u)|quando|finche|caso|assim que)\b"
)
_OTHER_POSTINGS = re.compile(
    r"(?:similar|related|other|more|recent|past|weitere|ahnliche|autres|otras|andere|altre|outras) (?:\w+ )?"
    r"(?:jobs|roles|positions|openings|vacancies|opportunities|stellen\w*|offres|ofertas|vacatures|offerte|vagas)"
)
_CLAUSE_END = re.compile(
    r"[,;:()\[\]|·•–—]| - "
    r"|\b(?:but|and|so|because|(?<=closed )as|aber|und|mais(?= \w+ \w+ \w+)|et|pero|maar|ou|oder)\b"
)
# A relative clause, and the comma before a condition on what has just been said.
_WITHIN_A_CLAUSE = re.compile(r", (?:die|das|que) [^,]{1,40},|,(?= (?:once|when|as soon as|sobald|wenn|zodra)\b)")
_SIGN = re.compile(rf"\b(?:{_ENDED}|{_NO_LONGER}|not|isn t|stopped|keine|non|nao|nicht)\b")


def says_closed(text: str) -> bool:
    """Return whether the text of one posting's page, with a line for each block, states that the posting has closed."""
    lines = [line for line in _without_accents(text).splitlines() if _words(line)]
    # What follows a heading such as "Similar jobs" is about those.
    own = [*lines[:TOP_LINES], *takewhile(lambda line: not _OTHER_POSTINGS.fullmatch(_words(line)), lines[TOP_LINES:])]
    return any(map(_has_closed_label, own[:TOP_LINES])) or any(
        _CLAUSE.fullmatch(clause) for line in own for clause in _main_clauses(line)
    )


def _has_closed_label(line: str) -> bool:
    """Return whether the line is a word such as "Expired", or has one in brackets as a title may."""
    return any(_LABEL.fullmatch(_words(part)) for part in (line, *re.findall(r"[(\[]([^()\[\]]{1,30})[)\]]", line)))


def _main_clauses(line: str) -> Iterator[str]:
    """Yield the clauses that are asserted: those of a statement, up to its first condition."""
    for sentence in re.split(r"(?<=[.!?])\s+", line):
        if len(sentence) <= MAX_SENTENCE and not sentence.endswith("?") and _SIGN.search(_words(sentence)):
            clauses = map(_words, _CLAUSE_END.split(_WITHIN_A_CLAUSE.sub("", sentence)))
            yield from takewhile(lambda clause: not _CONDITION.search(clause), clauses)


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
