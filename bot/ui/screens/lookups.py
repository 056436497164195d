"""The screens that show one campaign, whether a slash command or a button asks for them."""

from dataclasses import replace
from functools import partial

from bot.ui.components import proofs
from bot.ui.components.controls import MENU_LENGTH, Control, Verb
from bot.ui.components.markup import section
from bot.ui.components.post import Attachment, Item, Post
from bot.ui.images.chart import draw_chart
from bot.ui.looks import emblem_marks, looks_of
from bot.ui.news import narration
from bot.ui.news.club import in_brief
from bot.ui.presenter import Lookup, Screen, Topic
from bot.ui.registry import presenter
from bot.ui.screens import answers, battles, club, ending, looks, rule_search, withdrawn
from bot.ui.screens.board import board
from bot.ui.screens.lobby import house_rules, lobby, play_again
from bot.ui.screens.organiser import power
from bot.ui.screens.panel import face_down, panel
from models.answering import require_seat, situation
from models.db.tables import Status
from models.rules.core.decisions import Option
from models.rules.parsing.words import counted, find, fold
from models.rules.refusal import Refusal
from models.services.looks import may_choose

YEARS_A_PAGE = 5


async def status(lookup: Lookup) -> list[Post]:
    campaign = lookup.campaign
    return [replace(board(campaign) if campaign.last_step else lobby(campaign), attachment=None)]


async def own_panel(lookup: Lookup) -> list[Post]:
    """Shows the member's open decisions. `detail` may name the kind that they want."""
    campaign, reader = lookup.campaign, lookup.reader
    seat = require_seat(campaign, reader.member_id)
    campaign.require(Status.RUNNING)
    if lookup.detail not in ("", *campaign.rule_set.questions):
        raise campaign.other_rule_set()
    own = [d for d in campaign.open_to(reader.member_id) if lookup.detail in ("", d.kind)]
    own = [d for d in own if campaign.rule_set.questions[d.kind].has_menus]
    urgent = [decision for decision in own if decision in campaign.timed_decisions()]
    urgent = urgent or sorted(own, key=campaign.is_face_down)[:1]
    views = [await lookup.queries.private_view(campaign, d, reader.member_id) for d in urgent]
    if posts := [panel(view, reader) for view in views]:
        # With closed DMs, this is how a member learns that their instructions were withdrawn.
        standing = [d.address for d in own if d.standing and d not in urgent]
        orders = await lookup.queries.withdrawn(campaign, reader.member_id) if standing else {}
        back = (orders[address] for address in standing if address in orders)
        return [*posts, *(withdrawn.notice(campaign, order, reader.member_id) for order in back)]
    if placed := await lookup.queries.face_down(campaign, reader.member_id):
        return [face_down(seal) for seal in placed]
    if lookup.detail:
        question = campaign.rule_set.questions[lookup.detail]
        raise Refusal(f"{question.not_now} {situation(campaign, seat)}")
    raise Refusal(f"You have nothing to decide. {situation(campaign, seat)}")


async def own_orders(lookup: Lookup) -> list[Post]:
    """Shows the member's secret orders, or once none is asked for, what has been revealed."""
    campaign = lookup.campaign
    is_secret = any(d.sealed or d.amended for d in campaign.open_to(lookup.reader.member_id))
    if is_secret or await answers.secrets(lookup):
        return await answers.own_orders(lookup)
    return await revealed(lookup)


async def revealed(lookup: Lookup) -> list[Post]:
    """Shows the orders that have been played, unless the round is still secret."""
    if not any(decision.sealed for decision in lookup.campaign.timed_decisions()):
        return await year_in_full(replace(lookup, detail=str(lookup.campaign.state.year)))
    (post,) = await status(lookup)
    return [replace(post, lines=["Orders stay secret until they are revealed.", *post.lines])]


async def hand(lookup: Lookup) -> list[Post]:
    campaign = lookup.campaign
    if lookup.detail:
        seat = campaign.find_seat(lookup.detail)
    else:
        seat = require_seat(campaign, lookup.reader.member_id)
    game = presenter(campaign)
    lines = game.holdings(campaign, seat, in_full=True)
    others = [Option(other, other) for other in campaign.by_name(campaign.seats)]
    menus = Control.of(Verb.SHOW_IN_PLACE, campaign, "hand").menus("See another", others)
    look = [looks.button(campaign, seat)] if may_choose(campaign, lookup.reader, seat) else []
    title = emblem_marks(campaign).get(seat, "") + game.holdings_title.format(seat)
    return [Post(title, lines, campaign=campaign.name, rows=[*menus, look])]


