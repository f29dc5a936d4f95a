"""Reads another installation's data endpoints."""

import time
from typing import Any

import httpx2
import msgspec

from jobspiders.config.http import http_client
from jobspiders.errors import InputError, JobspidersError
from jobspiders.exports.clone.protocol import GROUPS_PATH, JOBS_PATH, KEY_VARIABLE, Catalogue, Job, Jobs, access_key
from jobspiders.parsing.urls import LOOPBACK_HOSTS

MAX_RESPONSE_BYTES, MAX_DOWNLOAD_BYTES = 32_000_000, 400_000_000  # bytes
RESPONSE_TIMEOUT = 600  # seconds; a large installation makes its groups on the first request
_STATUS_MESSAGES = {
    401: f"did not accept the key. Set {KEY_VARIABLE} to the one that its owner gave you.",
    404: f"offers no data. Check the address; its owner must set {KEY_VARIABLE}.",
    429: "has had too many requests from you. Try again in a minute.",
}


class RemoteSource:
    """A client of another installation's data endpoints, with limits on size and time."""

    def __init__(self, url: str) -> None:
        self.origin, self._received, key = _origin(url), 0, access_key()
        if not key or not key.isascii() or not key.isprintable():
            raise InputError(f"Set {KEY_VARIABLE} to the access key of {self.origin}, in ASCII. Its owner has it.")
        self._client = http_client(RESPONSE_TIMEOUT, headers={"Authorization": f"Bearer {key}"})

    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = self._get(GROUPS_PATH, {}, Catalogue)
        return catalogue

    def jobs(self, group: str, offset: int) -> list[Job]:
        return list(self._get(JOBS_PATH, {"group": group, "offset": str(offset)}, Jobs))

    def close(self) -> None:
        self._client.close()

    def _get(self, path: str, parameters: dict[str, str], response_type: Any) -> Any:
        try:
            with self._client.stream("GET", self.origin + path, params=parameters) as response:
                return msgspec.json.decode(self._body(response), type=response_type)
        except httpx2.HTTPError as error:
            raise JobspidersError(
                f"{self.origin} cannot be read: {str(error)[:200] or 'it did not answer'}. Check the address."
            ) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise JobspidersError(
                f"{self.origin} sent data that is malformed or past the limits. Check that it runs jobspiders."
            ) from None

    def _body(self, response: httpx2.Response) -> bytearray:
        if response.is_redirect:
            raise JobspidersError(f"{self.origin} redirects, and the key is not sent on. Give its final address.")
        if (status := response.status_code) != 200:
            raise JobspidersError(
                f"{self.origin} {_STATUS_MESSAGES.get(status, f'answered HTTP {status}. Try again later.')}"
            )
        body, deadline = bytearray(), time.monotonic() + RESPONSE_TIMEOUT
        for chunk in response.iter_raw():
            body += chunk
            self._received += len(chunk)
            if len(body) > MAX_RESPONSE_BYTES or self._received > MAX_DOWNLOAD_BYTES:
                raise JobspidersError(
                    f"{self.origin} sent more than {MAX_RESPONSE_BYTES // 10**6} MB at once, or "
                    f"{MAX_DOWNLOAD_BYTES // 10**6} MB in all. Try a lower --limit."
                )
            if time.monotonic() > deadline:
                raise JobspidersError(
                    f"{self.origin} took over {RESPONSE_TIMEOUT // 60} minutes to answer. Try again later."
                )
        return body


def _origin(text: str) -> str:
    """Return the scheme and host of the address that the user gave. Plain http is allowed only on loopback."""
    try:
        url = httpx2.URL(text.strip() if "://" in text else f"https://{text.strip()}")
        host = url.host
    except (httpx2.InvalidURL, UnicodeError):
        host = ""
    if not host or url.scheme not in ("http", "https"):
        raise InputError("--from takes the address of a jobspiders site, such as https://jobs.example.org")
    if url.scheme == "http" and host not in LOOPBACK_HOSTS:
        raise InputError("Over http the access key would travel in the clear. Give an https address.")
    return f"{url.scheme}://{url.netloc.decode()}"
