"""Who has made a request, and what they may see and do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from models.campaign import Campaign
from models.db.tables.campaigns import Status
from models.roster import Membership
from models.rules.refusal import Refusal


@dataclass(frozen=True)
class Caller:
    """The member who made a request, and its server and channel. A DM has neither."""

    member_id: int
    name: str
    guild_id: int | None = None
    channel_id: int | None = None
    manages_server: bool = False
    undos_seen: int | None = None
    """If they used a control: how many undos there had been when it was made."""
    can_view: Callable[[int], bool] = field(default=lambda _: False, compare=False)
    """Whether they are known to have access to another channel of the server, by its id."""

    def sees(self, channel_id: int, viewed_through: int | None) -> bool:
        return channel_id == self.channel_id or self.can_view(viewed_through or channel_id)

    def may_see(self, campaign: Campaign) -> bool:
        """Whether they are a member of it, or see its channel. Manage Server is not enough."""
        is_member = bool(campaign.memberships_of(self.member_id))
        return is_member or self.sees(campaign.channel_id, campaign.viewed_through)

    def under_old_name(self, campaign: Campaign) -> list[Membership]:
        """Returns their memberships whose name is out of date. A DM shows no nickname."""
        own = (m for m in campaign.memberships if m.member_id == self.member_id)
        return [m for m in own if m.name != self.name] if self.guild_id == campaign.guild_id else []

    def organises(self, campaign: Campaign) -> bool:
        manages_here = self.manages_server and self.guild_id == campaign.guild_id
        return manages_here or self.member_id in campaign.organisers

    def require_organiser(self, campaign: Campaign) -> None:
        """Refuses all but an organiser who is in the campaign's own channel."""
        if not self.organises(campaign):
            raise Refusal(
                f"Only an organiser can do that: whoever opened {campaign.name}, anyone that they "
                "added, or a member with Manage Server."
            )
        if self.channel_id != campaign.channel_id:
            raise Refusal(
                f"To be sure that you mean {campaign.name}, do that in its own channel. If that is "
                "gone, /organiser move brings a live campaign here."
            )

    def require_right_to_delete(self, campaign: Campaign) -> None:
        """Refuses all but an organiser, who may delete an ended campaign from any channel."""
        if not (campaign.status is Status.ENDED and self.guild_id and self.organises(campaign)):
            self.require_organiser(campaign)
