"""Read the languages that a job requires, and the one that its description is written in."""

import re
from collections.abc import Iterator
from functools import lru_cache

import stringzilla

from jobspiders.items import Fact
from jobspiders.parsing.facts.requirements import firm_parts, is_conditional, is_optional, is_waived
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

# By ISO 639-1 code: the English name, and then other names, in German, French, Spanish and the language itself.
_NAMES = {
    code: names.split()
    for code, names in {
        "en": "english englisch anglais inglés ingles engels",
        "de": "german deutsch allemand alemán duits",
        "fr": "french französisch français francais francés frans",
        "es": "spanish spanisch espagnol español espanol castellano",
        "it": "italian italienisch italien italiano",
        "pt": "portuguese portugiesisch portugais portugués português",
        "nl": "dutch niederländisch néerlandais nederlands flemish",
        "pl": "polish polnisch polonais polski",
        "cs": "czech tschechisch",
        "sk": "slovak slowakisch",
        "hu": "hungarian ungarisch magyar",
        "ro": "romanian rumänisch",
        "bg": "bulgarian bulgarisch",
        "hr": "croatian kroatisch",
        "sr": "serbian serbisch",
        "el": "greek griechisch",
        "sv": "swedish schwedisch svenska",
        "da": "danish dänisch dansk",
        "no": "norwegian norwegisch norsk",
        "fi": "finnish finnisch suomi",
        "et": "estonian estnisch",
        "lv": "latvian lettisch",
        "lt": "lithuanian litauisch",
        "ca": "catalan katalanisch catalán",
        "ru": "russian russisch russe ruso",
        "uk": "ukrainian ukrainisch",
        "tr": "turkish türkisch",
        "ar": "arabic arabisch arabe árabe",
        "he": "hebrew hebräisch",
        "fa": "persian persisch farsi",
        "hi": "hindi",
        "ur": "urdu",
        "bn": "bengali",
        "ta": "tamil",
        "te": "telugu",
        "pa": "punjabi",
        "zh": "chinese chinesisch chinois mandarin cantonese",
        "ja": "japanese japanisch japonais",
        "ko": "korean koreanisch",
        "vi": "vietnamese vietnamesisch",
        "th": "thai",
        "id": "indonesian indonesisch",
        "ms": "malay",
        "tl": "tagalog filipino",
        "sw": "swahili",
    }.items()
}
LANGUAGE_CODES = {name: code for code, names in _NAMES.items() for name in names}
# Searching for every language would be slow, so only sentences about speaking, or with a common language, are read.
_KEYWORDS = Keywords(
    *("fluen", "english", "speaker", "speaking", "bilingu", "german", "french", "spanish", "japanese", "mandarin"),
    *("native-level", "language skill", "deutsch", "englisch", "anglais", "inglés", "français"),
)
_WORD = lazy_compile(r"[^\W\d]+")
_GERMAN_ENDING = lazy_compile(r"(?:kenntniss\w*|sprachig\w*|e[nr]?)$")
_SKILL = lazy_compile(
    r"""fluen|proficien|\bnative|bilingu|speak|spoken|written|verbal|\boral|command\ of|language|mother\ tongue
          |\b[bc][12]\b
      |communicat|business[- ]level|(?:excellent|good|strong|advanced|professional)\ (?:level|english)|required|\bmust\b
      |kenntnis|flie(?:ß|ss)end|verhandlungssicher|sprach|sprich|sprech|wort\ und|beherrsch|sehr\ gut|niveau
      |courant|maîtris|parle|nivel|fluido|dominio|avanzado|nativ""",
    re.X,
)
# After a language's name, any other word shows that it is an adjective: "German law", "French customers".
_AFTER_A_LANGUAGE = lazy_compile(
    r"""\ ?(?:$|[^\w\s-]|-?\ (?:und|oder)\b|-\ |\d)|[- ](?:and|or|und|oder|et|ou|y|e|o|is|are|at|to|in|on|as
          |with|for|both
        |a\ must|languages?|skills?|fluen\w+|proficien\w+|speakers?|native|level|required|mandatory|essential|written
        |spoken|verbal\w*|oral\w*|communication|writing|bilingual|[abc][12]|auf|für|im|mit|sowie|ist|sind|sprache|flie\w+|sehr
        |verhandlungs\w+|mindestens|courant|avanzado|fluido|nativo|would|will|preferred|chinese|plus
        |speaking(?=\W*$|\ (?:skill|abilit|and\ writ|is|required|candidate)))\b""",
    re.X,
)
_NOT_THE_APPLICANT = lazy_compile(
    r"""\b(?:courses?|class(?:es)?|lessons?|\w*kurse?|unterricht|cv|resume|résumé|applications?|degree|bachelor\w*
        |version|translat\w+\ (?:of|below)|we\ (?:offer|support|provide)|learn\w*|stipend|differential|premium
        |such\ as|e\.g|other\ languages?|additional|basic|(?:team|colleagues|we)\ (?:also\ |all\ )?speaks?
          |grundkenntnis\w*)\b""",
    re.X,
)
_ALTERNATIVE = lazy_compile(r"\b(?:or|oder|ou|o)\b")
_ONE_OF = lazy_compile(r"\b(?:one|any|either|eine) (?:of|or more|der)\b")
_OPEN_ALTERNATIVE = lazy_compile(r"\bor (?:any |an)?other\b")
_IN_A_TITLE = lazy_compile(r"speak|sprachig|bilingu|fluent|native|language")
_COMMON_WORDS = {
    code: [f" {word} ".encode("latin-1") for word in words.split()]
    for code, words in {
        "en": "the and with you",
        "de": "und der mit für",
        "fr": "et les des vous",
        "es": "y los con para",
        "pt": "com em você não",
        "nl": "het een van voor",
        "it": "di il per che",
    }.items()
}
_MIN_COMMON_WORDS = 7


