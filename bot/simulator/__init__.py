"""A stand-in for Discord, shared by the demo, the tests and the benchmarks.

`World` holds the servers and answers requests with no transport; `Server` puts one on loopback.
"""

from .gateway import Connection, Gateway
from .interaction import Interaction
from .records import (
    Event,
    Fault,
    Json,
    LogEntry,
    RefusedError,
    Reply,
    Request,
    Upload,
)
from .server import Server
from .world import World

__all__ = [
    "Connection",
    "Event",
    "Fault",
    "Gateway",
    "Interaction",
    "Json",
    "LogEntry",
    "RefusedError",
    "Reply",
    "Request",
    "Server",
    "Upload",
    "World",
]
