import logging
from types import SimpleNamespace

from discord.gateway import KeepAliveHandler

from bot.demo.parent_watcher import ignore_false_latency


def test_a_heartbeat_answered_before_it_is_noted_raises_no_warning(caplog, monkeypatch):
    log = logging.getLogger("discord.gateway")
    monkeypatch.setattr(log, "filters", [])
    heartbeat = KeepAliveHandler(ws=SimpleNamespace(thread_id=0, _max_heartbeat_timeout=60))
    heartbeat._last_send -= 41
    heartbeat.ack()
    assert "s behind" in caplog.text

    caplog.clear()
    ignore_false_latency()
    heartbeat.ack()
    log.warning(heartbeat.block_msg, 0, 10)
    assert caplog.messages == ["Shard ID 0 heartbeat blocked for more than 10 seconds."]
