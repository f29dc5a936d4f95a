"""The options that narrow a search. Their names are those of the fields of `search.Query`."""

from collections.abc import Callable
from typing import get_args

import click

from jobspiders.items import Seniority

_FILTERS = (
    click.option("--place", help="A city, region, country or area."),
    click.option("--company", help="An employer's name."),
    click.option("--days", type=int, metavar="N", help="Posted in the last N days."),
    click.option("--remote/--no-remote", default=None, help="Known to be remote, or known not to be."),
    click.option("--min-pay", type=float, metavar="AMOUNT", help="Known to pay at least this much a year."),
    click.option("--currency", metavar="CODE", help="The currency of --min-pay.  [default: that of the place, or USD]"),
    click.option("--seniority", type=click.Choice(get_args(Seniority), case_sensitive=False)),
    click.option("--skill", help="A skill that the posting names."),
    click.option("--source", help="Such as greenhouse or lever."),
)


def search_filters(function: Callable[..., None]) -> Callable[..., None]:
    """Add the filter options to a command."""
    for option in reversed(_FILTERS):
        function = option(function)
    return function
