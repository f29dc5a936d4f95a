"""Generates the reference pages of docs/ from the code: `python -m tools.reference`."""

import importlib
import inspect
import math
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import click

from jobspiders.cli import main
from jobspiders.config import Config
from jobspiders.exports import dictionary
from jobspiders.items import Kind
from jobspiders.parsing.urls import address
from jobspiders.spiders.base.board import BoardSpider
from jobspiders.spiders.registry import catalogue
from tests.spiders.driver import Driver

DOCS = Path(__file__).parent.parent / "docs"
NOTICE = "<!-- Written by `python -m tools.reference`. Change the code, and run that again. -->"
KINDS = {
    Kind.ATS: "Applicant tracking systems",
    Kind.PAGE: "Careers pages",
    Kind.LIST: "Curated lists",
    Kind.WINDOW: "Remote boards and other job sites",
    Kind.MAIL: "Alert mail",
}
SOURCES_INTRO = """\
`jobspiders boards add URL` tells the source from a board, job or careers URL; `--source NAME` names it where the URL
does not show it. Employers in the examples are invented.

*Checked against* says whether a spider was tested on recorded responses of the real service, or only on responses
made up from notes about it. *Pace* is the least time between two requests to a host; a longer `Crawl-delay` in its
robots.txt is obeyed. An employer's own domain is always asked at the pace of a careers page."""
CONFIGURATION_INTRO = """\
The home holds `config.toml`, [`profile.md`](profile.md) and the data. Every key is optional, and an unknown one is an
error that suggests the right one. The values below are the defaults, except where marked as an example."""
ENVIRONMENT = """\
| Variable | Is |
|---|---|
| `JOBSPIDERS_HOME` | the home; by default `jobspiders` in your data folder, such as `~/.local/share` |
| `ANTHROPIC_API_KEY`, `ANTHROPIC_BASE_URL` | Claude's key, and another address for its API |
| `JOBSPIDERS_SMTP_PASSWORD`, `JOBSPIDERS_APPRISE_URLS` | for [digests](delivery.md) by mail and chat |
| `JOBSPIDERS_IMAP_PASSWORD` | for [alert mail](alert-mail.md) |
| `JOBSPIDERS_DATA_KEY` | the access key for a [clone](clone.md) of another installation, on both sides |
| `JOBSPIDERS_METRICS_TOKEN` | the bearer token for the `/metrics` of a [public index](public-index.md) |
| `JOBSPIDERS_CLICKHOUSE_PASSWORD` | for [`load clickhouse`](publishing.md) |
| `JOBSPIDERS_DATABASE_URL`, `JOBSPIDERS_SCRAPYD_PASSWORD` | for [PostgreSQL and Scrapyd](deployment.md) |
| `https_proxy`, `SSL_CERT_FILE` | a proxy, and the certificate authorities to trust |
| `JOBSPIDERS_ALLOW_PRIVATE` | `1` lets requests reach private addresses |"""
_HEADING = re.compile(r"^(Docs|Checked against|Caveats|Attribution): ", re.M)


def pages() -> dict[Path, str]:
    """Return the text of each generated page, by its path."""
    found = {DOCS / f"{page.__name__}.md": _page(page()) for page in (sources, commands, configuration)}
    return found | {DOCS / "data-dictionary.md": f"{NOTICE}\n\n{dictionary.of_all_outputs()}"}


def configuration() -> Iterator[str]:
    template = (files("jobspiders") / "data/config.toml").read_text("utf-8").partition("\n\n")[2]
    yield from ("# Configuration", NOTICE, CONFIGURATION_INTRO, f"```toml\n{re.sub(r'(?m)^# ', '', template)}```")
    yield from ("## Environment", ENVIRONMENT)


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
    yield from _command(main.context_class(main, info_name="jobspiders", terminal_width=116, help_option_names=[]))


def _source(spider: type[BoardSpider]) -> Iterator[str]:
    summary, *notes = (" ".join(part.split()) for part in _HEADING.split(inspect.getdoc(spider) or ""))
    example = _example(spider)
    board = spider().board_from(example) if example and spider.kind is Kind.ATS else None
    at = address(Driver(board).spider.list_request(board, 0).url if board else example or "")
    facts = {
        "Example": example and f"`{example}`",
        "Pace": at and _pace(spider, at.host),
        "Browser": "needed" if spider.needs_browser else "for some pages" if spider.kind is Kind.PAGE else "not needed",
        **dict(zip(notes[::2], notes[1::2], strict=True)),
    }
    yield from (f"### {spider.name}", summary)
    yield "\n".join(f"- **{name}:** {value}" for name, value in facts.items() if value)


def _example(spider: type[BoardSpider]) -> str | None:
    """Return an example board URL: the source's own, or the one in its sample, which the tests show to be valid."""
    if spider.kind is Kind.MAIL:
        return None
    own = spider.own_boards(Config())
    return own[0].url if own else importlib.import_module(f"tests.spiders.samples.{spider.name}").SAMPLE.board


def _pace(spider: type[BoardSpider], host: str) -> str:
    pace = (spider if catalogue().owner(host) else catalogue().spiders["careers"]).pace_at(host)
    parts = [
        f"{pace.gap:g} s" + (", across employers" if pace.slot else ""),
        math.isfinite(pace.per_minute) and f"{pace.per_minute:g} requests a minute after the first {pace.burst}",
        spider.min_interval and f"one read in {spider.min_interval / 3600:g} h at most",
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
