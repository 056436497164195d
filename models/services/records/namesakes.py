"""Numbers the members of a server who have the same name, alike on every screen of its records."""

from collections.abc import Iterable

from models.rules.parsing.words import told_apart


class Namesakes:
    """Is given members as an id and a name. Those with a rating on show are numbered first.

    Each screen has its own `others`, which so can't change the numbers in `/club ratings`.
    """

    def __init__(
        self, rated: Iterable[tuple[int, str]], others: Iterable[tuple[int, str]] = ()
    ) -> None:
        members = {(n, name.lower()): name for n, name in (*sorted(rated), *sorted(others))}
        self._labels = dict(zip(members, told_apart(list(members.values())), strict=True))

    def label(self, member_id: int | None, name: str) -> str:
        """Returns the name, with its number if another member has it too."""
        return self._labels.get((member_id or 0, name.lower()), name)
