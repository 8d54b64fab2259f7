"""Makes a process refuse every address but loopback.

It imports nothing of ours, since child processes run a copy of it as they start.
"""

import contextlib
import functools
import ipaddress
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from collections.abc import Callable
from typing import Any


class NotLoopbackError(RuntimeError):
    """Not an `OSError`, which clients would take for a bad network and retry."""


def is_loopback(host: str | bytes) -> bool:
    name = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


def install(sockets: Any = socket, proactor: Any = BaseProactorEventLoop) -> None:
    # An audit hook would be too late: connect() looks a name up before it raises its event.
    for method in ("bind", "connect", "connect_ex", "sendto"):
        _guard(sockets.socket, method, lambda *args: _host(args[-1]))
    _guard(sockets.socket, "sendmsg", lambda *args: _host(args[4]) if len(args) > 4 else None)
    for function in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        _guard(sockets, function, lambda host, *_, **__: host)
    _guard(sockets, "getnameinfo", lambda address, _: _host(address))
    # On Windows, asyncio connects without calling the socket's own method.
    _guard(proactor, "sock_connect", lambda _, sock, address: _host(address))
    with contextlib.suppress(ImportError):
        import uvloop

        install_in_uvloop(uvloop.Loop)


def install_in_uvloop(loop: Any) -> None:
    """uvloop looks names up and connects in C, without Python's sockets."""
    _guard(loop, "getaddrinfo", lambda _, host, *__, **___: host)
    _guard(loop, "sock_connect", lambda _, sock, address: _host(address))
    for method in ("create_connection", "create_server"):
        _guard(loop, method, lambda _, factory, host=None, *__, **___: host)


def _host(address: Any) -> Any:
    """The host in an internet address. A Unix socket's path has none."""
    return address[0] if isinstance(address, tuple) else None


def _guard(owner: Any, name: str, host_in: Callable[..., Any]) -> None:
    original = getattr(owner, name, None)
    if original is None or hasattr(original, "loopback_only"):
        return

    @functools.wraps(original)
    def guarded(*args: Any, **options: Any) -> Any:
        host = host_in(*args, **options)
        if host is not None and not is_loopback(host):
            raise NotLoopbackError(f"Tests may use only loopback, but {name} was given {host!r}")
        return original(*args, **options)

    vars(guarded)["loopback_only"] = True
    setattr(owner, name, guarded)


if __name__ == "sitecustomize":
    install()
