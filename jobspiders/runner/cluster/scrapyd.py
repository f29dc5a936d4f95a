"""A client for Scrapyd's API: https://scrapyd.readthedocs.io/en/stable/api.html"""

import time
from contextlib import suppress
from typing import Any

import httpx2

from jobspiders.config.cluster import PASSWORD_VARIABLE
from jobspiders.config.http import http_client
from jobspiders.errors import JobspidersError
from jobspiders.patterns import lazy_compile
from jobspiders.runner.cluster.egg import Egg

PROJECT, SPIDER = "jobspiders", "node"
TIMEOUT = 120  # Scrapyd does not respond while it imports a new egg
CLEANUP_TIMEOUT = 15
CONNECT_TIMEOUT = 5
_OUR_VERSION = lazy_compile(r"\d+-[0-9a-f]{12}")


class NodeError(JobspidersError):
    """A node failed. The message is worded to follow the node's URL and a colon."""


class Node:
    """One machine's Scrapyd."""

    def __init__(self, url: str, login: tuple[str, str] | None) -> None:
        self.url, self.version = url, ""
        # The environment's proxy is for the boards, and must not see the password.
        self._client = http_client(TIMEOUT, base_url=url, auth=login, trust_env=False)

    def deploy(self, egg: Egg) -> None:
        """Upload the egg unless the node has it. Remove our earlier eggs, but not those deployed by hand."""
        versions = self._call("GET", "listversions").get("versions", [])
        self.version = next((version for version in versions if version.endswith(f"-{egg.code_hash}")), "")
        if not self.version:
            self.version = f"{int(time.time())}-{egg.code_hash}"  # Scrapyd's default is the one that sorts last
            try:
                self._call("POST", "addversion", files={"egg": egg.content}, version=self.version)
            except NodeError:
                self._delete(self.version)  # it keeps an egg that fails to import
                raise
            for earlier in filter(_OUR_VERSION.fullmatch, versions):
                self._delete(earlier)

    def schedule(self, job_id: str) -> None:
        self._call("POST", "schedule", spider=SPIDER, _version=self.version, jobid=job_id, job_id=job_id)

    def has_job(self, job_id: str) -> bool:
        return self._call("GET", "status", job=job_id).get("currstate") in ("pending", "running")

    def cancel(self, job_id: str) -> None:
        with suppress(NodeError):  # a job that is no longer in the store also stops by itself
            self._call("POST", "cancel", CLEANUP_TIMEOUT, job=job_id)

    def log_url(self, job_id: str) -> str:
        return f"{self.url}/logs/{PROJECT}/{SPIDER}/{job_id}.log"

    def close(self) -> None:
        self._client.close()

    def _delete(self, version: str) -> None:
        with suppress(NodeError):
            self._call("POST", "delversion", CLEANUP_TIMEOUT, version=version)

    def _call(
        self, method: str, name: str, timeout: float = TIMEOUT, files: Any = None, **arguments: str
    ) -> dict[str, Any]:
        """Call an API endpoint and return its JSON. Raise NodeError if it fails."""
        fields = {"project": PROJECT, **arguments}
        params, data = (fields, None) if method == "GET" else (None, fields)
        try:
            response = self._client.request(
                method,
                f"{name}.json",
                params=params,
                data=data,
                files=files,
                timeout=httpx2.Timeout(timeout, connect=CONNECT_TIMEOUT),
            )
            if response.status_code == 401:
                raise NodeError(f"it refuses the login. Check {PASSWORD_VARIABLE}, and username under [cluster]")
            result = response.json()
        except httpx2.HTTPError as error:
            raise NodeError(f"it does not respond ({error or type(error).__name__})") from None
        except ValueError:
            result = None
        if not isinstance(result, dict) or "status" not in result:
            raise NodeError(f"it does not respond as Scrapyd 1.5 or later does (HTTP {response.status_code})")
        if result["status"] != "ok":
            last_line = str(result.get("message")).strip().rpartition("\n")[2]  # of a traceback
            raise NodeError(f"Scrapyd refused {name}.json ({last_line[:300]})")
        return result
