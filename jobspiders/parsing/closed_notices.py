"""Finds a statement that a posting has closed, in any of nine European languages.

They are English, German, French, Spanish, Dutch, Italian, Portuguese, Swedish and Polish.

The words alone prove nothing: a live page says "until the position has been filled". So a whole main clause must have
the posting, or applying for it, as its subject and end with the closed state. A condition, a future tense, a negation
or another subject does not fit that form. Patterns are written in lower case, without accents or apostrophes.
The clause must also stand where a notice does, and not among the page's general remarks.
"""

import re
import unicodedata
from itertools import pairwise, takewhile

from jobspiders.patterns import lazy_compile

MAX_SENTENCE = 300  # characters
MAX_LEAD = 80  # characters before the statement in a notice, such as thanks
LINES_BESIDE_TITLE = 3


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
    r"tjanst(?:en)?|jobb(?:et)?|(?:jobb|plats)?annons(?:en)?|rekrytering(?:en)?|rollen",
    r"(?:ofert[aey]|ogloszenie)(?: o prace| pracy)?|stanowisko|rekrutacja|nabor|wakat",
)
_APPLYING = _any(
    r"applications?(?: (?:period|window|process|deadline|form))?|deadline|closing date|submissions",
    r"bewerbung(?:en|sfrist|sphase|sverfahren|szeitraum)?|candidatures?|date limite|candidaturas|inscricoes|plazo",
    r"postulaciones|solicitudes|sollicit(?:eren|atietermijn|atieperiode)|reactietermijn|sluitingsdatum",
    r"ansok(?:an|ningar|nings(?:tiden|perioden))|sista ansoknings(?:dag|datum)(?:en|et)?",
    r"termin (?:skladania|nadsylania|przyjmowania) \w+|aplikowanie",
)
_THIS = _any(
    r"th(?:is|e|at)|our|diese[rs]?|d(?:ie|as|er)|eine|ce(?:t|tte)?|l(?:es?|as?|os)?|est[ae]|el|d(?:eze|it|e)|het",
    r"unsere|notre|quest[ao]?|il|essa|as?|o",
    r"de[nt] har|denna|detta|t[aoe]|ten",
)
_OTHER = r"(?:other|previous|former|last|first|second|old|earlier|original|related|similar|same|andere|vorige|autre)\b"
# Which posting is meant: "you were looking for", "for this vacancy", "of Data Engineer".
_WHICH = _any(
    r"(?:that |which )?you(?: \w+){1,7}?|que(?: \w+){1,4}?|(?:die|che)(?: \w+){1,4}?",
    rf"(?:for|of|as|to|fur|auf|als|pour|de|para|voor|op|per|di|till|som|na)(?! (?:\w+ )?{_OTHER})"
    r"(?: (?!not\b|will\b|be\b)\w+){1,5}?",
)
_ADVERB = _any(
    r"now|already|currently|unfortunately|sadly|since|just|recently|successfully|officially|either|any ?more",
    r"leider|bereits|schon|inzwischen|mittlerweile|derzeit|aktuell|erfolgreich|deja|desormais|malheureusement",
    r"ya|lamentablemente|helaas|al|inmiddels|reeds|gia|purtroppo|ja|infelizmente",
    r"tyvarr|redan|nu|juz|niestety",
)
# Only the present and the past. "Will", "be", "not" and their like are left out on purpose.
_IS = _any(
    r"is|are|s|was|were|has|have|been|ist|sind|steht|wurden?|est|sont|a|ont|ete|n|ne|es|esta[no]?|han?|sido|se|fue|encuentra",
    r"zijn|werd|e|sono|stat[aoe]|foi|foram",
    r"ar|har|blivit|jest|zostal[aoy]?",
    _ADVERB,
)
_NO_LONGER = _any(
    r"no longer|nicht (?:mehr|langer)|plus|ya no|niet (?:meer|langer)|non(?: e)? piu|ja nao|nao \w+ mais",
    r"inte langre|ej langre|nie jest(?: juz)?",
)
_OPEN = _any(
    r"available|open|active|live|online|valid|listed|posted|published|advertised|vacant|exists?|possible|accepted",
    r"verfugbar|aktiv|aktuell|offen|vakant|frei|ausgeschrieben|gultig|moglich|zu besetzen|zur verfugung",
    r"disponib(?:le|ile)s?|d actualite|en ligne|a pourvoir|ouverte?s?|activ[ao]|vigente|abiert[ao]|existe",
    r"beschikbaar|actief|mogelijk|attiv[ao]|apert[ao]|disponivel|ativa|aberta",
    r"tillganglig[t]?|aktivt|aktuellt|oppen|oppet|ledigt?|publicerad|(?:dostepn|aktualn|aktywn)[aey]",
)
_ENDED = _any(
    r"closed|filled|expired|ended|withdrawn|removed|cancell?ed|archived|taken(?: down)?|passed|over|concluded",
    r"inactive|unavailable|unpublished|deactivated|deleted|gone|completed?|finished|lapsed",
    r"besetzt|vergeben|geschlossen|abgelaufen|beendet|abgeschlossen|deaktiviert|archiviert|zuruckgezogen|verstrichen",
    r"(?:pourvu|expire|cloture|ferme|termine|retire|depasse|archive|clos)e?s?",
    r"(?:cubiert|cerrad|caducad|expirad|finalizad|vencid|ocupad|encerrad|preenchid|fechad|terminad)[ao]s?",
    r"finalizo|expiro|caduco|expirou|vervuld|ingevuld|gesloten|verlopen|verstreken|(?:chius|scadut|copert|conclus)[aoe]",
    r"tillsatts?|stang[dt]s?|avsluta[dt]s?|(?:gatt|lopt) ut|utgangen|utgatt|passerat|avpublicera[dt]s?|borttagen",
    r"wygasl[ao]?|(?:nieaktualn|nieaktywn|niedostepn|zakonczon|zamkniet|obsadzon|archiwaln)[aey]|minal|uplynal",
    r"zakonczyla sie|dobiegla konca",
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
    r"tar inte (?:langre emot|emot (?:nagra )?fler) ansokningar|nie przyjmujemy juz (?:zgloszen|aplikacji)",
)
_STATE = _any(
    rf"{_ENDED}(?: or (?:{_IS} )*{_any(_ENDED, f'{_NO_LONGER} {_OPEN}')})?",
    rf"{_NO_LONGER} (?:(?:being|{_IS}) )*{_OPEN}|(?:not|isn t) (?:{_IS} )*{_OPEN}(?= any ?more| any longer)",
    r"(?:not|isn t) (?:currently )?available|(?:existiert|gibt es) nicht mehr|existe plus",
    _TAKES_NO_MORE,
)
_THIS_POSTING = rf"{_THIS} (?:(?!{_OTHER})\w+ ){{0,4}}?{_POSTING}"
_FOR_THIS_POSTING = rf"(?:for|to|fur|auf|pour|para|voor|op|per|a|till|na) {_THIS_POSTING}"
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
    rf"|malheureusement|lamentablemente|helaas|purtroppo|infelizmente|tyvarr|niestety)(?: that)? (?:{_IS} )*)?"
)
# Applications for something else, such as an earlier intake, may have closed while this posting is open.
_SUBJECT = _any(
    rf"(?:{_THIS_POSTING}|{_POSTING})(?: \d+)?(?: {_WHICH})?",
    rf"(?:{_THIS} )?{_APPLYING}(?: to apply| for applications?| de \w+)?(?: {_FOR_THIS_POSTING})?",
)
_CLAUSE = lazy_compile(
    _APOLOGY
    + _any(
        rf"{_SUBJECT}(?: {_IS})* (?:{_STATE}|{_ENDED_ON})",
        rf"(?:fur {_THIS_POSTING} )?(?:(?:we|wir|nous|vi) (?:re )?)?(?:{_IS} |ve )*{_TAKES_NO_MORE}",
        rf"we (?:{_IS} |re )*(?:no longer|not) (?:hiring|recruiting)(?= for {_THIS_POSTING})",
        rf"(?:we|wir) (?:{_IS} |ve |haben )*(?:{_ENDED} {_THIS_POSTING}|{_THIS_POSTING} (?:{_ADVERB} )*{_ENDED})",
        r"(?:you can no longer|it is no longer possible to) apply",
        r"det gar inte langre att (?:an)?soka(?: \w+){0,3}|pracodawca zakonczyl (?:zbieranie zgloszen|rekrutacje)",
        r"(?:vous ne pouvez|il n est) plus (?:\w+ ){0,2}postuler",
        rf"(?:je|u) (?:kunt|kan) niet meer (?:solliciteren|reageren)|(?:closed|expired|filled) {_POSTING}",
        rf"closed (?:to|for) {_APPLICANTS}|{_NO_LONGER} available",
    )
    + rf"(?: {_AFTER})*"
)
_LABEL = lazy_compile(rf"(?:(?:job )?status )?(?:{_ADVERB} )?{_ENDED}")
_CONDITION = lazy_compile(
    r"\b(?:if|when(?:ever)?|once|until|till|unless|after|before|whether|should|as (?:soon|long) as"
    r"|in (?:the )?(?:case|event)|otherwise|assume|means|where|report|(?:from|as of|ab|a partir d\w+) (?:\w+ )?\d+"
    r"|wenn|falls|sobald|bis|sofern|sollten?|solange|nachdem|si|lorsqu\w*|quand|des que|une fois"
    r"|jusqu\w*|sans (?:reponse|nouvelles?)|cuando|hasta|una (?:vez|volta)"
    r"|zodra|totdat|indien|wanneer|mocht|als (?:de|je|u)|quando|finche|caso|assim que"
    r"|om (?:du|ni|tjansten|vi)|nar|tills|innan|efter att|sa (?:snart|fort|lange)|ifall"
    r"|jesli|jezeli|gdy|kiedy|dopoki|do (?:czasu|momentu)|az|w przypadku|oznacza)\b"
)
_OTHER_POSTINGS = lazy_compile(
    r"(?:similar|related|other|more|recent|past|weitere|ahnliche|autres|otras|andere|altre|outras"
    r"|liknande|fler|andra|podobne|inne) (?:\w+ )?"
    r"(?:jobs|roles|positions|openings|vacancies|opportunities|stellen\w*|offres|ofertas|vacatures|offerte|vagas"
    r"|jobb|tjanster|oferty(?: pracy)?)"
)
_CLAUSE_END = lazy_compile(
    r"[,;:()\[\]|·•–—]| - "
    r"|\b(?:but|and|so|because|(?<=closed )as|aber|und|mais(?= \w+ \w+ \w+)|et|pero|maar|ou|oder|men|och|ale)\b"
)
# A relative clause, and the comma before a condition on what has just been said.
_WITHIN_A_CLAUSE = lazy_compile(
    r", (?:die|das|que) [^,]{1,40},|,(?= (?:if|unless|once|when|as soon as|sobald|wenn|zodra)\b)"
)
_SIGN = lazy_compile(rf"\b(?:{_ENDED}|{_NO_LONGER}|not|isn t|stopped|keine|non|nao|nicht|inte|nie|zakonczyl)\b")

