"""A sentence that is being read. Each reader takes its phrases out, and learns whether they were negated."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from jobspiders.parsing.text import strip_control_chars
from jobspiders.patterns import lazy_compile

Stance = Literal["wanted", "unwanted", "optional"]

TAKEN = "\0"  # replaces each character of a phrase that has been read
OR = r"(?:or|nor|oder|noch|ou|ni|o|u|bzw\.?)"
AND = r"(?:and|und|et|y|e|&)"

NEGATION_WORDS = r"""(?:no|not|non|never|nothing|neither|without|w/o|except|excluding|exclude|avoid|avoiding|hate
    |dislikes?|anything\ but|anywhere\ but|other\ than|rather\ than|instead\ of|tired\ of|sick\ of|done\ with
    |away\ from|cannot|(?:do|does|did|ca|wo|would|am|is|are)n['’]?t|kein(?:e[mnrs]?)?|nicht|nie|ohne|ausser|außer
    |weder|statt|pas|sans|sauf|hors|aucune?|jamais|sin|excepto|salvo|nada|nunca|ni)"""
# These may stand between a negation and what it negates: "I don't want to work for an agency".
_BETWEEN = r"""(?:i|a|an|the|any|more|to|be|do|being|doing|want|wanna|wanting|looking|interested|after|like|really|work
    |working|job|jobs|roles?|positions?|for|in|at|as|with|of|on|from|through|via|near|around|that|which|is|are|pure
    |purely|fully|take|accept|consider|need|needs|needing|require|requires|required|requiring|have|has|hold|get|obtain
    |open|keen|available|able|eligible|willing|based|located|another|mehr|bei|beim|als|im|fur|uber|eine?[mnr]?
    |de[rmn]|die|das|lust|auf|de|du|des|en|dans|chez|pour|une?|la|les?|besoin|quiero|busco|necesito|tengo|trabajar|el|para
    )"""
_ITEM = r"(?!experience|degree|erfahrung|experiencia)[\w+#&.]+"
_NEGATED = lazy_compile(
    rf"(?<![\w']){NEGATION_WORDS}\ (?:{_BETWEEN}\ )*"
    rf"(?:(?:{_ITEM}\ ){{1,2}}{OR}\ (?:{_BETWEEN}\ )*|{_ITEM}\ ?/\ ?)*(?:d')?$"
    r"|(?:^|\ )-$",
    re.X,
)
_NOUN = r"(?:\ (?:work|jobs?|roles?|positions?))?"
_NEGATED_AFTER = lazy_compile(
    rf"""{_NOUN}\ (?:(?:is|are)\ )?(?:(?:not|isn'?t|aren'?t)\ (?:wanted|needed|required|necessary|an\ option|for\ me
        |possible)|excluded|ausgeschlossen|(?:kommt\ |ist\ |bitte\ )?nicht(?:\ (?:in\ ?frage|notig|moglich|erwunscht))?
        (?=\ ?(?:$|[,.;])))""",
    re.X,
)
_OPTIONAL = lazy_compile(
    rf"""\b(?:open\ (?:to|for)|(?:happy|fine|ok|okay)\ (?:with|to)|(?:do|would)n'?t\ mind|do\ not\ mind
        |not\ (?:only|just|necessarily)|would\ (?:also\ )?consider|will\ consider|ideally|preferably|prefer|maybe
        |possibly|perhaps|optionally|including|incl\.|even|also|gerne?|auch|am\ liebsten|idealerweise|bevorzugt
        |moglichst|eventuell|evtl\.?|offen\ fur|nicht\ (?:nur|unbedingt)|idealement|de\ preference|ouverte?\ au?
        |idealmente|preferiblemente|de\ preferencia|abiert[oa]\ a|tambien)
        \ (?:{_BETWEEN}\ )*(?:(?:\w+\ ){{1,2}}(?:{OR}|{AND})\ )*$""",
    re.X,
)
_OPTIONAL_AFTER = lazy_compile(
    rf"""(?:\ (?:{OR}|{AND})\ \w+(?:\ time)?)?{_NOUN}\ (?:(?:is|are|would\ be|ist|ware|est|es)\ )?(?:also\ |auch\ )?
        (?:fine|ok|okay|welcome|possible|optional|preferred|acceptable|nice|great|good\ too|too|as\ well|a\ plus
        |a\ bonus|if\ possible|moglich|bevorzugt|willkommen|si\ possible|posible|opcional)\b
        (?!\ (?:with|to|dining)\b)""",
    re.X,
)
_MAX_CUE_CHARS = 80
_PUNCTUATION = str.maketrans("’‘`´–—‑", "''''---")


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern for whole words in `Sentence.rest`. Line breaks and their indentation are ignored."""
    joined = re.sub(r"\n\s*", "", pattern)
    return re.compile(rf"(?<![\w$€£])(?:{''.join(map(_without_accent, joined))})(?!\w)")


def fold(text: str) -> str:
    """Return text of the same length in lower case, without accents, and with spaces for hyphens inside words."""
    plain = "".join(_without_accent(char.lower()[0]) for char in text).translate(_PUNCTUATION)
    return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", plain)


def _without_accent(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0] if "À" <= char <= "ſ" else char


class Sentence:
    """The text as typed, and `rest`: its folded form, in which the phrases that have been read are blanked out."""

    def __init__(self, typed: str) -> None:
        self.text = " ".join(unicodedata.normalize("NFKC", strip_control_chars(typed.replace("\n", "; "))).split())
        self.folded = self.rest = fold(self.text)

    def take(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Stance]]:
        """Yield each match of the pattern with the writer's stance towards it, and take it out of the sentence."""
        for match in pattern.finditer(self.rest):
            yield match, self.take_span(*match.span())

    def take_if(self, pattern: re.Pattern[str], stance: Stance) -> bool:
        """Take out only the matches towards which the writer has this stance, and return whether there were any."""
        spans = [match.span() for match in pattern.finditer(self.rest) if self.stance(*match.span()) == stance]
        for span in spans:
            self.take_span(*span)
        return bool(spans)

    def take_span(self, start: int, end: int) -> Stance:
        """Take these characters out of the sentence, with any cue such as "no" or "is fine", and return the stance."""
        stance, cue = self._stance(start, end)
        # A cue that is shared with other words stays for them: "no nights or contracts".
        if cue and not re.search(rf"\b(?:{OR}|{AND})\b|/", self.rest[slice(*cue.span())]):
            is_shared = stance == "unwanted" and re.match(rf" {OR} |/", self.folded[end:])
            start, end = (start, end) if is_shared else (min(start, cue.start()), max(end, cue.end()))
        self.blank(start, end)
        return stance

    def stance(self, start: int, end: int) -> Stance:
        """Return whether the writer wants what these characters name, rejects it, or would merely accept it."""
        return self._stance(start, end)[0]

    def blank(self, start: int, end: int) -> None:
        self.rest = self.rest[:start] + TAKEN * (end - start) + self.rest[end:]

    def follows(self, pattern: str, position: int) -> bool:
        """Return whether the pattern matches whole words that end right before this position."""
        return bool(re.search(rf"(?<!\w)(?:{pattern}) ?$", self.folded[max(0, position - _MAX_CUE_CHARS) : position]))

    def _stance(self, start: int, end: int) -> tuple[Stance, re.Match[str] | None]:
        earliest = max(0, start - _MAX_CUE_CHARS)
        if cue := _OPTIONAL.search(self.folded, earliest, start):
            is_refused = _NEGATED.search(self.folded, earliest, cue.start())  # "not open to contracts"
            if is_refused or cue[0].startswith("prefer not"):
                return "unwanted", is_refused
            return "optional", cue
        if cue := _NEGATED.search(self.folded, earliest, start) or _NEGATED_AFTER.match(self.folded, end):
            return "unwanted", cue
        if cue := _OPTIONAL_AFTER.match(self.folded, end):
            return "optional", cue
        return "wanted", None


NEGATION = lazy_compile(rf"(?<![\w']){NEGATION_WORDS}(?![\w'])|(?<!\S)-(?=\w)", re.X)
