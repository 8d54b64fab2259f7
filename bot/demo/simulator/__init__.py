"""A stand-in for Discord, shared by the demo, the tests and the benchmarks.

`World` holds the servers and answers requests with no transport; `Server` puts one on loopback.
"""

from bot.demo.simulator.gateway import Connection, Gateway
from bot.demo.simulator.interaction import Interaction
from bot.demo.simulator.records import (
    Event,
    Fault,
    Json,
    LogEntry,
    RefusedError,
    Reply,
    Request,
    Upload,
)
from bot.demo.simulator.server import Server
from bot.demo.simulator.world import World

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
