"""Splits text into words, alike for postings and queries, and knows a word's other forms."""

import unicodedata

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from jobspiders.parsing.text import storable

# These scripts part no words with spaces. Each character is a token, and a query's word is a phrase of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_TOKEN = rf"\.net(?-u:\b)|[a-z]\+\+|[acfjq]#|[{_UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--[{_UNSPACED}]]+"
# There is no stemmer: it would make one word of intern, internal and international.
ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.regex(_TOKEN)).filter(Filter.remove_long(80)).filter(Filter.ascii_fold()).build()
)

_ENDINGS = (
    ("", "s"),
    ("y", "ies"),
    ("ch", "ches"),
    ("ss", "sses"),
    ("intern", "internship"),
    ("intern", "internships"),
)
_TRADES = (
    *(("eer", "eering"), ("e", "ing"), ("er", "ing"), ("er", "ment"), ("er", "ement"), ("er", "")),
    *(("ant", "ing"), ("tist", "ce"), ("yst", "ytics"), ("ist", "y"), ("or", "ion"), ("ect", "ecture")),
)
_SHORTEST_STEM = 3
_SAME = """
    sr = senior; jr = junior; mgr = manager; vp = vice president; ml = machine learning; ai = artificial intelligence
    nlp = natural language processing; swe = sde = software engineer; sre = site reliability; qa = quality assurance
    ux = user experience; hr = human resources; dba = database administrator; dev = developer; k8s = kubernetes
    frontend = front end; backend = back end; fullstack = full stack; cybersecurity = cyber security; .net = dotnet
    rn = registered nurse = nurse; lpn = licensed practical nurse; cna = certified nursing assistant
    sdr = sales development representative; bdr = business development representative; ae = account executive
    csm = customer success manager; tpm = technical program manager; pm = product manager; pm = project manager
    ceo = chief executive officer; cfo = chief financial officer; cto = chief technology officer
    np = nurse practitioner; emt = emergency medical technician; cpa = certified public accountant
"""
_SYNONYMS = [
    [tuple(name.split()) for name in names.split("=")] for names in _SAME.strip().replace("\n", ";").split(";")
]

Words = tuple[str, ...]


def folded(text: str) -> str:
    """What the analyzer is given."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", storable(text))).casefold()


def split(text: str) -> Words:
    return tuple(ANALYZER.analyze(folded(text)))


def inflections(word: str) -> set[str]:
    """The singular of a plural, and the plural of a singular."""
    return _with_other_endings(word, _ENDINGS) if len(word) > _SHORTEST_STEM else set()


def relatives(word: str) -> set[str]:
    """The trade of a worker and the worker of a trade, as in nurse and nursing. Most guesses are no word at all."""
    forms = {word, *inflections(word)}
    return {other for form in forms if len(form) > 4 for other in _with_other_endings(form, _TRADES)} - forms


def synonyms(words: Words) -> list[Words]:
    """What an abbreviation stands for, and the reverse."""
    return [other for names in _SYNONYMS if words in names for other in names if other != words]


def spelled_out(text: str) -> str:
    """The model knows little of abbreviations: to it, "RN" is hardly a nurse."""
    meanings = [names[-1 if len(names[1]) == 1 else 1] for names in _SYNONYMS if names[0] == (text.casefold(),)]
    return " ".join(meanings[0]) if len(meanings) == 1 else text


def _with_other_endings(word: str, pairs: tuple[tuple[str, str], ...]) -> set[str]:
    swaps = (swap for pair in pairs for swap in (pair, pair[::-1]))
    others = {word.removesuffix(old) + new for old, new in swaps if word.endswith(old)}
    return {other for other in others if len(other) >= _SHORTEST_STEM}
