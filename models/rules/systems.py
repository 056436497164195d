"""The rule sets that the umpire plays."""

from models.rules.bid.system import BidSystem
from models.rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {system.key: system for system in (BidSystem(),)}
