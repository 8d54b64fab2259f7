"""`python -m bot` is the `monos` command."""

from bot.cli import main

raise SystemExit(main())
