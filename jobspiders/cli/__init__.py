"""The `jobspiders` command. Each module in `commands` is one subcommand, imported only when it is used."""

import atexit
import gc
import importlib
import os
from typing import Any

import click

from jobspiders import __version__
from jobspiders.errors import JobspidersError

ALIASES = {"decide": "mark"}
FIRST_GC_THRESHOLD, GC_THRESHOLD = 300_000, 50_000  # new objects; the imports of a crawl make about 200,000

# The list that --help prints. It is kept here because importing every command would make --help several times slower.
SECTIONS = {
    "Start": {
        "start": "Run your whole job search in the browser. It needs no setup.",
        "init": "Create your profile from one sentence or a CV.",
        "profile": "Show or change your conditions, and see what each costs.",
        "run": "Read every board now, and show the new matches.",
        "watch": "Keep reading the boards and sending digests, until stopped.",
        "schedule": "Set up your computer to read the boards every 10 minutes.",
        "doctor": "Check your setup, and say how to fix any problem.",
    },
    "Daily use": {
        "review": "List the matches that are waiting for your decision.",
        "triage": "Decide on your matches one by one, with single keys.",
        "serve": "Run a website for your matches, search and applications.",
        "search": "Search all open postings.",
        "ask": "Ask Claude a question about the open postings.",
        "show": "Show a posting's details and description.",
        "open": "Open postings in your browser.",
        "mark": "Mark postings as interested, skipped, applied and so on.",
        "snooze": "Keep a job out of your lists for some days.",
        "undo": "Undo a change to a decision, note, application or profile.",
        "ledger": "List, add, edit, import or export your applications.",
        "scaffold": "Create a folder of notes for applying to a posting.",
        "why": "Explain why you did not see a job.",
        "digest": "Send your unsent matches now, or preview the digest.",
        "score": "Score the postings that have no score yet.",
        "rescore": "Have Claude score your undecided postings again.",
        "mcp": "Let an AI assistant search and mark your postings, over MCP.",
    },
    "Boards": {
        "boards": "Find, add, list, star or remove the job boards that you watch.",
        "import": "Import postings from a spreadsheet, alert mail or a snapshot.",
        "stats": "Show your boards' health, posting counts and spending.",
    },
    "Publish": {
        "report": "Report on the postings' age, pay and skills.",
        "demand": "Count and forecast new postings for each job title.",
        "export": "Write the postings to a file.",
        "clone": "Save the postings that fit a description as an offline page.",
        "snapshot": "Publish a public index's postings, for others to import.",
        "takedown": "Keep a posting or an employer out of what you publish.",
        "load": "Copy the postings and your applications into a data warehouse.",
    },
    "Maintain": {
        "backup": "Back up your profile, config and database.",
        "gc": "Free disk space by deleting old descriptions and logs.",
        "index": "Update or rebuild the search index.",
        "move": "Move your database from SQLite to PostgreSQL.",
        "cluster": "Read the boards on several machines, through Scrapyd.",
        "scrapy": "Run one of Scrapy's own commands, such as list or crawl.",
        "completion": "Print the tab completion script for your shell.",
    },
}


class Commands(click.Group):
    """Imports each command on first use, lists the commands in sections, and shows errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name not in self.list_commands(ctx):
            return None
        module = f"{name}_" if name in ("import", "open") else name
        command: click.Command = importlib.import_module(f"jobspiders.cli.commands.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, summaries in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])

    def invoke(self, ctx: click.Context) -> Any:
        _collect_garbage_rarely()
        os.umask(0o077)  # the home holds personal data
        try:
            return super().invoke(ctx)
        except JobspidersError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror or error}.") from None


def _collect_garbage_rarely() -> None:
    """Keep the collector from scanning the many long-lived objects of the imports: at the start, and at the exit."""

    def after_first_collection(_phase: str, _info: dict[str, int]) -> None:
        gc.set_threshold(GC_THRESHOLD)
        gc.callbacks.remove(after_first_collection)

    gc.set_threshold(FIRST_GC_THRESHOLD)
    gc.callbacks.append(after_first_collection)
    atexit.register(gc.freeze)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__)
def main() -> None:
    """Watch employers' job boards, and see the new postings that match your profile.

    Begin with `jobspiders start`, or in the terminal with `init` and `run`. Your profile and data are kept in one
    folder, your "home"; set JOBSPIDERS_HOME to choose it. `jobspiders COMMAND --help` explains a command.
    """
    # NumPy's threads wait for each other by spinning, which makes small matrices slow on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
