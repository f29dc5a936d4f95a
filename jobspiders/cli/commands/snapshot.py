from pathlib import Path

import click

from jobspiders.cli.common import current_home
from jobspiders.cli.output import progress, warn
from jobspiders.formatting import count
from jobspiders.items import utc_now


@click.command("snapshot")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Publish the open postings and the report in DIR, for a web server to serve and others to `import`.

    This needs a home made by `init --index`. A snapshot has no descriptions, and nothing from your mail.

    Example: jobspiders snapshot /srv/www/jobs
    """
    from jobspiders.exports.snapshots.publishing import publish

    home = current_home()
    with progress() as bars:
        manifest = publish(home, folder.expanduser(), utc_now(), bars.update)
    size = sum(file.bytes for file in manifest.files.values())
    click.echo(
        f"Published {count(manifest.rows, 'posting')} from {count(len(manifest.sources), 'source')}, "
        f"and {count(manifest.closed, 'closing')}, in {folder} ({size / 1e6:.1f} MB)."
    )
    if not manifest.licence:
        warn(f'It states no licence. Set licence = "..." under [snapshot] in {home.config_path}.')
