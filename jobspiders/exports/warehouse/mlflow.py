"""Records a load as an MLflow run."""

import logging
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from jobspiders.errors import JobspidersError, needs_extra
from jobspiders.home import Home

EXPERIMENT = "jobspiders"
# MLflow reports its use to its makers, and waits minutes for a server that is down, unless told otherwise.
_DEFAULTS = {
    "MLFLOW_DISABLE_TELEMETRY": "true",
    "MLFLOW_HTTP_REQUEST_MAX_RETRIES": "1",
    "MLFLOW_HTTP_REQUEST_TIMEOUT": "20",
    "MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT": "true",
}


class Tracking:
    """An MLflow client for MLFLOW_TRACKING_URI, or else for a database in the home. It connects when a run starts."""

    def __init__(self, home: Home) -> None:
        for name, value in _DEFAULTS.items():
            os.environ.setdefault(name, value)
        with needs_extra("mlflow"):
            from mlflow import MlflowClient
        for name in ("mlflow", "alembic"):
            logging.getLogger(name).setLevel(logging.ERROR)
        chosen = os.environ.get("MLFLOW_TRACKING_URI")
        self._client_type, self._uri = MlflowClient, chosen or f"sqlite:///{home.path / 'mlflow.db'}"
        self._artifacts = None if chosen else (home.path / "mlruns").as_uri()

    @contextmanager
    def run(self, parameters: Mapping[str, object], metrics: Mapping[str, float]) -> Iterator[str]:
        """Start a run and yield its id.

        `metrics` is logged when the block ends, and an exception marks the run failed.
        """
        with self._wrap_errors():
            client, name = self._client_type(self._uri), os.environ.get("MLFLOW_EXPERIMENT_NAME") or EXPERIMENT
            known = client.get_experiment_by_name(name)
            experiment = known.experiment_id if known else client.create_experiment(name, self._artifacts)
            run_id: str = client.create_run(experiment, run_name="load clickhouse").info.run_id
            for key, value in parameters.items():
                client.log_param(run_id, key, value)
        try:
            yield run_id
        except BaseException:
            with suppress(Exception):
                client.set_terminated(run_id, "FAILED")
            raise
        with self._wrap_errors("The tables are loaded, but "):
            for key, figure in metrics.items():
                client.log_metric(run_id, key, figure)
            client.set_terminated(run_id)

    @contextmanager
    def _wrap_errors(self, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each kind of store has its own errors, and their words may hold its password
            parts = urlsplit(self._uri)
            place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}" if parts.netloc else parts.path
            cause = getattr(error, "error_code", None) or type(error).__name__
            raise JobspidersError(
                f"{prefix}MLflow at {place} cannot be used ({cause}). Check that it runs, and MLFLOW_TRACKING_URI."
            ) from None