async def own_look(lookup: Lookup) -> list[Post]:
    campaign, reader = lookup.campaign, lookup.reader
    seat = lookup.detail or require_seat(campaign, reader.member_id)
    return [looks.chooser(campaign, reader, seat)]


async def standings(lookup: Lookup) -> list[Post]:
    campaign, game = lookup.campaign, presenter(lookup.campaign)
    lines = [game.stage(campaign), "", *game.standings(campaign)]
    post = Post(game.standings_title, lines, campaign=campaign.name)
    if files := game.standings_files(campaign):
        return [replace(post, attachment=files[0]), *(Post(attachment=file) for file in files[1:])]
    if scores := await lookup.queries.scores(campaign):
        period = campaign.rule_set.period
        alt = f"A chart of the scores by {period}. /history has the same figures."
        chart = partial(draw_chart, scores, period, looks_of(campaign))
        post.attachment = Attachment("standings.png", chart, alt)
    return [post]


async def history(lookup: Lookup) -> list[Post]:
    """Shows the history, with buttons to export and delete a campaign that is over."""
    campaign, reader = lookup.campaign, lookup.reader
    if campaign.rule_set.period:
        (post,) = await _years(lookup)
    else:
        (post,) = await year_in_full(replace(lookup, detail="1"))
    if campaign.status is Status.ENDED:
        buttons = [ending.poster_button(campaign), ending.export_button(campaign)]
        buttons += [play_again(campaign)] if reader.guild_id else []
        if reader.guild_id and reader.organises(campaign):
            buttons.append(power(campaign, "delete").button("Delete…"))
        post.rows.append(buttons)
    return [post]


async def _years(lookup: Lookup) -> list[Post]:
    """Shows battles and scores, a few years to a page. `detail` is the page's last year."""
    campaign, rule_set = lookup.campaign, lookup.campaign.rule_set
    last = min(int(lookup.detail or campaign.state.year), campaign.state.year)
    scores = await lookup.queries.scores(campaign)
    opening = min(scores, default=0) + 1
    first = max(last - YEARS_A_PAGE + 1, opening)
    entries = await lookup.queries.battles(campaign, first, last)
    news = await lookup.queries.organisers_news(campaign, first, last)
    lines: list[str] = []
    worth = rule_set.battles and rule_set.battles.worth_noun
    empty = "No battles yet." if rule_set.battles else "Read it in full below."
    for year in range(first, last + 1):
        results = [
            battles.summary(entry.battle, campaign) + (f" ({worth} {entry.worth})" if worth else "")
            for entry in entries
            if entry.year == year
        ]
        results += [in_brief(event) for event in news if event.year == year]
        if year in scores:
            ranked = sorted(scores[year].items(), key=lambda score: -score[1])
            results.append(f"📊 {', '.join(f'{seat} {score}' for seat, score in ranked)}")
        lines += section(rule_set.date(year), results or [empty])

    def turn(year: int, label: str) -> Item:
        return Control.of(Verb.SHOW_IN_PLACE, campaign, "history", year).button(label)

    turns = [turn(first - 1, "Earlier")] if first > opening else []
    turns += [turn(last + YEARS_A_PAGE, "Later")] if last < campaign.state.year else []
    years = [Option(str(year), rule_set.date(year)) for year in range(first, last + 1)]
    menu = Control.of(Verb.SHOW, campaign, "year").menu(f"Read a {rule_set.period} in full", years)
    return [Post("History", lines, campaign=campaign.name, rows=[[menu], turns])]


async def year_in_full(lookup: Lookup) -> list[Post]:
    campaign, year = lookup.campaign, int(lookup.detail)
    period, now = campaign.rule_set.period, campaign.state.year
    if not period and year != 1:
        raise Refusal(f"The {campaign.rule_set.title} has no years. /history alone tells it all.")
    events = await lookup.queries.events_of(campaign, year)
    if period and not events:
        raise Refusal(
            f"{campaign.name} has no {period} {year} on record. It has reached {period} {now}."
        )
    lines: list[str] = []
    for post in narration.told(events, campaign):
        lines += ["", f"### {post.title}" if post.title else "", *post.lines]
    title = f"The story of {period} {year}" if period else "The story so far"
    return [Post(title, lines, campaign=campaign.name)]


