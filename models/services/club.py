"""What a club adds to a campaign: rules of its own, announcements, and awards of points."""

from models.caller import Caller
from models.campaign import Campaign
from models.db.tables.campaigns import LONGEST_CLUB_RULES, Status
from models.db.tables.delivery import MessageKind
from models.engine import steps
from models.engine.advancing import advance
from models.rules.core.changes import Change, ChangeKind
from models.rules.core.decisions import Seat
from models.rules.core.notices import LONGEST_ANNOUNCEMENT, Announced, ClubRulesChanged
from models.rules.parsing.letters import is_visible
from models.rules.refusal import Refusal
from models.services.base import Service


class ClubService(Service):
    async def write_rules(self, caller: Caller, campaign_id: int, text: str) -> Campaign:
        """Replaces the club's rules, or with no text removes them. In play, the channel is told."""
        text = _tidy(text, LONGEST_CLUB_RULES)
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            in_lobby = campaign.status is Status.LOBBY
            remark = steps.authorise(campaign, caller, needs=None if in_lobby else Status.RUNNING)
            changed, campaign.club_rules = text != campaign.club_rules, text
            if in_lobby:
                work.messages.add(MessageKind.LOBBY)
            elif changed:
                await steps.notice(work, ClubRulesChanged(removed=not text), remark=remark)
            await advance(work)
            await work.commit()
        return campaign

    async def announce(self, caller: Caller, campaign_id: int | None, text: str) -> None:
        if not (text := _tidy(text, LONGEST_ANNOUNCEMENT)):
            raise Refusal("That announcement has nothing in it.")
        async with self._begin() as work:
            campaign = await work.load(caller, campaign_id)
            remark = steps.authorise(campaign, caller)
            await steps.notice(work, Announced(campaign.state.year, text), remark=remark)
            await advance(work)
            await work.commit()

    async def award(self, caller: Caller, wanted: str, points: int, reason: str) -> Seat:
        async with self._begin() as work:
            campaign = await work.load(caller)
            remark, seat = steps.authorise(campaign, caller), campaign.find_seat(wanted)
            change = Change(ChangeKind.AWARD, seat, text=reason, points=points)
            await steps.change(work, change, remark)
            await advance(work)
            await work.commit()
        return seat


def _tidy(text: str, longest: int) -> str:
    if len(text) > longest:
        raise Refusal(f"That is {len(text):,} characters, and the limit is {longest:,}.")
    lines = (line.rstrip() for line in text.replace("\0", "").strip().splitlines())
    return "\n".join(lines) if is_visible(text) else ""
