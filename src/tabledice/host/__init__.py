"""Games over HTTP, with a screen for each player. It needs the `host` extra."""
