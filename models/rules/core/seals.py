"""Fingerprints, which show that a revealed order is the one that was sealed."""

import hashlib
import json
from dataclasses import asdict, dataclass

from models.rules.core.decisions import Answer, Seat
from models.rules.core.events import Event

SHOWN = 16
"""How many of a fingerprint's digits the channel sees."""


@dataclass(frozen=True)
class Seal:
    """A sealed order. The salt is fresh each time, so its fingerprint gives nothing away."""

    topic: str
    seat: Seat
    answer: Answer
    words: str
    salt: str

    def fingerprint(self) -> str:
        # Empty fields are left out, so that a new one changes no old fingerprint.
        fields = asdict(self)
        fields["answer"] = {name: value for name, value in fields["answer"].items() if value}
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()


class SealsOpened(Event, kind="seals_opened"):
    seals: tuple[Seal, ...]
    fingerprints: dict[Seat, str]
    """As they stood on the status board."""
