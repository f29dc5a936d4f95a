import os
from pathlib import Path

import click

from jobspiders.admin.setup import schedules
from jobspiders.cli.common import open_home
from jobspiders.cli.output import warn
from jobspiders.config import environment
from jobspiders.exports import require_public_index


@click.command("schedule")
@click.argument("scheduler", type=click.Choice(list(schedules.SCHEDULERS), case_sensitive=False), required=False)
@click.option("--start", "as_service", is_flag=True, help="Keep `start` running as a service, with your site.")
@click.option("--public", is_flag=True, help="Keep `watch` and `serve --public` running as services, for an index.")
@click.option(
    "--snapshot", type=click.Path(file_okay=False, path_type=Path), help="Schedule `snapshot` to this folder."
)
@click.option(
    "--every",
    type=click.Choice(list(schedules.SNAPSHOT_FREQUENCIES), case_sensitive=False),
    help="How often to publish the snapshot.  [default: day]",
)
@click.option("--dir", "folder", type=click.Path(file_okay=False, path_type=Path), help="Write the files here.")
@click.option("--name", default="jobspiders", show_default=True, help="The schedule's name. Each home needs its own.")
@click.option("--print", "only_print", is_flag=True, help="Print the files, and write nothing.")
@click.option("--force", is_flag=True, help="Replace files that differ.")
def command(
    scheduler: str | None,
    as_service: bool,
    public: bool,
    snapshot: Path | None,
    every: str | None,
    folder: Path | None,
    name: str,
    only_print: bool,
    force: bool,
) -> None:
    """Write the files that make your computer start `run` every 10 minutes, and say how to turn them on.

    Without an argument it uses this computer's usual scheduler. With --start it installs `start` as a service, and
    with --snapshot it schedules `snapshot`.

    \b
    jobspiders schedule cron
    jobspiders schedule --start
    jobspiders schedule --snapshot /srv/www/jobs --every month
    """
    if every and not snapshot:
        raise click.UsageError("--every is for a snapshot. Add --snapshot DIR.")
    if as_service and snapshot:
        raise click.UsageError("Give --start or --snapshot. To have both, run `schedule` twice.")
    if public and (as_service or snapshot):
        raise click.UsageError("Give --public alone. To have more, run `schedule` again.")
    home = open_home()
    home.must_exist()
    job = schedules.Job(name, schedules.installed_program(), home.path)
    if as_service:
        job = job.as_service()
    elif snapshot:
        require_public_index(home)
        job = job.for_snapshot(snapshot.expanduser().absolute(), schedules.SNAPSHOT_FREQUENCIES[every or "day"])
    if public:
        require_public_index(home)
    scheduler = scheduler or schedules.default_scheduler()
    make = schedules.SCHEDULERS[scheduler]
    parts = [make(each, folder and folder.absolute()) for each in (job.for_index() if public else [job])]
    schedule = schedules.Schedule(
        {path: text for part in parts for path, text in part.files.items()},
        [line for part in parts for line in part.turn_on],
        "\n  ".join(part.turn_off for part in parts),
        "\n  ".join(part.output for part in parts),
    )
    if only_print:
        for path, text in schedule.files.items():
            click.echo(f"# {path}", err=True)
            click.echo(text, nl=False)
        return
    secrets, known = environment.create(home.secrets_path), environment.read(home.secrets_path)
    schedules.write(schedule, force=force)
    for path in schedule.files:
        click.echo(f"Wrote {path}")
    click.echo(f"\nScheduled runs take their key and passwords from {secrets}")
    if missing := environment.missing_from(known, os.environ):
        warn(f"Set in this shell, but not in that file: {', '.join(missing)}.")
    click.echo("\nNothing runs yet. To turn it on:\n" + "".join(f"  {line}\n" for line in schedule.turn_on))
    if scheduler == "cron" and (as_service or public):
        click.echo("cron starts it when this computer next boots, and does not start it again after a crash.")
    if as_service:
        click.echo("While it runs, `jobspiders start` opens its site.")
    click.echo(f"To see its output:\n  {schedule.output}\nTo turn it off:\n  {schedule.turn_off}")
