"""The one exception that means a person's mistake, not a bug."""


class Refusal(Exception):
    """Input that the umpire won't take. The text is plain, and is shown to the sender alone."""
