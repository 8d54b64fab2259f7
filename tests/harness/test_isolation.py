"""The guard is tried on mocks, so that even a broken one would send nothing anywhere."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

from tests.harness import loopback
from tests.harness.process import ROOT, scrubbed_environment

CALLS = {
    "bind": lambda net, host: net.socket().bind((host, 80)),
    "connect": lambda net, host: net.socket().connect((host, 80)),
    "connect_ex": lambda net, host: net.socket().connect_ex((host, 80)),
    "sendto": lambda net, host: net.socket().sendto(b"", 0, (host, 80)),
    "sendmsg": lambda net, host: net.socket().sendmsg([], [], 0, (host, 80)),
    "getaddrinfo": lambda net, host: net.getaddrinfo(host=host, port=80),
    "gethostbyname": lambda net, host: net.gethostbyname(host),
    "gethostbyname_ex": lambda net, host: net.gethostbyname_ex(host),
    "gethostbyaddr": lambda net, host: net.gethostbyaddr(host),
    "getnameinfo": lambda net, host: net.getnameinfo((host, 80), 0),
    "sock_connect": lambda net, host: net.socket().sock_connect(None, (host, 80)),
}


@pytest.fixture
def net():
    """A guarded mock of the socket module, which notes the calls that get through."""
    calls = []
    functions = dict.fromkeys(CALLS, lambda *args, **options: calls.append(args))
    net = SimpleNamespace(**functions, socket=type("socket", (), functions), calls=calls)
    loopback.install(net, net.socket)
    return net


@pytest.mark.parametrize("host", ["elsewhere.invalid", "127.0.0.1.invalid", "192.0.2.1", "::", ""])
def test_other_hosts_are_refused_before_any_call_is_made(net, host):
    for call in CALLS.values():
        with pytest.raises(loopback.NotLoopbackError):
            call(net, host)
    assert net.calls == []


@pytest.mark.parametrize("host", ["127.0.0.1", "::1", "localhost", b"localhost"])
def test_loopback_gets_through(net, host):
    for call in CALLS.values():
        call(net, host)
    assert len(net.calls) == len(CALLS)


def test_uvloop_is_guarded_too():
    calls = []
    methods = ("getaddrinfo", "sock_connect", "create_connection", "create_server")
    kind = type("Loop", (), dict.fromkeys(methods, lambda *args, **options: calls.append(args)))
    loopback.install_in_uvloop(kind)
    for attempt in (
        lambda host: kind().getaddrinfo(host, 80),
        lambda host: kind().sock_connect(None, (host, 80)),
        lambda host: kind().create_connection(None, host, 80),
        lambda host: kind().create_server(None, host=host, port=80),
    ):
        attempt("127.0.0.1")
        with pytest.raises(loopback.NotLoopbackError):
            attempt("elsewhere.invalid")
    assert len(calls) == len(methods)
    real = pytest.importorskip("uvloop").Loop
    assert all(getattr(real, method).loopback_only for method in methods)


def test_a_unix_socket_gets_through(net):
    net.socket().connect("database.sock")
    assert len(net.calls) == 1


def test_this_process_is_guarded():
    assert socket.socket.connect.loopback_only
    assert socket.getaddrinfo.loopback_only


def test_a_child_is_guarded_and_inherits_no_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    code = "import os, socket; print(socket.getaddrinfo.loopback_only, os.getenv('DISCORD_TOKEN'))"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=scrubbed_environment(tmp_path), text=True
    )
    assert printed.split() == ["True", "None"]


def test_the_users_settings_and_data_are_out_of_reach(tmp_path_factory):
    temporary = tmp_path_factory.getbasetemp()
    assert platformdirs.user_data_path("monos").is_relative_to(temporary)
    assert Path.cwd().is_relative_to(temporary)
    assert Path.cwd() != ROOT
    assert not {"DISCORD_TOKEN", "DATABASE_URL"} & os.environ.keys()
