import os
import sys

import click

from jobspiders.cli.common import open_home


@click.command("scrapy", context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def command(arguments: tuple[str, ...]) -> None:
    """Run one of Scrapy's own commands, such as list, crawl, parse or shell, on the spiders of jobspiders.

    It works in any folder, and also after pipx or uv has installed jobspiders without the `scrapy` command.

    Example: jobspiders scrapy crawl lever -a board=https://jobs.lever.co/spotify -O jobs.jsonl
    """
    open_home()  # its secrets.env may name the user's own settings module
    settings = {"SCRAPY_SETTINGS_MODULE": os.environ.get("SCRAPY_SETTINGS_MODULE") or "jobspiders.settings"}
    os.execve(sys.executable, [sys.executable, "-P", "-m", "scrapy", *arguments], os.environ | settings)
