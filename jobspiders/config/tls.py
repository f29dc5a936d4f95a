"""The certificate authorities that TLS connections trust."""

import os
import ssl

import certifi


def bundled_roots() -> str | None:
    """Return the file of roots to trust beside the system's, or None if SSL_CERT_FILE names the user's own choice.

    OpenSSL finds no roots on some systems: its macOS builds look only where Homebrew keeps them.
    """
    return None if os.environ.get("SSL_CERT_FILE") else certifi.where()


def client_context() -> ssl.SSLContext:
    """Return a context that verifies the server's certificate and name."""
    context = ssl.create_default_context()
    if roots := bundled_roots():
        context.load_verify_locations(roots)
    return context
