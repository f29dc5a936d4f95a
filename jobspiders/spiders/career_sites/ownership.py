"""Decides whether a board is a given employer's. Careers pages also link to partners' and investors' boards."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from jobspiders.items import Board
from jobspiders.patterns import lazy_compile
from jobspiders.rules.identity import company_key, normalise

_AFFIXES = lazy_compile(r"^(?:careers?|jobs|join|get|try|the)|(?:careers?|jobs|hq|inc|gmbh|group|\d+)$")
_SOMEONE_ELSE = lazy_compile(
    r"\b(?:partner|portfolio|sister|schwester|investor|customer|client|friend|member compan|powered by|backed)", re.I
)
_NO_TENANT = lazy_compile(
    r"(?:cdn|static|assets|www|app|api|js|css|img|images|embed)\d*|.*\.(?:txt|xml|ico|js|css|png)"
)
MIN_PREFIX_LENGTH = 5


class Mention(NamedTuple):
    """An ATS board that a page embeds or links to."""

    board: Board
    embedded: bool = False
    context: str = ""  # the words in and around a link to it


def is_tenant(board: Board) -> bool:
    """Return whether this is an employer's board. A vendor's own hosts and files have URLs of the same shape."""
    return not _NO_TENANT.fullmatch(board.slug.lower())


def resembles(one: str, other: str) -> bool:
    """Return whether two names probably mean one employer, as "Quillmark", "quillmark-labs" and "quillmarkhq" do."""
    short, long = sorted(map(_plain, (one, other)), key=len)
    if len(short) >= MIN_PREFIX_LENGTH and long.startswith(short):
        return True
    return bool(short) and short in (long, _AFFIXES.sub("", long))


def own_boards(mentions: Iterable[Mention], names: list[str]) -> list[Board]:
    """Return the boards that a page embeds, or that bear one of its employer's names."""
    found = (each.board for each in mentions if each.embedded or any(resembles(_tenant(each.board), n) for n in names))
    return list({board.key: board for board in found}.values())


def sole_board(mentions: list[Mention]) -> list[Board]:
    """Return the only linked board, unless the page presents it as someone else's. It may bear a former name."""
    if len({each.board.key for each in mentions}) != 1:
        return []
    board, context = mentions[0].board, " ".join(each.context for each in mentions)
    is_named = _plain(_tenant(board)) in normalise(context).replace(" ", "")
    return [] if is_named or _SOMEONE_ELSE.search(context) else [board]


def slugs_for(name: str) -> list[str]:
    """Return the slugs that an employer of this name would probably give its board."""
    words = re.findall(r"[a-z0-9]+", _ascii(name.replace(".", "").replace("'", "")).lower())
    while len(words) > 1 and company_key(" ".join(words)) != "".join(words):
        words.pop()  # a legal form
    return list(dict.fromkeys(filter(None, ("".join(words), "-".join(words)))))


def _tenant(board: Board) -> str:
    return replace(board, company=None).name


def _plain(name: str) -> str:
    return company_key(_ascii(name)) or company_key(name)


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
