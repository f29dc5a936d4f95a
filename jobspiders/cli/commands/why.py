import sys

import click

from jobspiders.cli.common import current_home, json_option, with_all_facts
from jobspiders.cli.output import print_entries, print_json, progress, warn
from jobspiders.cli.triaging import print_findings
from jobspiders.home import Home
from jobspiders.items import Board
from jobspiders.spiders.registry import catalogue
from jobspiders.store import posting_json
from jobspiders.store.entries import entries
from jobspiders.triage.why import explain, unwatched_board


@click.command("why")
@click.argument("reference", metavar="URL-OR-ID")
@click.option("--read", is_flag=True, help="If the job's board is not watched, first watch it and read it.")
@json_option
def command(reference: str, read: bool, as_json: bool) -> None:
    """Explain why you did not see a job, and what to do about it.

    If its board is not watched, it offers to read that now. Otherwise it does not use the network.

    Example: jobspiders why "https://boards.greenhouse.io/quillmark/jobs/5120934"
    """
    home = current_home()
    with home.store.read() as db:
        board = unwatched_board(db, reference, catalogue)
    if board and read:
        _read(home, board)
    _print_explanation(home, reference, as_json)
    may_ask = not (read or as_json) and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if board and may_ask and click.confirm(f"\nWatch {board.url} and read it now?"):
        _read(home, board)
        _print_explanation(home, reference, as_json)


def _read(home: Home, board: Board) -> None:
    from jobspiders.runner.one_board import watch_and_read

    with progress() as bars:
        warnings = watch_and_read(home, board, bars.update)
    click.echo(f"Now watching {board.url}", err=True)
    for warning in warnings:
        warn(warning)


def _print_explanation(home: Home, reference: str, as_json: bool) -> None:
    with home.store.read() as db:
        record, findings = explain(home, db, reference, catalogue)
        records = [record] if record else []
        if as_json:
            if record and record.filtered:
                with_all_facts(home)  # for its duplicates
            posting = next(posting_json.as_json(db, records), None)
            print_json({"answer": findings[0].code, "findings": [f._asdict() for f in findings], "posting": posting})
        else:
            print_entries(entries(db, records), (finding.text for finding in findings))
            print_findings(findings)
