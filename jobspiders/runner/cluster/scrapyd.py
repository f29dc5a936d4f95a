"""One node, through Scrapyd's API: https://scrapyd.readthedocs.io/en/stable/api.html"""

import re
import time
from contextlib import suppress
from typing import Any

import httpx2

from jobspiders.config import tls
from jobspiders.config.cluster import PASSWORD_VARIABLE
from jobspiders.errors import JobspidersError
from jobspiders.runner.cluster.egg import Egg

PROJECT, SPIDER = "jobspiders", "all"
# Scrapyd answers nothing while it imports a new egg.
QUICK, SLOW = httpx2.Timeout(15, connect=5), httpx2.Timeout(120, connect=5)
_OUR_VERSION = re.compile(r"\d+-[0-9a-f]{12}")


class NodeError(JobspidersError):
    """Its text follows the node's URL and a colon."""


class Node:
    def __init__(self, url: str, login: tuple[str, str] | None) -> None:
        self.url, self.version = url, ""
        # The environment's proxy is for the boards, and must not see the password.
        self._client = httpx2.Client(base_url=url, auth=login, trust_env=False, verify=tls.client_context())

    def deploy(self, egg: Egg) -> None:
        """Unless it has this very egg. Earlier ones of ours are removed, and those deployed by hand are left."""
        versions = self._ask("GET", "listversions", SLOW).get("versions", [])
        self.version = next((version for version in versions if version.endswith(f"-{egg.digest}")), "")
        if not self.version:
            self.version = f"{int(time.time())}-{egg.digest}"  # Scrapyd's default is the one that sorts last
            try:
                self._ask("POST", "addversion", SLOW, {"egg": egg.content}, version=self.version)
            except NodeError:
                self._delete(self.version)  # it keeps an egg that fails to import
                raise
            for earlier in filter(_OUR_VERSION.fullmatch, versions):
                self._delete(earlier)

    def schedule(self, share_id: str) -> None:
        self._ask("POST", "schedule", SLOW, spider=SPIDER, _version=self.version, jobid=share_id, share=share_id)

    def has_job(self, share_id: str) -> bool:
        return self._ask("GET", "status", SLOW, job=share_id).get("currstate") in ("pending", "running")

    def cancel(self, share_id: str) -> None:
        with suppress(NodeError):  # a job whose share is gone also stops by itself
            self._ask("POST", "cancel", QUICK, job=share_id)

    def log_url(self, share_id: str) -> str:
        return f"{self.url}/logs/{PROJECT}/{SPIDER}/{share_id}.log"

    def close(self) -> None:
        self._client.close()

    def _delete(self, version: str) -> None:
        with suppress(NodeError):
            self._ask("POST", "delversion", QUICK, version=version)

    def _ask(self, method: str, name: str, timeout: httpx2.Timeout, files: Any = None, **given: str) -> dict[str, Any]:
        fields = {"project": PROJECT, **given}
        params, data = (fields, None) if method == "GET" else (None, fields)
        try:
            response = self._client.request(
                method, f"{name}.json", params=params, data=data, files=files, timeout=timeout
            )
            if response.status_code == 401:
                raise NodeError(f"it refuses the login. Check {PASSWORD_VARIABLE}, and username under [cluster]")
            answer = response.json()
        except httpx2.HTTPError as error:
            raise NodeError(f"it does not answer ({error or type(error).__name__})") from None
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or "status" not in answer:
            raise NodeError(f"it does not answer as Scrapyd 1.5 or later does (HTTP {response.status_code})")
        if answer["status"] != "ok":
            last_line = str(answer.get("message")).strip().rpartition("\n")[2]  # of a traceback
            raise NodeError(f"Scrapyd refused {name}.json ({last_line[:300]})")
        return answer
