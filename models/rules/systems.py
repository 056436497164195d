"""The rule sets that the umpire plays."""

from models.rules.auction.system import AuctionSystem
from models.rules.bid.system import BidSystem
from models.rules.dba.system import DbaSystem
from models.rules.dyo.system import DyoSystem
from models.rules.grand.system import GrandSystem
from models.rules.system import AnySystem

_ALL: tuple[AnySystem, ...] = (
    BidSystem(),
    AuctionSystem(),
    GrandSystem(),
    DbaSystem(),
    DyoSystem(),
)

SYSTEMS = {system.key: system for system in _ALL}
