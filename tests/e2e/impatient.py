"""`monos`, but taking a second's silence for a stop, so that a test need not wait twenty."""

from bot.cli.commands import main
from bot.store.engine import liveness

IMPATIENT_RUN = (__name__, "run")

if __name__ == "__main__":
    liveness.SILENCE = 1.0
    raise SystemExit(main())
