"""The `jobspiders` command. Each module in `commands` is one subcommand, imported only when it is used."""

import ast
import atexit
import gc
import importlib
import os
import pkgutil
from importlib.resources import files
from typing import Any

import click

from jobspiders import __version__
from jobspiders.cli import commands
from jobspiders.errors import JobspidersError

ALIASES = {"decide": "mark"}


def _module(name: str) -> str:
    return f"{commands.__name__}.{name}{'_' if name in ('import', 'open') else ''}"


def _summary(name: str) -> str:
    """Read from the source, since importing every command takes several times as long as all the rest of --help."""
    source = (files(commands) / f"{_module(name).rpartition('.')[2]}.py").read_text("utf-8")
    function = next(node for node in ast.parse(source).body if getattr(node, "name", None) == "command")
    assert isinstance(function, ast.FunctionDef)
    return (ast.get_docstring(function) or "").partition("\n\n")[0]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(_module(name)).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(name)) for name in self.list_commands(ctx)])

    def invoke(self, ctx: click.Context) -> Any:
        # Imports and the gazetteer make many objects that never die, which the collector would keep going over.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        os.umask(0o077)  # the home holds a CV's worth of personal data
        try:
            return super().invoke(ctx)
        except JobspidersError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror or error}.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__)
def main() -> None:
    """Watch employers' job boards, and see the new postings that fit.

    Start with `jobspiders init`, then `jobspiders run`. JOBSPIDERS_HOME names the folder for your profile and data.
    """
