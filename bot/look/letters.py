"""The words for a letter from the outbox, found at the moment it is sent."""

from dataclasses import replace

from bot.look import battles, news
from bot.look.board import board
from bot.look.lobby import lobby
from bot.look.panel import dms_closed, panel
from bot.look.post import Post
from bot.look.text import digits
from models.campaign import Campaign
from models.outbox import Letter, Mail
from models.records import Records
from models.rules.battle.reporting import battle_of


async def render(letter: Letter, campaign: Campaign, records: Records) -> list[Post]:
    """Nothing, if the letter has been overtaken by events."""
    if letter.kind is Mail.NEWS:
        return await _news(letter.step or 0, campaign, records)
    if letter.kind is Mail.LOBBY:
        return [lobby(campaign)]
    if letter.kind in (Mail.BOARD, Mail.NEW_BOARD):
        return [board(campaign)]
    owed = [decision for decision in campaign.owed() if decision.topic == letter.topic]
    if letter.member_id is None:
        return [battles.overdue(campaign, battle_of(campaign.state, d)) for d in owed[:1]]
    own = [decision for decision in owed if letter.member_id in campaign.players(decision.seat)]
    if letter.kind is Mail.DMS_CLOSED:
        return [dms_closed(campaign, decision, letter.member_id) for decision in own]
    content = "A reminder: this is still waiting for you." if letter.kind is Mail.REMINDER else ""
    return [replace(panel(await records.desk(campaign, d)), content=content) for d in own]


async def _news(number: int, campaign: Campaign, records: Records) -> list[Post]:
    posts = news.told(await records.events_in(campaign, number), campaign)
    news.add_remarks(posts[0], await records.remarks(campaign, step=number))
    if number == 1:
        posts[0].footer = f"Dice seal {digits(campaign.commitment)} · salt {campaign.salt}"
    if campaign.opened_secret and number == campaign.last_step:
        posts[-1].footer = f"Dice secret {digits(campaign.opened_secret)}"
    open_topics = {decision.topic for decision in campaign.decisions}
    return [
        post if post.topic in open_topics else replace(post, rows=[], topic=None) for post in posts
    ]
