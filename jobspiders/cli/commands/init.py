from importlib.resources import as_file, files

import click

from jobspiders import watchlist
from jobspiders.cli.common import open_home, sources
from jobspiders.cli.output import count

DATA = files("jobspiders") / "data"


@click.command("init")
@click.option("--empty", is_flag=True, help="Add no starter boards, gates or criteria, and ask nothing.")
def command(empty: bool) -> None:
    """Create the home: a config, a profile and the store. Nothing is overwritten."""
    home = open_home()
    is_new = not home.store_path.exists()
    home.path.mkdir(parents=True, exist_ok=True)
    profile = "profile-empty.md" if empty else "profile.md"
    for path, template in ((home.config_path, "config.toml"), (home.profile_path, profile)):
        if not path.exists():
            path.write_bytes((DATA / template).read_bytes())
    with home.store.write() as db, as_file(DATA / "starter-boards.csv") as starters:
        added = watchlist.add(db, watchlist.wishes_in(starters), sources()).new if is_new and not empty else []
    if is_new:
        click.echo(f"Created {home.path}, with {count(len(added), 'board')}. Say what you want in {home.profile_path}.")
    else:
        click.echo(f"Your home is {home.path}.")
