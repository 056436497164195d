"""The one exception that means a person's mistake, not a bug."""


class Refusal(Exception):
    """Input that the umpire won't take. The text is plain, and is shown to the sender alone."""


class Misaddressed(Refusal):
    """The words are for another decision of the same kind, whose own refusal would say more."""
