import json
import socket
import sys
from dataclasses import replace
from urllib.parse import quote
from uuid import uuid4

import pytest

from tests.exports.clickhouse_front import PASSWORD, Front
from tests.exports.jobs import APRIL, COOK, ENGINEER, QUILLMARK, read


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    front = Front(tmp_path_factory.mktemp("clickhouse"))
    yield front
    front.stop()


class Database:
    def __init__(self, front):
        self.front, self.name = front, f"jobs_{uuid4().hex}"
        self.url = f"http://ana:{quote(PASSWORD, safe='')}@127.0.0.1:{front.server_port}/{self.name}"
        front.refused = None
        front.engine.query(f"CREATE DATABASE {self.name}")

    def __call__(self, query):
        self.front.engine.query(f"USE {self.name}")
        return [json.loads(line) for line in self.front.engine.query(query, "JSONEachRow").bytes().splitlines()]

    def tables(self):
        return [row["name"] for row in self("SHOW TABLES")]


@pytest.fixture
def database(front, monkeypatch):
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "true")
    return Database(front)


@pytest.fixture
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def failure(user, url, *options):
    (line,) = user("load", "clickhouse", url, *options, status=1).output.splitlines()
    assert "w0rd" not in line
    return line


def test_each_load_leaves_one_row_a_posting_and_is_a_run(user, database):
    twin = replace(ENGINEER, source_id="9", url="https://www.linkedin.com/jobs/view/4000000009")
    read(user, QUILLMARK, ENGINEER, COOK)
    user.import_({name: getattr(twin, name) for name in ("title", "url", "company", "location", "description_html")})
    engineer = next(each["id"] for each in user.postings() if each["url"] == ENGINEER.url)
    user("mark", engineer, "applied")
    user("load", "clickhouse", database.url)
    read(user, QUILLMARK, ENGINEER, at=APRIL, times=3)
    output = user("load", "clickhouse", database.url).output

    assert database.tables() == ["applications", "job_offers_ai"]
    cook, first, second = database("SELECT * FROM job_offers_ai ORDER BY title, url_score DESC")
    expected = {
        "id": engineer,
        "company": "Quillmark",
        "slug": "quillmark",
        "host": "job-boards.greenhouse.io",
        "listing_url": ENGINEER.url,
        "url_class": "ats_direct",
        "is_duplicate": False,
        "skills_base": ["python", "sql", "dataeng"],
        "pay_max": 150000,
        "first_seen_at": "2026-03-01 00:00:00",
        "demand_obs_7d": 1,
        "postings_demand_obs_7d": 0,
    }
    assert {name: first[name] for name in expected} == expected
    assert (second["duplicate_of"], second["cluster_id"], second["slug"]) == (engineer, first["cluster_id"], None)
    assert (cook["closed_at"], cook["demand_obs_7d"]) == ("2026-04-01 00:00:00", 0)
    assert database("SELECT posting_id, stage FROM applications") == [{"posting_id": engineer, "stage": "applied"}]
    assert output == f"Loaded 3 postings and 1 application as MLflow run {first['mlflow_run_id']}.\n"

    from mlflow import MlflowClient

    tracking = MlflowClient(f"sqlite:///{user.home}/mlflow.db")
    run = tracking.get_run(first["mlflow_run_id"])
    assert run.info.status == "FINISHED"
    assert run.data.metrics == pytest.approx(
        {
            "postings": 3,
            "applications": 1,
            "duplicate_rate": 1 / 3,
            "mean_url_score": (2 * first["url_score"] + 5) / 3,
            "mean_extended_skills": 2 * len(first["skills_extended"]) / 3,
        }
    )
    assert run.data.params["clickhouse"] == f"http://127.0.0.1:{database.front.server_port}/{database.name}"
    assert b"w0rd" not in (user.home / "mlflow.db").read_bytes()

    read(user, QUILLMARK, ENGINEER, COOK)
    database.front.refused = rb"INSERT INTO \W?applications"
    assert "not enough space" in failure(user, database.url)
    assert database.tables() == ["applications", "job_offers_ai"]
    assert database("SELECT * FROM job_offers_ai WHERE title = '=Cook'") == [cook]
    statuses = sorted(each.info.status for each in tracking.search_runs([run.info.experiment_id]))
    assert statuses == ["FAILED", "FINISHED", "FINISHED"]


def test_an_empty_home_loads_with_the_password_from_the_environment(user, database):
    user.env["JOBSPIDERS_CLICKHOUSE_PASSWORD"] = PASSWORD
    url = f"http://ana@127.0.0.1:{database.front.server_port}/{database.name}"
    assert user("load", "clickhouse", url, "--no-mlflow").output == "Loaded 0 postings and 0 applications.\n"
    assert database("SELECT id FROM job_offers_ai") == []
    assert not (user.home / "mlflow.db").exists()


def test_someone_elses_table_is_not_replaced(user, database):
    database("CREATE TABLE applications ENGINE = Memory AS SELECT 7 AS loan")
    assert "not one of ours" in failure(user, database.url)
    assert (database.tables(), database("SELECT * FROM applications")) == (["applications"], [{"loan": 7}])


def test_a_server_that_is_down_or_refuses_is_one_line_and_changes_nothing(user, database, closed_port):
    assert "Connection refused" in failure(user, f"http://ana:w0rd@127.0.0.1:{closed_port}")
    assert "Authentication failed" in failure(user, database.url.replace("%40", "a"))
    assert "nowhere does not exist" in failure(user, database.url.replace(database.name, "nowhere"))
    user.env["MLFLOW_TRACKING_URI"] = f"http://ana:w0rd@127.0.0.1:{closed_port}"
    assert f"MLflow at http://127.0.0.1:{closed_port} cannot be used" in failure(user, database.url)
    assert database.tables() == []
    assert not (user.home / "mlflow.db").exists()


@pytest.mark.parametrize("url", ["ana:w0rd@127.0.0.1", "http://ana:w0rd/x@127.0.0.1", "http://ana:1#w0rd@127.0.0.1"])
def test_a_url_that_cannot_be_read_is_not_shown(user, url):
    assert "Write the URL like" in failure(user, url)


@pytest.mark.parametrize(("module", "extra"), [("clickhouse_connect", "clickhouse"), ("mlflow", "mlflow")])
def test_a_missing_extra_is_named(user, database, monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "jobspiders.exports.warehouse.clickhouse", raising=False)
    assert f"pip install '{extra}-" in failure(user, database.url)
    assert database.tables() == []
