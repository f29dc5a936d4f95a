"""Recognise the private hosts that a URL from a page, feed or mail must never reach."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from jobspiders.parsing.urls import is_within

_CARRY_IPV4 = (ip_network("::/96"), ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))


def is_private(host: str) -> bool:
    """Return whether the host is localhost or an address, in any spelling, that is not on the public internet."""
    host = host.lower().strip("[]").rstrip(".")
    try:
        # Resolvers also take 2130706433, 0x7f.1 and 127.1.
        address = ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return is_within(host, "localhost")
    if isinstance(address, IPv6Address):
        carries = any(address in network for network in _CARRY_IPV4)
        address = IPv4Address(address.packed[-4:]) if carries else address.sixtofour or address
    return not address.is_global or address.is_multicast or getattr(address, "is_site_local", False)
