import pkgutil
import subprocess
import sys

from click.testing import CliRunner

from jobspiders.cli import SECTIONS, commands, main
from jobspiders.cli.columns import print_columns


def test_help_lists_every_command_once_under_its_section():
    listed = [name for section in SECTIONS.values() for name in section]
    assert sorted(listed) == sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))
    lines = CliRunner().invoke(main, ["--help"]).output.splitlines()
    headings = [line for line in lines if line.endswith(":") and not line.startswith(" ")]
    assert headings == ["Options:", "Start:", "Daily use:", "Boards:", "Publish:", "Maintain:"]
    assert lines[lines.index("Start:") + 1].split()[0] == "start"


def test_help_imports_no_command():
    code = """import sys; from jobspiders.cli import main; main(["--help"], standalone_mode=False)
print([name for name in sys.modules if name.startswith(("jobspiders.cli.", "sqlalchemy", "rich"))])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("\n[]\n")


def test_columns_line_up_and_do_not_read_markup(capsys):
    print_columns(["Title", "Count"], [["[b]x[/b] :cat:", "1,200"], ["看護師", "7"], ["a" * 60, "10"]], labels=1)
    assert capsys.readouterr().out.splitlines() == [
        "Title" + " " * 41 + "Count",
        "[b]x[/b] :cat:" + " " * 32 + "1,200",
        "看護師" + " " * 44 + "7",
        "a" * 43 + "…     10",
    ]
