"""Writes the pages of docs/ that the code dictates: `python -m tools.reference`."""

import importlib
import inspect
import math
import re
from collections.abc import Iterator
from pathlib import Path

import click

from jobspiders.basespiders.board import BoardSpider
from jobspiders.cli import main
from jobspiders.config import Config
from jobspiders.crawl.catalogue import catalogue
from jobspiders.items import Kind
from jobspiders.parsing.urls import address

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by `python -m tools.reference`. Change the code, and run that again. -->"
KINDS = {
    Kind.ATS: "Applicant tracking systems",
    Kind.PAGE: "Careers pages",
    Kind.LIST: "Curated lists",
    Kind.WINDOW: "Remote job boards",
    Kind.MAIL: "Alert mail",
}
SOURCES_INTRO = """\
`jobspiders boards add URL` tells the source from a board, job or careers URL; `--source NAME` names it where the URL
does not show it. Employers in the examples are invented.

*Checked against* says whether a spider was tested on recorded responses of the real service, or only on responses
made up from notes about it. *Pace* is the least time between two requests to a host; a longer `Crawl-delay` in its
robots.txt is obeyed. An employer's own domain is always asked at the pace of a careers page."""
_HEADING = re.compile(r"^(Docs|Checked against|Caveats|Attribution): ", re.M)


def pages() -> dict[Path, str]:
    return {DOCS / "sources.md": _page(sources()), DOCS / "commands.md": _page(commands())}


def sources() -> Iterator[str]:
    yield from ("# Sources", NOTICE, SOURCES_INTRO)
    for kind, heading in KINDS.items():
        if spiders := [spider for _, spider in sorted(catalogue().spiders.items()) if spider.kind is kind]:
            yield f"## {heading}"
            yield ", ".join(f"[{spider.name}](#{spider.name})" for spider in spiders)
            for spider in spiders:
                yield from _source(spider)


def commands() -> Iterator[str]:
    yield from ("# Commands", NOTICE)
    yield from _command(main.context_class(main, info_name="jobspiders", terminal_width=116, **main.context_settings))


def _source(spider: type[BoardSpider]) -> Iterator[str]:
    summary, *notes = (" ".join(part.split()) for part in _HEADING.split(inspect.getdoc(spider) or ""))
    example = _example(spider)
    at = address(example or "")
    facts = {
        "Example": example and f"`{example}`",
        "Pace": at and _pace(spider, at.host),
        "Browser": "needed" if spider.needs_browser else "for some pages" if spider.kind is Kind.PAGE else "not needed",
        **dict(zip(notes[::2], notes[1::2], strict=True)),
    }
    yield from (f"### {spider.name}", summary)
    yield "\n".join(f"- **{name}:** {value}" for name, value in facts.items() if value)


def _example(spider: type[BoardSpider]) -> str | None:
    """A board of the source's own, or else the one that its tests read, which is thus known to be accepted."""
    if spider.kind is Kind.MAIL:
        return None
    own = spider.own_boards(Config())
    return own[0].url if own else importlib.import_module(f"tests.spiders.samples.{spider.name}").SAMPLE.board


def _pace(spider: type[BoardSpider], host: str) -> str:
    pace = (spider if catalogue().owner(host) else catalogue().spiders["careers"]).pace_at(host)
    parts = [
        f"{pace.gap:g} s" + (", across employers" if pace.slot else ""),
        math.isfinite(pace.per_minute) and f"{pace.per_minute:g} requests a minute after the first {pace.burst}",
        spider.least_interval and f"one read in {spider.least_interval / 3600:g} h at most",
    ]
    return "; ".join(part for part in parts if isinstance(part, str))


def _command(context: click.Context) -> Iterator[str]:
    command = context.command
    yield from (f"## {context.command_path}", f"```text\n{command.get_help(context)}\n```")
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (child := command.get_command(context, name)) and not child.hidden:
                yield from _command(click.Context(child, context, name))


def _page(blocks: Iterator[str]) -> str:
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
        print(f"Wrote {path}")
