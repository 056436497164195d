"""One cog a command group: read the input, call the referee, show the answer."""
