"""Friendly games: logging one, confirming or disputing it, and correcting it."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select

from models.caller import Caller
from models.db import ratings
from models.db.tables.delivery import MessageKind, PostRow
from models.db.tables.records import Claim, FighterRow, FriendlyRow, GameRow
from models.engine.memberships import Person
from models.engine.server_work import ServerWork
from models.rules.battle.record import Battle
from models.rules.battle.tabletop_games import tabletop_games
from models.rules.core.decisions import Answer
from models.rules.parsing.words import told_apart
from models.rules.refusal import Refusal
from models.services.base import Service

MOST_A_DAY = 20
KEPT_UNCOUNTED = timedelta(days=30)
LONGEST_ARMY = 60

_MAY_BE_A_REPEAT = (
    "You two have had the same result within a day. Confirm this only if it was another game."
)


@dataclass(frozen=True)
class Friendly:
    """A friendly as one of its players tells it."""

    opponent: Person
    tabletop: str
    result: str
    """`won`, `lost` or `drawn`, for that player."""
    score: str = ""
    armies: tuple[str, str] = ("", "")
    note: str = ""
    photo: bytes | None = None


def topic(friendly: FriendlyRow) -> str:
    """Names the post of a friendly's last claim. The time tells it from one lost in a restore."""
    return f"friendly.{friendly.game_id}.{friendly.claims}.{int(friendly.logged_at.timestamp())}"


def names_in(game: GameRow) -> list[str]:
    return told_apart([fighter.name for fighter in game.fighters])


def side_of(game: GameRow, member_id: int) -> int | None:
    return next((f.side for f in game.fighters if f.member_id == member_id), None)


class FriendlyService(Service):
    async def check(self, caller: Caller, told: Friendly) -> None:
        """Refuses what `log` would refuse, and changes nothing."""
        async with self._database.read() as session:
            _claim(_game(caller, told), 0, told.result, told.score)
            _require_room(await session.scalar(select(func.count()).where(*self._today(caller))))

    async def log(self, caller: Caller, told: Friendly) -> FriendlyRow:
        """Logs a friendly; or confirms one, if the opponent has already logged the same."""
        assert caller.guild_id
        assert caller.channel_id
        game = _game(caller, told)
        claim = _claim(game, 0, told.result, told.score)
        async with self._for_server(caller.guild_id) as work:
            if friendly := await _logged_by_opponent(work, game, claim):
                _add_details(friendly, game, claim, told)
                await _confirm(work, friendly)
            else:
                logged_today = select(func.count()).where(*self._today(caller))
                _require_room(await work.session.scalar(logged_today))
                if await _is_on_record(work, game, claim):
                    claim = replace(claim, doubt=f"{claim.doubt} {_MAY_BE_A_REPEAT}".strip())
                friendly = FriendlyRow(
                    game=game,
                    channel_id=caller.channel_id,
                    logged_at=work.now,
                    note=told.note,
                    photo=told.photo,
                    claim=claim,
                )
                work.session.add(friendly)
                await work.session.flush()
            _post(work, friendly)
        return friendly

    async def answer(self, caller: Caller, shown: str, *, agrees: bool) -> FriendlyRow:
        """Confirms or disputes the claim on a post. Whoever made it may only take it back."""
        async with self._for_server(caller.guild_id or 0) as work:
            friendly = await _still_shown(work, shown)
            if not (claim := friendly.claim):
                raise Refusal("That has been answered already, so nothing has changed.")
            side, other = side_of(friendly.game, caller.member_id), 1 - claim.by
            if side is None or (agrees and side != other):
                raise Refusal(f"That is for {names_in(friendly.game)[other]} to confirm.")
            if agrees:
                await _confirm(work, friendly)
            else:
                friendly.claim, friendly.disputed_by = None, side
            _post(work, friendly)
        return friendly

    async def to_correct(self, caller: Caller, shown: str) -> FriendlyRow:
        """Returns the friendly of a post, or refuses somebody who may not correct it."""
        async with self._for_server(caller.guild_id or 0) as work:
            return _correctable(await _still_shown(work, shown), caller)

    async def correct(
        self, caller: Caller, shown: str, result: str | None, score: str
    ) -> FriendlyRow:
        """Corrects a friendly, if the opponent agrees. `result` is the first side's, or None.

        Somebody with Manage Server who did not play in it needs nobody's agreement.
        """
        async with self._for_server(caller.guild_id or 0) as work:
            friendly = _correctable(await _still_shown(work, shown), caller)
            game, side = friendly.game, side_of(friendly.game, caller.member_id)
            claim = _claim(game, 0, result, score) if result else Claim(0, None, was_played=False)
            scores = tuple(fighter.score for fighter in game.fighters)
            if claim.was_played and (claim.winner, claim.scores) == (game.winner, scores):
                raise Refusal("That is the result that it has already.")
            _post(work, friendly)  # the earlier post gives way to a new one, which can mention them
            friendly.claims += 1
            friendly.claim, friendly.ruled = replace(claim, by=side or 0), side is None
            friendly.disputed_by = None
            if friendly.ruled:
                await _confirm(work, friendly)
            _post(work, friendly)
        return friendly

    async def shown_in(self, guild_id: int, shown: str) -> FriendlyRow | None:
        """Returns the friendly that a post is about, though it may have had later posts."""
        found = await self._database.all(select(FriendlyRow).where(*_about(guild_id, shown)))
        return next(iter(found), None)

    async def prune(self) -> None:
        """Deletes old friendlies that don't count, and forgets the posts of all that are gone."""
        old = select(FriendlyRow.game_id).where(
            FriendlyRow.logged_at < self._now() - KEPT_UNCOUNTED
        )
        async with self._database.write() as session:
            await session.execute(delete(GameRow).where(GameRow.id.in_(old), ~GameRow.counts))
            kept = set(await session.scalars(select(FriendlyRow.game_id)))
            posts = select(PostRow.message_id, PostRow.topic).filter_by(campaign_id=None)
            for message_id, shown in await session.execute(
                posts.where(PostRow.topic.startswith("friendly."))
            ):
                if _game_id(shown) not in kept:
                    await session.execute(delete(PostRow).filter_by(message_id=message_id))

    def _today(self, caller: Caller) -> list[ColumnElement[bool]]:
        return [
            FriendlyRow.logged_at > self._now() - timedelta(days=1),
            FighterRow.game_id == FriendlyRow.game_id,
            FighterRow.member_id == caller.member_id,
            FighterRow.side == 0,
        ]