async def battle_list(lookup: Lookup) -> list[Post]:
    campaign, period = lookup.campaign, lookup.campaign.rule_set.period
    campaign.rule_set.require_battles()
    fights = list(campaign.state.battles.values())
    if is_abridged := campaign.state.has_fixtures and len(fights) > MENU_LENGTH:
        fights = battles.current(campaign) or fights[-MENU_LENGTH:]
    lines = [battles.summary(battle, campaign) for battle in fights]
    lines += ["", "`/hand` has all of one player's, and `/history` the rest."] * is_abridged
    post = Post(campaign.dated("The battles"), lines, campaign=campaign.name)
    if options := [Option(str(battle.number), battles.headline(battle)) for battle in fights]:
        menu = Control.of(Verb.SHOW, campaign, "battle").menu("See one", options[-MENU_LENGTH:])
        post.rows = [[menu]]
    else:
        earlier = f" `/history` has the earlier {period}s." if period else ""
        lines.append(f"None has been set yet.{earlier}")
    return [post]


async def battle(lookup: Lookup) -> list[Post]:
    """Shows a battle by its number, or else the member's own of this year."""
    campaign, queries = lookup.campaign, lookup.queries
    campaign.rule_set.require_battles()
    seat = campaign.seat_of(lookup.reader.member_id)
    own = [b.number for b in campaign.state.battles.values() if seat in b.sides]
    if not lookup.detail and not own:
        return await battle_list(lookup)
    still_open = [number for number in own if not campaign.state.battles[number].authority]
    still_open.sort(key=campaign.state.precedence)
    number = int(lookup.detail or (still_open or own[-1:])[0])
    entry = await queries.battle(campaign, number)
    if entry is None:
        so_far = counted(campaign.state.battles_called, "battle")
        raise Refusal(f"There is no battle {number}: {campaign.name} has had {so_far}.")
    post = await battles.as_it_stands(campaign, queries, entry)
    narration.add_remarks(post, await queries.remarks_on_battles(campaign, number))
    is_open = any(decision.battle == number for decision in campaign.decisions)
    rows = post.rows if is_open else []
    role = campaign.rule_set.late_corrections
    may_need_it = entry.battle.played_on_from and role and not role.always
    if may_need_it and lookup.reader.organises(campaign):
        rows = [[power(campaign, "mend", number).button("Make it good…")]]
    return [replace(post, campaign=campaign.name, rows=rows)]


async def result(lookup: Lookup) -> list[Post]:
    """Offers the outcomes of one battle, where those of all would not fit a menu."""
    campaign = lookup.campaign
    fight = campaign.state.battles.get(int(lookup.detail))
    if not fight or fight.authority:
        raise Refusal(f"Battle {lookup.detail} is already decided.")
    void = lookup.reader.organises(campaign)
    menu = battles.outcomes_menu(campaign, [fight], "Choose the result", void=void)
    return [Post(lines=[battles.summary(fight, campaign)], campaign=campaign.name, rows=[[menu]])]


async def rules(lookup: Lookup) -> list[Post]:
    campaign = lookup.campaign
    topics = presenter(campaign).rulebook(campaign.rules, campaign)
    topics["house"] = Topic("House rules", house_rules(campaign))
    topics["proof"] = Topic("Proof of fair play", proofs.EXPLANATION)
    topics |= club.topics(campaign)
    post = rules_page(topics, lookup.detail)
    if not lookup.detail:
        post.lines += section(club.TITLE, club.rules_lines(campaign))
    menus: dict[str, list[Option]] = {}
    for key, topic in topics.items():
        menus.setdefault(topic.menu, []).append(Option(key, topic.title))
    rows: list[list[Item]] = [
        [
            Control.of(Verb.SHOW_IN_PLACE, campaign, "rules", number).menu(*menu)
        ]  # no two ids may be alike
        for number, menu in enumerate(menus.items())
    ]
    return [replace(post, campaign=campaign.name, rows=rows)]


def rules_page(topics: dict[str, Topic], wanted: str) -> Post:
    """Shows the topic given by its key, a rule's number or part of its title, or the first."""
    by_title = {topic.title: topic for topic in topics.values()}
    by_key = {fold(key): topic for key, topic in topics.items()}
    by_key |= {fold(name): t for t in topics.values() for name in (*t.rulings, *t.also_called)}
    key = fold(wanted) or next(iter(by_key))
    topic = by_key.get(key) or by_title[find(wanted, list(by_title), "topic")]
    return Post(topic.title, list(topic.lines), footer=" · ".join(topic.rulings))


# Controls carry these names, so none may be changed.
SCREENS: dict[str, Screen] = {
    "status": status,
    "panel": own_panel,
    "hand": hand,
    looks.SCREEN: own_look,
    "standings": standings,
    "history": history,
    "year": year_in_full,
    "battles": battle_list,
    "battle": battle,
    "result": result,
    "rules": rules,
    "deadline": answers.deadline,
    "orders": own_orders,
    "revealed": revealed,
    "poster": ending.poster_screen,
    "replay": ending.replay_screen,
    "dice": ending.dice_screen,
    "search": rule_search.screen,
}
