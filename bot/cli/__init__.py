"""The `monos` command: its own client, logging and checks. The cog needs none of this."""
