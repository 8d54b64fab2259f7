"""`monos demo`: the real bot on a simulated Discord, played in a browser."""


def main(port: int | None, open_browser: bool, *, lag: bool = False, chat: bool = False) -> int:
    """Run the demo until it is stopped, and return the exit code. With no port, pick a free one."""
    # Imported late: the bot's own process passes through this package and needs none of it.
    from .launcher import launch

    return launch(port, open_browser, lag=lag, chat=chat)