def language_code(name: str) -> str | None:
    """Return the ISO 639-1 code of a language that is given by its name or code, or None if it is not known."""
    word = re.sub(r"\(.*|\b[abc][12]\b", "", name.lower()).strip()
    return word if word in _NAMES else LANGUAGE_CODES.get(word)


def language_name(code: str) -> str:
    return _NAMES[code][0].title()


def required_languages(title: str, prose: Prose) -> Fact[tuple[tuple[str, ...], ...]] | None:
    """Return the language requirements. Each is a tuple of codes, of which the applicant needs any one."""
    found: dict[tuple[str, ...], str] = {}
    if _IN_A_TITLE.search(lower := title.lower()):
        for part in firm_parts(re.sub(r"[- ]?(?:speaking|sprachig\w*)", ",", lower)):
            found |= dict.fromkeys(_requirements(part.replace("/", " or ")), title)
    for sentence in _KEYWORDS.sentences(prose):
        if (required := _required_by(sentence.text)) and not is_optional(sentence):
            found = dict.fromkeys(required, sentence.text) | found
    return Fact(tuple(sorted(found)), " ".join(dict.fromkeys(found.values()))) if found else None


def written_in(prose: Prose) -> str | None:
    """Return the code of the description's language, or None if it is too short or mixed to tell."""
    count_in_sample = stringzilla.Str(prose.latin[:1500]).count
    if sum(map(count_in_sample, _COMMON_WORDS["en"])) >= _MIN_COMMON_WORDS:
        return "en"
    count, code = max((sum(map(count_in_sample, words)), code) for code, words in _COMMON_WORDS.items())
    return code if count >= _MIN_COMMON_WORDS and prose.latin.count(b" the ") < _MIN_COMMON_WORDS else None


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _required_by(sentence: str) -> list[tuple[str, ...]]:
    text = sentence.replace("polish", "").lower().replace("’", "'")  # "visual polish" is no language
    if not any(_mentions(text)) or not _SKILL.search(text) or _NOT_THE_APPLICANT.search(text):
        return []
    parts = (part for part in firm_parts(text) if not (is_waived(part) or is_conditional(part)))
    return [choices for part in parts if not _OPEN_ALTERNATIVE.search(part) for choices in _requirements(part)]


def _mentions(text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the code, start and end of each language that lower-case text names."""
    for word in _WORD.finditer(text):
        name = word[0]
        code = LANGUAGE_CODES.get(name) or ("sch" in name and LANGUAGE_CODES.get(_GERMAN_ENDING.sub("", name)))
        if code and ("kenntnis" in name or _AFTER_A_LANGUAGE.match(text, word.end())):
            yield code, word.start(), word.end()


def _requirements(text: str) -> list[tuple[str, ...]]:
    """Group the languages of a clause: "English and French or Dutch" requires English, and one of the other two."""
    groups: list[list[str]] = []
    first_end = last_end = 0
    for code, start, end in _mentions(text):
        gap = text[last_end:start]
        is_listed = (_ONE_OF.search(text) or _ALTERNATIVE.search(text, first_end)) and not re.search(
            r"\b(?:and|und|et|y|plus|sowie|with)\b(?!/)|&", gap
        )
        if groups and (is_listed or ("/" in gap and len(gap) < 4 and "bilingu" not in text)):
            groups[-1].append(code)
        else:
            groups.append([code])
        first_end, last_end = first_end or end, end
    return [tuple(dict.fromkeys(group)) for group in groups]
