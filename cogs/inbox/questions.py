"""Answers a question in a DM with the screen that a command would show."""

import re
from collections.abc import Sequence

from bot.client import Umpire
from bot.ui import enquiries
from bot.ui.components.markup import plain
from bot.ui.components.post import Post
from bot.ui.enquiries import CALENDAR, HELP, LEAVING, SETTINGS, TODO, Enquiry
from bot.ui.presenter import Lookup
from bot.ui.registry import presenter
from bot.ui.screens import answers, guides, panel, talk
from bot.ui.screens.lookups import SCREENS
from bot.ui.screens.me import me
from cogs.inbox import meetings
from models.caller import Caller
from models.campaign import Campaign, WhichCampaign
from models.rules.parsing.talk import message
from models.rules.parsing.talk.clauses import has, split
from models.rules.parsing.talk.phrasebook import WHAT_FOLLOWS
from models.rules.refusal import Refusal

MOST_ANSWERS = 3
"""With more than this to show, the member is asked which campaign they mean."""
_LONGEST_REQUEST = 4
"""The most words that are taken as asking for something without being a question."""


async def answer(
    bot: Umpire, asker: Caller, campaigns: Sequence[Campaign], text: str
) -> list[Post]:
    """Returns the answer to each question in the text that has one."""
    wanted: dict[tuple[str, str, int], tuple[Enquiry, Campaign | None]] = {}
    for asked in _questions(text):
        for enquiry, campaign in _enquiries(campaigns, asked):
            is_in_rules = enquiry.screen in ("search", "rules") and enquiry.detail
            # Nearly any remark has a word that the rules have too.
            if not is_in_rules or message.asks(text) or len(text.split()) == 1:
                key = enquiry.screen, enquiry.detail, campaign.id if campaign else 0
                wanted[key] = enquiry, campaign
        if len(campaigns) > MOST_ANSWERS and len(wanted) > MOST_ANSWERS:
            screen, detail, _ = next(key for key in wanted if key[2])
            return [panel.which_campaign(WhichCampaign(campaigns), screen, detail[:40])]
    posts = []
    for enquiry, campaign in list(wanted.values())[:MOST_ANSWERS]:
        posts += await _screen(bot, asker, enquiry, campaign)
    return posts


def _questions(text: str) -> list[str]:
    """Returns each sentence that asks something, or the whole text if it is a short request."""
    if has(WHAT_FOLLOWS, text):
        return [enquiries.as_asked(text)]
    sentences = [""]
    for clause in split(text):
        if message.is_question(clause) or sentences[-1]:
            sentences[-1] += f" {clause.unpadded().words or clause.words}"
            sentences += [""] if clause.ends_a_sentence else []
    if asked := [enquiries.as_asked(sentence) for sentence in sentences if sentence]:
        return asked
    words = enquiries.as_asked(" ".join(clause.unpadded().words for clause in split(text)))
    is_request = len(words.split()) <= _LONGEST_REQUEST and not message.is_chat(words)
    return [words] if is_request or enquiries.WANTING.search(words) else []


def _enquiries(campaigns: Sequence[Campaign], asked: str) -> list[tuple[Enquiry, Campaign | None]]:
    """Finds what is asked of each campaign. If only some have a screen of their own, of those."""
    if not campaigns:
        shared = enquiries.first_fitting((*enquiries.ASKED_FIRST, *enquiries.ASKED_LAST), asked)
        screen = "rules" if re.search("(?:what|which) games", asked) else shared and shared.screen
        return [(Enquiry(screen, ()), None)] if screen in (SETTINGS, HELP, "rules") else []
    found = [(e, campaign) for campaign in campaigns if (e := answers.enquiry_for(campaign, asked))]
    for enquiry, _ in found:
        if enquiry.screen in (HELP, TODO, SETTINGS, LEAVING, CALENDAR):
            return [(enquiry, None)]
    return list(found)


async def _screen(
    bot: Umpire, asker: Caller, enquiry: Enquiry, campaign: Campaign | None
) -> list[Post]:
    if campaign:
        return await look_up(Lookup(bot.queries, campaign, asker, enquiry.detail), enquiry.screen)
    if enquiry.screen == LEAVING:
        return [talk.how_to_leave()]
    if enquiry.screen == CALENDAR:
        return [await meetings.calendar(bot, asker)]
    if enquiry.screen == SETTINGS:
        return [me(await bot.privacy.own_data(asker.member_id), asker)]
    live = await bot.queries.live(asker)
    if enquiry.screen == TODO:
        post = await talk.where_you_stand(bot.queries, live, asker)
        post.title = "Your to-do list"
        post.lines += talk.prompts(live, asker)
        return [post]
    return [guides.help_for(live, asker) if enquiry.screen == HELP else guides.rule_set_list()]


async def look_up(lookup: Lookup, name: str) -> list[Post]:
    """Shows one campaign's screen. What a member has includes what they have sealed."""
    campaign = lookup.campaign
    try:
        if not (screen := SCREENS.get(name) or presenter(campaign).screens.get(name)):
            raise campaign.other_rule_set()
        posts = await screen(lookup)
    except Refusal as reason:  # which answers the question, and so is no refusal
        return [Post(lines=[plain(str(reason))], campaign=campaign.name)]
    if name == "hand" and not lookup.detail:
        posts[-1].lines += await answers.secrets(lookup)
    return posts
