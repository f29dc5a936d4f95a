"""The download handler for HTTP and HTTPS. It trusts the bundled roots, and takes each host's lock."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from OpenSSL import SSL, crypto
from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from twisted.internet.ssl import OpenSSLDefaultPaths, optionsForClientTLS

from jobspiders.config.tls import bundled_roots
from jobspiders.fetch.host_locks import HostLocks
from jobspiders.fetch.scheduler import host_of


class DownloadHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        if crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES") and (roots := bundled_roots()):
            self._contextFactory = _TlsPolicy(self._contextFactory, roots)

    async def download_request(self, request: Request) -> Response:
        """Download the request while holding its host's lock.

        A middleware cannot take the lock, since the request still waits for its downloader slot afterwards.
        """
        if (host_locks := self.crawler.get_addon(HostLocks)) is None:
            return await super().download_request(request)
        async with host_locks.holding(host_of(request)):
            return await super().download_request(request)


class _TlsPolicy:
    """Adds root certificates to Scrapy's TLS options. Scrapy has no setting for that."""

    def __init__(self, scrapy_policy: Any, roots: str) -> None:
        self._scrapy_policy = scrapy_policy
        self._roots: Any = _Roots(roots)  # mypy does not follow Twisted's zope interfaces

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        options = self._scrapy_policy._get_cert_options_kwargs()
        return optionsForClientTLS(hostname.decode("ascii"), trustRoot=self._roots, extraCertificateOptions=options)


class _Roots(OpenSSLDefaultPaths):
    """Trusts the system's root certificates and those in one more file."""

    def __init__(self, path: str) -> None:
        self._path = path

    def _addCACertsToContext(self, context: SSL.Context) -> None:
        context.set_default_verify_paths()
        store = context.get_cert_store()
        assert store is not None
        for certificate in _certificates_in(self._path):
            store.add_cert(certificate)


@cache
def _certificates_in(path: str) -> list[crypto.X509]:
    """Parse the file once. Each connection has a context of its own, and parsing takes longer than a handshake."""
    blocks = re.findall(rb"-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", Path(path).read_bytes(), re.S)
    return [crypto.load_certificate(crypto.FILETYPE_PEM, block) for block in blocks]