def _require_room(logged_today: int | None) -> None:
    if (logged_today or 0) >= MOST_A_DAY:
        raise Refusal(
            f"You have logged {MOST_A_DAY} friendlies in a day, which is the limit. Your opponent "
            "can log this one."
        )


def _game(caller: Caller, told: Friendly) -> GameRow:
    if told.opponent.member_id == caller.member_id:
        raise Refusal("A friendly takes two. Choose the member that you played against.")
    people = (Person(caller.member_id, caller.name), told.opponent)
    fighters = [
        FighterRow(side=side, member_id=person.member_id, name=person.name, army=army)
        for side, (person, army) in enumerate(zip(people, told.armies, strict=True))
    ]
    return GameRow(guild_id=caller.guild_id or 0, tabletop=told.tabletop, fighters=fighters)


def _claim(game: GameRow, side: int, result: str, score: str) -> Claim:
    """Reads a result as a campaign's battle of that game would."""
    names = names_in(game)
    scoring = tabletop_games()[game.tabletop].scoring(Battle(0, names[0], names[1]))
    answer = Answer(picks=(result,), score=score.strip())
    read = scoring.result(names[side], answer)
    if why := scoring.impossibility(read):
        raise Refusal(why)
    scoring.require_clear(names[side], answer)
    first, second = (str((read.score or {}).get(name, "")) for name in names)
    winner = names.index(read.winner) if read.winner else None
    return Claim(side, winner, (first, second), doubt=scoring.doubt(read))


