"""Who sits where."""

from collections.abc import Sequence

from sqlalchemy import delete, insert, update

from models import loading
from models.campaign import Caller
from models.rules.decisions import Seat
from models.sitting import Sitting
from models.tables import MemberRow


async def seat(sitting: Sitting, seat: Seat, player: Caller | None) -> None:
    """Put a member in a seat, moving them from any other; or with None, the computer."""
    campaign = sitting.campaign
    place = {"seat": seat, "name": player.name if player else "computer", "joined_at": sitting.now}
    who = {"campaign_id": campaign.id, "member_id": player.member_id if player else None}
    if player and any(member.member_id == player.member_id for member in campaign.members):
        await sitting.session.execute(update(MemberRow).filter_by(**who).values(place))
    else:
        await sitting.session.execute(insert(MemberRow), [who | place | {"organises": False}])
    sitting.campaign = await loading.by_id(sitting.session, campaign.id)


async def vacate(sitting: Sitting, seats: Sequence[Seat]) -> None:
    """Nothing is kept of whoever sat there, unless they also organise."""
    there = (MemberRow.campaign_id == sitting.campaign.id, MemberRow.seat.in_(seats))
    await sitting.session.execute(delete(MemberRow).where(*there).filter_by(organises=False))
    await sitting.session.execute(update(MemberRow).where(*there).values(seat=None))
    sitting.campaign = await loading.by_id(sitting.session, sitting.campaign.id)
