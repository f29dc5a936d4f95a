"""Changes conditions in the text of profile.md. The user's comments, other keys and prose stay as they are."""

import re
from collections.abc import Mapping

import yaml

from jobspiders.config.loader import loose_name
from jobspiders.errors import InputError
from jobspiders.patterns import lazy_compile

_FRONT_MATTER = lazy_compile(r"^---+[ \t]*\n(?P<yaml>.*?)^(?:---+|\.\.\.)[ \t]*$", re.M | re.S)
_SECTION = lazy_compile(r"^(?:prefilter|scoring):", re.M | re.I)
_COMMENT = lazy_compile(r"(?:^|\s)(#.*)")

Conditions = Mapping[str, object]  # by their keys under `prefilter`. None removes a key


def with_conditions(text: str, conditions: Conditions) -> str:
    """Return the text of a profile with these conditions set. Raise InputError if its front matter is not YAML."""
    if not (found := _front_matter(text)):
        return with_conditions(f"---\n---\n\n{text}", conditions)
    front = found["yaml"].expandtabs(2).replace("\xa0", " ")
    for key, value in conditions.items():
        front = _with_condition(front, key, value)
    return text[: found.start("yaml")] + front + text[found.end("yaml") :]


def own_words(text: str) -> str:
    """Return the prose that follows the front matter."""
    found = _front_matter(text)
    return text[found.end() if found else 0 :].strip()


def with_own_words(text: str, prose: str) -> str:
    """Return the text of a profile with other prose after its front matter."""
    if prose.strip() == own_words(text):
        return text
    found = _front_matter(text)
    start = text[: found.end()] if found else "---\n---"
    return f"{start}\n\n{prose.strip()}\n"


def _front_matter(text: str) -> re.Match[str] | None:
    found = _FRONT_MATTER.search(text)
    return found if found and (not text[: found.start()].strip() or _SECTION.search(found["yaml"])) else None


def _with_condition(front: str, key: str, value: object) -> str:
    section = _entry(_compose(front), "prefilter")
    if not section:
        return front if value is None else f"prefilter:\n  {_line(key, value)}\n{front}"
    heading, body = section
    if not isinstance(body, yaml.MappingNode) or body.flow_style:
        return _with_condition_in_block(front, heading, body, key, value)
    old = _entry(body, key)
    if not old:
        end = front.index("\n", _end(body.value[-1][1]))
        indent = " " * body.value[0][0].start_mark.column
        return front if value is None else f"{front[:end]}\n{indent}{_line(key, value)}{front[end:]}"
    start, end = old[0].start_mark.index, _end(old[1])
    line_start, line_end = front.rfind("\n", 0, start) + 1, front.index("\n", end)
    indent = front[line_start:start]
    comments = _comments_inside(front, start, old[1])
    if value is None:
        lines = [*comments, front[end:line_end].strip()]
    else:
        lines = [*comments, _line(key, value) + front[end:line_end]]
    return front[:line_start] + "".join(f"{indent}{line}\n" for line in lines if line) + front[line_end + 1 :]


def _with_condition_in_block(front: str, heading: yaml.Node, body: yaml.Node, key: str, value: object) -> str:
    """Set a condition in a section that is empty, or written between braces, and give each key a line."""
    entries = body.value if isinstance(body, yaml.MappingNode) else []
    lines = [front[name.start_mark.index : _end(old)] for name, old in entries if not _is_key(name, key)]
    lines += [] if value is None else [_line(key, value)]
    end = front.index("\n", _end(body))
    rest = "".join(f"\n  {line}" for line in lines)
    return f"{front[: heading.end_mark.index]}:{front[_end(body) : end]}{rest}{front[end:]}"


def _compose(front: str) -> yaml.Node | None:
    try:
        node: yaml.Node | None = yaml.compose(front, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise InputError("The top of profile.md cannot be read. Check its indentation, brackets and quotes.") from None
    return node


def _entry(mapping: yaml.Node | None, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    entries = mapping.value if isinstance(mapping, yaml.MappingNode) else []
    return next((entry for entry in entries if _is_key(entry[0], key)), None)


def _is_key(name: yaml.Node, key: str) -> bool:
    return loose_name(str(name.value)) == loose_name(key)


def _end(node: yaml.Node) -> int:
    """Return where a value's own text ends. YAML counts the comments after an indented list as part of it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(last[1] if isinstance(node, yaml.MappingNode) else last)
    end: int = node.end_mark.index
    return end - 1 if getattr(node, "style", None) in ("|", ">") else end


def _comments_inside(front: str, start: int, value: yaml.Node) -> list[str]:
    """Return the comments between the items of a list that runs over several lines."""
    items = value.value if isinstance(value, yaml.SequenceNode) else [value]
    starts = [start, *map(_end, items)]
    ends = [*(item.start_mark.index for item in items), _end(value)]
    return [comment for a, b in zip(starts, ends, strict=True) for comment in _COMMENT.findall(front[a:b])]


def _line(key: str, value: object) -> str:
    is_list = isinstance(value, list | tuple)
    line = yaml.safe_dump({key: value}, default_flow_style=None if is_list else False, allow_unicode=True, width=10**6)
    return line.rstrip("\n")
