"""A server's club night: setting it, asking who is coming to each, and taking the answers."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import delete, select

from models.caller import Caller
from models.campaign import Campaign
from models.db import loading, night_answers, preferences, serialisation, servers
from models.db.tables.campaigns import Status
from models.db.tables.delivery import MessageKind
from models.db.tables.servers import NightAnswer, ServerRow
from models.engine import due_dates, steps
from models.engine.advancing import advance
from models.engine.server_work import ServerWork
from models.engine.unit_of_work import UnitOfWork
from models.fixtures import Fixture, fixtures
from models.rules.core.decisions import Seat
from models.rules.core.notices import TimesChanged
from models.rules.parsing.times.club_night import LENGTH, ClubNight, read_club_night
from models.rules.parsing.words import clean, fold
from models.rules.refusal import Refusal
from models.services import meetings
from models.services.base import Service

ASKED_BEFORE = timedelta(days=3)


@dataclass(frozen=True)
class Turnout:
    """Who has answered for one night, and the server's battles that are waiting."""

    night: ClubNight
    start: datetime
    answers: list[NightAnswer]
    fixtures: list[Fixture]
    """Those of every campaign. Whoever shows them must leave out what a reader may not see."""

    @property
    def day(self) -> date:
        return self.night.day_of(self.start)


class ClubNightService(Service):
    async def settings(self, guild_id: int) -> ServerRow:
        async with self._database.read() as session:
            return await servers.of(session, guild_id)

    async def set(self, caller: Caller, when: str) -> ServerRow:
        """Sets the nights, or turns them off. The posts go in the caller's channel."""
        assert caller.guild_id
        async with self._for_server(caller.guild_id) as work:
            server, old, new = work.server, work.server.night, None
            if not is_off(when):
                own_zone = await preferences.zone_of(work.session, caller.member_id)
                new = read_club_night(clean(when), work.now, old.zone if old else own_zone)
            shown = server.night_post
            server.club_night = str(new) if new else None
            server.night_channel_id = caller.channel_id if new else None
            await _move_on(work, shown)
            for own in await self._joining(work, Campaign.guild_id == server.id, loading.LIVE):
                await _follow(own, old)
                await own.write()
        return server

    async def fire(self) -> None:
        """Asks about the nights that have come near, and clears away those that are over."""
        due = select(ServerRow.id).where(ServerRow.night_due_at <= self._now())
        for guild_id in await self._database.all(due):
            async with self._for_server(guild_id) as work:
                await _move_on(work, work.server.night_post)

    async def refresh(self, guild_id: int) -> None:
        """Has the post edited, if there is one, as what it may list has changed."""
        if (await self.settings(guild_id)).night_post:
            async with self._for_server(guild_id) as work:
                work.refresh_night_post()

    async def answer(
        self, caller: Caller, guild_id: int, day: date, *, is_coming: bool
    ) -> tuple[datetime, list[tuple[Fixture, Seat]]]:
        """Takes a member's answer for the night on that day.

        Returns when the night starts, and the battles of theirs that the answer has moved.
        """
        async with self._for_server(guild_id) as work:
            night = work.server.night
            if not night or not (start := night.night_on(day)):
                raise Refusal("There is no club night on that day any more. See /club night.")
            if start + LENGTH <= work.now:
                raise Refusal("That club night is over. /club night has the next.")
            answer = NightAnswer(guild_id, day, caller.member_id, caller.name, is_coming)
            await night_answers.note(work.session, answer)
            work.refresh_night_post()
            moved = []
            for own in await self._joining(work, *meetings.played_by(caller, guild_id)):
                moved += await meetings.follow_answer(own, caller.member_id, start)
                await own.write()
        return start, moved

    async def turnout(self, guild_id: int) -> Turnout | None:
        """Returns how things stand for the night that is being asked about, if one is."""
        async with self._database.read() as session:
            server = await servers.of(session, guild_id)
            night, start = server.night, server.asked_night
            if not (night and start) or start + LENGTH <= self._now():
                return None
            running = Campaign.guild_id == guild_id, Campaign.status == Status.RUNNING
            campaigns = loading.readable(await loading.load(session, *running))
            waiting = [f for c in campaigns for f in fixtures(c) if f.is_between_people]
            answers = await night_answers.for_night(session, guild_id, night.day_of(start))
            return Turnout(night, start, answers, waiting)

    async def expected(self, campaign: Campaign) -> dict[Seat, bool]:
        """Says of each seat that has answered for tonight whether somebody is coming for it."""
        night, now = campaign.server_night, self._now()
        if not night or night.day_of(start := night.next_night(now - LENGTH)) > night.day_of(now):
            return {}
        async with self._database.read() as session:
            rows = await night_answers.for_night(session, campaign.guild_id, night.day_of(start))
        answers = {row.member_id: row.is_coming for row in rows}
        said = {
            seat: [answers[member] for member in campaign.answerers(seat) if member in answers]
            for seat in campaign.people_playing()
        }
        return {seat: any(own) for seat, own in said.items() if own}


async def _follow(work: UnitOfWork, old: ClubNight | None) -> None:
    """Gives the new nights to a campaign that had the old, and pencils its battles in again."""
    campaign = work.campaign
    new = campaign.server_night
    if new and old and old != new and campaign.rules.night == old:
        rules = campaign.rules.model_copy(update={"club_night": str(new)})
        campaign.stored_rules = serialisation.dump(rules)
        if campaign.status is Status.RUNNING:
            due_dates.follow_settings(work)
            await steps.notice(work, TimesChanged((rules.meaning("club_night"),)))
        else:
            work.messages.add(MessageKind.LOBBY)
    await advance(work)


def is_off(when: str) -> bool:
    return fold(when) in ("off", "none", "no", "never", "stop")


async def _move_on(work: ServerWork, shown: tuple[str, int] | None) -> None:
    """Asks about the night that is near, takes down the post of any other, and forgets answers."""
    server, now = work.server, work.now
    night, asked = server.night, server.asked_night
    server.asked_night = server.night_due_at = None
    if night:
        start = night.next_night(now - LENGTH)
        is_asked = asked and night.day_of(asked) == night.day_of(start)
        if start <= now and not is_asked:
            start = night.next_night(now)  # it is too late to begin asking
        is_near = is_asked or start - ASKED_BEFORE <= now
        server.asked_night = start if is_near and not server.removed_at else None
        server.night_due_at = start + LENGTH if is_near else start - ASKED_BEFORE
    if shown and shown != server.night_post:
        work.post(MessageKind.CLUB_NIGHT, *shown)
    work.refresh_night_post()
    own = NightAnswer.guild_id == server.id
    for day in list(await work.session.scalars(select(NightAnswer.day).where(own).distinct())):
        if not (night and (start_then := night.night_on(day)) and now < start_then + LENGTH):
            await work.session.execute(delete(NightAnswer).where(own, NightAnswer.day == day))