async def _logged_by_opponent(work: ServerWork, game: GameRow, claim: Claim) -> FriendlyRow | None:
    """Finds the opponent's unconfirmed friendly that says the same, from the other side."""
    own, opponent = (fighter.member_id for fighter in game.fighters)
    theirs = select(FighterRow.game_id).filter_by(member_id=opponent, side=0)
    waiting = (
        select(FriendlyRow)
        .join(GameRow)
        .filter_by(guild_id=game.guild_id, tabletop=game.tabletop, confirmed_at=None)
        .where(GameRow.id.in_(theirs), FriendlyRow.logged_at > work.now - timedelta(days=1))
    )
    winner = None if claim.winner is None else 1 - claim.winner
    for friendly in await work.session.scalars(waiting.order_by(GameRow.id)):
        said = friendly.claim
        if not said or (friendly.game.fighters[1].member_id, said.winner) != (own, winner):
            continue
        if not (any(said.scores) and any(claim.scores)) or said.scores == claim.scores[::-1]:
            return friendly
    return None


async def _is_on_record(work: ServerWork, game: GameRow, claim: Claim) -> bool:
    """Whether the last day has a game like this, from anywhere, or a friendly that waits."""
    since, members = work.now - timedelta(days=1), [f.member_id for f in game.fighters]
    theirs = (GameRow.id.in_(select(FighterRow.game_id).filter_by(member_id=n)) for n in members)
    recent = (
        select(GameRow, FriendlyRow.claim)
        .filter_by(guild_id=game.guild_id, tabletop=game.tabletop)
        .outerjoin(FriendlyRow)
        .where(*theirs, func.coalesce(GameRow.confirmed_at, FriendlyRow.logged_at) > since)
    )
    winners = [
        _winner(other, waiting.winner if waiting else other.winner)
        for other, waiting in await work.session.execute(recent)
        if other.counts or waiting
    ]
    return _winner(game, claim.winner) in winners


def _winner(game: GameRow, side: int | None) -> int | None:
    return None if side is None else game.fighters[side].member_id


def _add_details(friendly: FriendlyRow, game: GameRow, claim: Claim, told: Friendly) -> None:
    """Adds the score and armies that only the second player gave."""
    assert friendly.claim
    if told.note or told.photo:
        raise Refusal(
            f"{told.opponent.name} has logged that game already. Tap Confirm on its post. "
            "If this was another game, log it after that."
        )
    if not any(friendly.claim.scores):
        friendly.claim = replace(friendly.claim, scores=claim.scores[::-1])
    for fighter, same in zip(friendly.game.fighters, reversed(game.fighters), strict=True):
        fighter.army = fighter.army or same.army


async def _confirm(work: ServerWork, friendly: FriendlyRow) -> None:
    game, claim = friendly.game, friendly.claim
    assert claim
    is_new = game.confirmed_at is None
    if is_new:
        game.confirmed_at = await ratings.next_confirmation(work.session, game.guild_id, work.now)
    friendly.claim, game.counts, game.winner = None, claim.was_played, claim.winner
    for fighter, score in zip(game.fighters, claim.scores, strict=True):
        fighter.score = score
    if is_new and (rated := ratings.rated(game)):
        await ratings.add(work.session, game.guild_id, game.tabletop, rated)
    else:
        await ratings.rebuild(work.session, game.guild_id, [game.tabletop])


def _post(work: ServerWork, friendly: FriendlyRow) -> None:
    work.post(MessageKind.FRIENDLY, topic(friendly), friendly.channel_id)


def _game_id(shown: str) -> int:
    return int(shown.split(".")[1])


def _about(guild_id: int, shown: str) -> list[ColumnElement[bool]]:
    own = select(GameRow.id).filter_by(guild_id=guild_id, id=_game_id(shown))
    return [FriendlyRow.game_id.in_(own)]


async def _still_shown(work: ServerWork, shown: str) -> FriendlyRow:
    friendly = await work.session.scalar(select(FriendlyRow).where(*_about(work.server.id, shown)))
    if friendly is None:
        raise Refusal("That friendly is not on record any more. Log it again, with /battle log.")
    if topic(friendly) != shown:
        raise Refusal("There is a later post about that game. Use its buttons.")
    return friendly


def _correctable(friendly: FriendlyRow, caller: Caller) -> FriendlyRow:
    game, side = friendly.game, side_of(friendly.game, caller.member_id)
    if side is None and not caller.manages_server:
        raise Refusal("That is for its two players, or for a member with Manage Server.")
    if not game.counts:
        raise Refusal("That friendly doesn't count, so there is nothing to correct.")
    if side is not None and game.fighters[1 - side].member_id is None:
        raise Refusal("Your opponent can't confirm it any more. Ask a member with Manage Server.")
    return friendly
