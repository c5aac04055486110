"""Opening the port, telling people where it is, and serving until stopped."""

from __future__ import annotations

import ipaddress
import socket
import sys

import ifaddr
import segno
import uvicorn

from tabledice.errors import InvalidValue
from tabledice.host._app import Host

# Docker's and virtual machines' networks are usually in the later ranges, and phones in the first.
_LIKELIEST_FIRST = [ipaddress.ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8")]
_MOST_CONNECTIONS = 5_000


def lan_addresses() -> list[str]:
    """This machine's addresses on local networks, as the system lists them. Nothing is sent."""
    found = [
        ipaddress.IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise InvalidValue("This machine is on no network. Join one, or leave out --lan.")
    usable.sort(key=lambda address: [address not in block for block in _LIKELIEST_FIRST])
    return [str(address) for address in usable]


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidValue(
            f"Cannot use port {port}: {cause}. Choose another with --port."
        ) from None
    # Without this, the second half of each reply waits some 40 ms for the first to be received.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def print_qr(url: str) -> None:
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(sys.stdout, border=2, compact=has_blocks)


class WebServer(uvicorn.Server):
    """Logs no requests, and answers those that are waiting before it stops."""

    def __init__(self, host: Host) -> None:
        config = uvicorn.Config(
            host.app,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="none",
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._news = host.news

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._news.end()
        await super().shutdown(sockets)
