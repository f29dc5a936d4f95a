import click

from jobspiders.cli.common import current_home
from jobspiders.cli.output import progress
from jobspiders.formatting import count
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue


@click.group("load")
def command() -> None:
    """Copy the postings and your applications into a data warehouse.

    Example: jobspiders load clickhouse http://localhost:8123/jobs
    """


@command.command()
@click.argument("url")
@click.option("--mlflow/--no-mlflow", "tracked", default=True, help="Record an MLflow run, which is the default.")
def clickhouse(url: str, tracked: bool) -> None:
    """Replace the tables job_offers_ai and applications in the ClickHouse database at URL.

    Set JOBSPIDERS_CLICKHOUSE_PASSWORD to its password. The MLflow run is recorded at MLFLOW_TRACKING_URI, or else in
    mlflow.db in your home.

    Example: jobspiders load clickhouse https://analyst@warehouse.example:8443/jobs
    """
    from jobspiders.exports.warehouse.loading import load

    home = current_home()
    with progress() as bars:
        tally, run_id = load(home, url, catalogue(), utc_now(), bars.update, tracked=tracked)
    run = f" as MLflow run {run_id}" if run_id else ""
    click.echo(f"Loaded {count(tally.postings, 'posting')} and {count(tally.applications, 'application')}{run}.")
