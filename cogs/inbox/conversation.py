"""Works out what a DM is, be it an order, a question or just talk, and answers it."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.client import Umpire
from bot.interactions import requests
from bot.ui import enquiries
from bot.ui.components.markup import plain
from bot.ui.components.post import Post, refusal
from bot.ui.screens import talk
from bot.ui.screens.doubts import with_meanings
from cogs.inbox import absences, meanings, meetings, questions
from cogs.inbox.follow_ups import LastWord, as_a_follow_up
from models.answering import situation
from models.caller import Caller
from models.campaign import Campaign
from models.engine.campaign_names import split_off_name
from models.engine.doubtful_orders import IllegalIdea
from models.engine.routing import TooEarly, Typed, Unread
from models.engine.wordings import LONGEST_TALK, seems_an_order
from models.rules.core.decisions import Pace
from models.rules.parsing.talk import message
from models.rules.parsing.talk.clauses import PADDING, has, stripped
from models.rules.parsing.talk.message import Pleasantry
from models.rules.parsing.talk.phrasebook import CHAT, INTENT, MEETING
from models.rules.parsing.talk.proposals import proposal_in
from models.rules.parsing.words import clean, fold
from models.rules.refusal import Refusal, Unclear


@dataclass
class Conversation:
    """One DM, on its way to an answer."""

    bot: Umpire
    sender: Caller
    typed: Typed
    campaign_id: int | None
    """The campaign of the message that it replies to, if any."""
    last_word: LastWord

    @cached_property
    def text(self) -> str:
        return clean(self.typed.text)

    async def answer(self) -> list[Post]:
        if len(self.typed.text) > LONGEST_TALK or ("~~" in self.typed.text and not fold(self.text)):
            return [await self._order(self.typed.text)]  # which says why, if it can't be read
        says_yes_or_no = message.verdict(self.text) is not None
        said = message.pleasantry(self.text)
        may_agree = said is Pleasantry.ASSENT and bool(fold(self.text))
        if (says_yes_or_no or may_agree) and (posts := await self._follow_up()):
            return posts
        if said and not (says_yes_or_no or may_agree):
            return [talk.kind_word(said, await self._live(), self.sender)]
        if proposal_in(self.text.rpartition(": ")[2]) and (posts := await self._proposal()):
            return posts
        bare = enquiries.as_asked(stripped(fold(self.text), PADDING, PADDING))
        is_keyword = enquiries.is_keyword(bare) and not says_yes_or_no
        order = "" if is_keyword else message.possible_order(self.text)
        if not order:
            return await self._talk()
        is_all_of_it = order == self.text
        try:
            post = await self._order(self.typed.text if is_all_of_it else order)
        except IllegalIdea as why:
            post = Post(
                lines=["Nothing has changed, and as an order it would be refused:", plain(str(why))]
            )
        except Refusal as why:
            if await self._was_only_talk(why, order):
                return await self._follow_up() or await self._talk()
            post = await self._refused(why, order)
        return [post] if is_all_of_it else [post, *await self._asides()]

    async def _order(self, text: str) -> Post:
        typed = replace(self.typed, text=text)
        return await requests.order(self.bot, self.sender, typed, self.campaign_id)

    async def _proposal(self) -> list[Post]:
        campaigns, text = await self._campaigns()
        post = await meetings.proposed(self.bot, self.sender, self.typed, campaigns, text)
        return [post] if post else []

    async def _follow_up(self) -> list[Post]:
        return await as_a_follow_up(self.bot, self.sender, self.typed, self.last_word)

    async def _live(self) -> list[Campaign]:
        return await self.bot.queries.live(self.sender)

    async def _campaigns(self) -> tuple[list[Campaign], str]:
        """Returns the campaigns that the message may be about, and its text less their name."""
        try:
            found = await self.bot.queries.candidates(self.sender)
        except Refusal:
            return [], self.text
        found = [campaign for campaign in found if campaign.id == self.campaign_id] or found
        return split_off_name(found, self.text)

    async def _was_only_talk(self, why: Refusal, order: str) -> bool:
        campaigns, _ = await self._campaigns()
        if campaigns and not isinstance(why, Unread):
            return False  # it was read, and broke a rule
        if message.asks_for_a_moment(order):
            return True
        if not campaigns and (message.asks(order) or has(f"{CHAT}|{INTENT}", order)):
            return True
        reasons = [reason for _, reason in why.refusals] if isinstance(why, Unread) else []
        if any(isinstance(reason, TooEarly) for reason in reasons):
            return False
        if message.verdict(order) is not None and _is_asked_to_confirm(campaigns, self.sender):
            return False  # it is for one of several seats or battles
        return not seems_an_order(campaigns, split_off_name(campaigns, order)[1])

    async def _refused(self, why: Refusal, order: str) -> Post:
        """Gives the reason, with what may have been meant, or else where the sender stands."""
        if not isinstance(why, Unread | Unclear):
            return refusal(str(why))
        typed, (campaigns, _) = replace(self.typed, text=order), await self._campaigns()
        post = await meanings.offered(self.bot, self.sender, typed, why, campaigns)
        running = [c for c in campaigns if _has_more_to_say(c, self.sender, why)]
        if running and not post.rows:
            standing = await talk.where_you_stand(self.bot.queries, running, self.sender)
            post.lines, post.rows = [*post.lines, *standing.lines], standing.rows
        return post

    async def _asides(self) -> list[Post]:
        """Answers whatever the message says besides any order."""
        campaigns, text = await self._campaigns()
        if message.tells_of_absence(text) and campaigns:
            return absences.offers(self.sender, campaigns, self.bot.now())
        if has(MEETING, text) and not message.asks(text) and campaigns:
            return [talk.how_to_record_a_meeting()]
        return await questions.answer(self.bot, self.sender, campaigns, text)

    async def _talk(self) -> list[Post]:
        if said := message.pleasantry(self.text):
            return [talk.kind_word(said, await self._live(), self.sender)]
        campaigns, _ = await self._campaigns()
        may_order = not message.tells_of_absence(self.text) and (
            not message.asks(self.text) or message.is_request(self.text)
        )
        if may_order and (
            guesses := await meanings.guessed(self.bot, self.sender, self.typed, campaigns)
        ):
            return [with_meanings(Post(lines=["Nothing has changed yet."]), guesses)]
        if message.asks_for_a_moment(self.text):
            return [talk.kind_word(Pleasantry.PAUSE, await self._live(), self.sender)]
        if posts := await self._asides():
            return posts
        if not await self._live():
            return [talk.introduction(self.sender)]
        post = await talk.where_you_stand(self.bot.queries, await self._live(), self.sender)
        post.lines.insert(0, talk.opening(self.text))
        return [post]


def _is_asked_to_confirm(campaigns: list[Campaign], member: Caller) -> bool:
    return any(d.pace is Pace.CONFIRMATION for c in campaigns for d in c.open_to(member.member_id))


def _has_more_to_say(campaign: Campaign, member: Caller, why: Refusal) -> bool:
    """Whether to add where the member stands, which for an idle one the refusal may have said."""
    seats = campaign.seats_of(member.member_id)
    if not (campaign.decisions and seats):
        return False
    return bool(campaign.open_to(member.member_id)) or situation(campaign, seats[0]) not in str(why)
