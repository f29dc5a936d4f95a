import click

from jobspiders.cli.common import current_home
from jobspiders.cli.output import progress
from jobspiders.formatting import count
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue


@click.group("load")
def command() -> None:
    """Copy the postings and your applications into a warehouse.

    Example: jobspiders load clickhouse http://localhost:8123/jobs
    """


@command.command()
@click.argument("url")
@click.option("--mlflow/--no-mlflow", "tracked", default=True, help="Record an MLflow run, which is the default.")
def clickhouse(url: str, tracked: bool) -> None:
    """Replace the tables job_offers_ai and applications in the database at URL.

    The password is JOBSPIDERS_CLICKHOUSE_PASSWORD. The run goes to MLFLOW_TRACKING_URI, or else to mlflow.db in the
    home. Example: jobspiders load clickhouse https://analyst@warehouse.example:8443/jobs
    """
    from jobspiders.exports.warehouse.loading import load

    home = current_home()
    with progress() as bars:
        tally, run_id = load(home, url, catalogue(), utc_now(), bars.counter, tracked=tracked)
    run = f" as MLflow run {run_id}" if run_id else ""
    click.echo(f"Loaded {count(tally.postings, 'posting')} and {count(tally.applications, 'application')}{run}.")
