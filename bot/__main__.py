"""`python -m bot` is the `umpire` command."""

from bot.cli import main

raise SystemExit(main())
