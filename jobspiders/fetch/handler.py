"""The download handler for HTTP and HTTPS. It trusts the bundled roots, and takes each host's lock."""

from typing import Any

from OpenSSL import SSL, crypto
from scrapy import Request
from scrapy.core.downloader.handlers.http11 import HTTP11DownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address
from twisted.internet._sslverify import ClientTLSOptions
from twisted.internet.ssl import CertificateOptions, OpenSSLDefaultPaths
from twisted.protocols.tls import TLSMemoryBIOProtocol
from twisted.web.client import BrowserLikePolicyForHTTPS

from jobspiders.config.tls import bundled_roots
from jobspiders.fetch.host_locks import HostLocks
from jobspiders.fetch.scheduler import host_of


class DownloadHandler(HTTP11DownloadHandler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        if crawler.settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"):
            self._contextFactory = SharedTlsContext(self._contextFactory)

    async def download_request(self, request: Request) -> Response:
        """Download the request while holding its host's lock.

        A middleware cannot take the lock, since the request still waits for its downloader slot afterwards.
        """
        if (host_locks := self.crawler.get_addon(HostLocks)) is None:
            return await super().download_request(request)
        async with host_locks.holding(host_of(request)):
            return await super().download_request(request)


class SharedTlsContext(BrowserLikePolicyForHTTPS):
    """Gives all connections one TLS context. Scrapy makes one for each, and loads all root certificates into it."""

    def __init__(self, scrapy_policy: Any) -> None:
        roots: Any = _Roots()  # mypy does not follow Twisted's zope interfaces
        self._options = CertificateOptions(trustRoot=roots, **scrapy_policy._get_cert_options_kwargs())

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        """Return the options of one connection, which check that the certificate names this host."""
        return _HostCheck(self._options.clientConnectionForTLS, hostname.decode("ascii"))


class _HostCheck(ClientTLSOptions):
    """Checks that the certificate names the host. Twisted's own check passes one whose names it cannot read."""

    def clientConnectionForTLS(self, tlsProtocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        connection = super().clientConnectionForTLS(tlsProtocol)
        connection.set_verify(SSL.VERIFY_PEER, self._is_valid)
        return connection

    def _is_valid(self, _: SSL.Connection, certificate: crypto.X509, _error: int, depth: int, is_trusted: int) -> bool:
        """Return whether to accept one certificate of the chain. The host's own has the depth 0."""
        return bool(is_trusted) and (depth > 0 or self._names_host(certificate))

    def _names_host(self, certificate: crypto.X509) -> bool:
        verify = verify_certificate_hostname if self._hostnameIsDnsName else verify_certificate_ip_address
        try:
            verify(certificate.to_cryptography(), self._hostnameASCII)
        except (CertificateError, VerificationError, ValueError):
            return False
        return True


class _Roots(OpenSSLDefaultPaths):
    """Trusts the system's root certificates and the bundled ones. Scrapy has no setting for that."""

    def _addCACertsToContext(self, context: SSL.Context) -> None:
        context.set_default_verify_paths()
        if roots := bundled_roots():
            context.load_verify_locations(roots)