# What a notice may say before its statement. Anything else, such as "Agencies:", narrows what the statement is about.
_COURTESY = lazy_compile(
    r"(?:status|update|notice|important|attention|hinweis|obs|uwaga)?"
    r"|.*\b(?:sorry|thanks?|apolog\w+|unfortunately|sadly|oops|note|leider|leid|danke?|desole\w*|merci|malheureusement"
    r"|sentimos|gracias|lamenta\w+|helaas|bedankt|purtroppo|spiacenti|infelizmente|tyvarr|tack|niestety|przepraszamy"
    r"|przykro|dziekujemy)\b.*"
)
_NAMES_THIS_POSTING = lazy_compile(rf"\b(?=this|diese|ce|est[ae]|deze|quest|de[nt] har|denna|ta ){_THIS_POSTING}\b")
_OPENING_HOURS = lazy_compile(
    r"\b(?:hours|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|offnungszeiten|\w+tags?)\b"
)


def says_closed(text: str, title: str = "", *, can_apply: bool = False) -> bool:
    """Return whether the text of one posting's page, with a line for each block, states that the posting has closed.

    On a page that still offers a way to apply, only a notice above or beside the title counts.
    """
    lines, wanted = (
        [line for line in _without_accents(text).splitlines() if _words(line)],
        _words(_without_accents(title)),
    )
    title_at = next((number for number, line in enumerate(lines) if wanted and _words(line) == wanted), 0)
    top = title_at + LINES_BESIDE_TITLE + 1
    # What follows a heading such as "Similar jobs" is about those.
    own = lines[: title_at + 1] + list(
        takewhile(
            lambda line: not _OTHER_POSTINGS.fullmatch(_words(line)), lines[title_at + 1 : top if can_apply else None]
        )
    )
    for number, (before, line) in enumerate(pairwise(["", *own])):
        if before.rstrip().endswith("?") or (before.rstrip().endswith(":") and not _COURTESY.fullmatch(_words(before))):
            continue  # it answers a question, or is an item in a list
        is_beside_title = abs(number - title_at) <= LINES_BESIDE_TITLE and not _OPENING_HOURS.search(before)
        if (is_beside_title and _has_closed_label(line)) or _is_notice(line):
            return True
    return False


def _has_closed_label(line: str) -> bool:
    """Return whether the line is a word such as "Expired", or has one in brackets as a title may."""
    return any(_LABEL.fullmatch(_words(part)) for part in (line, *re.findall(r"[(\[]([^()\[\]]{1,30})[)\]]", line)))


def _is_notice(line: str) -> bool:
    """Return whether the block begins by asserting that the posting has closed, before any question or condition."""
    lead = 0
    for sentence in re.split(r"(?<=[.!?])\s+", line):
        if lead > MAX_LEAD or len(sentence) > MAX_SENTENCE or sentence.endswith("?"):
            return False
        is_narrowed = False
        for clause in map(_words, _CLAUSE_END.split(_WITHIN_A_CLAUSE.sub("", sentence))):
            if _CONDITION.search(clause):
                return False
            if (
                _SIGN.search(clause)
                and _CLAUSE.fullmatch(clause)
                and (not is_narrowed or _NAMES_THIS_POSTING.search(clause))
            ):
                return True
            is_narrowed |= not _COURTESY.fullmatch(clause)
        lead += len(sentence)
    return False


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold().replace("ł", "l")))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
