"""Runs `monos run` in the bot's process, and exits when the demo does.

The demo holds the other end of this process's standard input. However the demo ends, even by
`kill -9`, the operating system closes that pipe, on Windows too.
"""

import logging
import os
import runpy
import shutil
import sys
import threading


def ignore_false_latency() -> None:
    """discord.py notes a heartbeat's time after sending it, and on loopback the answer can beat it.

    It then warns that the websocket is a whole interval behind. A loop that really is blocked has
    a warning of its own.
    """
    logging.getLogger("discord.gateway").addFilter(
        lambda record: not str(record.msg).startswith("Can't keep up")
    )


def _exit_with_the_demo(pipe: int, folder: str) -> None:
    os.read(pipe, 1)
    shutil.rmtree(folder, ignore_errors=True)
    # The bot has nothing to save: its Discord and its database are both gone.
    os._exit(0)


def _run_bot(folder: str) -> None:
    # On Windows, a read that waits on standard input itself blocks whatever else looks at it.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_exit_with_the_demo, args=(pipe, folder), daemon=True).start()
    ignore_false_latency()
    sys.argv[1:] = ["run"]
    # The top package has one name in the checkout, and another when installed.
    runpy.run_module(__package__.partition(".")[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _run_bot(os.environ["MONOS_DEMO_FOLDER"])
