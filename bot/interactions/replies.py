"""Answers a command or a click: in time, and privately unless the member asks to share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.errors import (
    Code,
    code_of,
    is_retryable,
    is_storage_error,
    is_unreachable,
    send_page,
    with_retries,
)
from bot.logs import summary
from bot.servers.visibility import can_view
from bot.ui.components.naming import name_form
from bot.ui.components.pagination import Page, paged_as_answer
from bot.ui.components.post import TO_FORWARD, Post, refusal
from models.caller import Caller
from models.rules.refusal import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds that an answer may take before it is deferred. Discord waits three, travel included."""
MOST_UNACKNOWLEDGED = 50
"""How many interactions may be given that time at once. More are deferred as they arrive."""


@dataclass
class _ReplyState:
    """How far the answering of one interaction has got."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    deferring: asyncio.Task[None] | None = None
    acknowledged: bool = False
    thinking_hidden: bool | None = None
    """Whether “thinking…” is private, or None if it isn't shown. The next message replaces it."""
    may_replace: bool = False
    """Whether a click has been deferred, and its message can still be replaced."""


def caller(interaction: discord.Interaction) -> Caller:
    user = interaction.user
    if interaction.guild_id is None:
        return Caller(user.id, user.display_name)
    permissions = interaction.permissions
    return Caller(
        user.id,
        user.display_name,
        interaction.guild_id,
        interaction.channel_id,
        manages_server=permissions.manage_guild or permissions.administrator,
        can_view=partial(can_view, interaction),
    )


def explain(error: Exception) -> Post:
    """Words an error for the member, and logs it unless it is a refusal."""
    if isinstance(error, Refusal):
        return refusal(str(error))
    if is_storage_error(error) or is_retryable(error):
        log.error("A request could not be served. %s", summary(error))
        what = "use my records" if is_storage_error(error) else "get through"
        words = (
            f"💥 I can't {what} just now, so take it that nothing was saved. Try again in a few "
            "minutes. If it lasts, tell whoever hosts me: the cause is in my log."
        )
    else:
        log.error("A request failed", exc_info=error)
        words = (
            "💥 Something went wrong on my side, and it is in my log. "
            "`/todo` shows where you stand."
        )
    return Post(lines=[words])


def defer_if_slow(interaction: discord.Interaction, waiting: set[discord.Interaction]) -> None:
    """Defers when the answer is overdue, or at once if too many others are `waiting` for theirs."""
    state = _state_of(interaction)

    def time_is_up() -> None:
        waiting.discard(interaction)
        if not state.acknowledged:
            state.deferring = asyncio.create_task(defer(interaction))

    waiting -= {other for other in waiting if other.response.is_done()}
    if len(waiting) < MOST_UNACKNOWLEDGED:
        waiting.add(interaction)
        asyncio.get_running_loop().call_later(DEFER_AFTER, time_is_up)
    else:
        # Hundreds of deferrals take seconds on a slow computer, so they can't all be left so late.
        # The work doesn't wait for this one, or a member's later order could overtake it.
        time_is_up()


async def defer(interaction: discord.Interaction) -> None:
    """Defers privately, as it is not yet known whether the answer will be a refusal."""
    await (acknowledge if _is_on_own_message(interaction) else think)(interaction)


async def think(interaction: discord.Interaction, *, share: bool = False) -> None:
    """Shows Discord's “thinking…”, before work that is known to be slow."""
    hidden = _is_ephemeral(interaction, share)
    async with (state := _state_of(interaction)).lock:
        if not state.acknowledged:
            defer = partial(interaction.response.defer, ephemeral=hidden, thinking=True)
            await _try_to_answer(interaction, defer)
            state.thinking_hidden = hidden


async def acknowledge(interaction: discord.Interaction) -> None:
    """Acknowledges a click, and shows nothing for it yet."""
    async with (state := _state_of(interaction)).lock:
        if not state.acknowledged:
            await _try_to_answer(interaction, interaction.response.defer)
            state.may_replace = True


async def reply(interaction: discord.Interaction, *posts: Post, share: bool = False) -> None:
    await _reply(interaction, paged_as_answer(posts), share)


async def update(interaction: discord.Interaction, *posts: Post) -> None:
    """Replaces the clicked message if only this member can see it, and otherwise replies."""
    pages, state = paged_as_answer(posts), _state_of(interaction)
    if _is_on_own_message(interaction):
        if pages[0].attachment:
            await acknowledge(interaction)
        async with state.lock:
            if state.may_replace or not state.acknowledged:
                await _show(interaction, pages.pop(0), partial(_replace, interaction))
    await _reply(interaction, pages, share=False)


async def open_form(interaction: discord.Interaction, form: discord.ui.Modal) -> None:
    """Opens a form, or refuses after a deferral: Discord takes one only as a first answer."""
    name_form(form)
    async with (state := _state_of(interaction)).lock:
        if state.acknowledged:
            raise Refusal("I was too slow to open the form. Tap the button again.")
        await _try_to_answer(interaction, partial(interaction.response.send_modal, form))


async def _reply(interaction: discord.Interaction, pages: list[Page], share: bool) -> None:
    hidden, state = _is_ephemeral(interaction, share), _state_of(interaction)
    replace, send = partial(_replace, interaction), partial(_send, interaction, hidden)
    for page in pages:
        if page.attachment:
            await think(interaction, share=share)
        async with state.lock:
            if state.thinking_hidden not in (None, hidden):
                # What takes the place of “thinking…” is as private as that was, like it or not.
                filler = "✅ Answered privately." if hidden else "✅ Here it is, for the channel."
                await _show(interaction, Page(filler), replace)
            await _show(interaction, page, send if state.thinking_hidden is None else replace)


async def _show(
    interaction: discord.Interaction, page: Page, how: Callable[[Page], Awaitable[None]]
) -> None:
    await _try_to_answer(interaction, partial(send_page, page, how))
    state = _state_of(interaction)
    state.thinking_hidden, state.may_replace = None, False


async def _send(interaction: discord.Interaction, hidden: bool, page: Page) -> None:
    if _state_of(interaction).acknowledged:
        await interaction.followup.send(**await page.for_sending(), ephemeral=hidden)
    else:
        await interaction.response.send_message(**await page.for_sending(), ephemeral=hidden)


async def _replace(interaction: discord.Interaction, page: Page) -> None:
    if _state_of(interaction).acknowledged:
        await interaction.edit_original_response(**await page.for_editing())
    else:
        await interaction.response.edit_message(**await page.for_editing())


async def _try_to_answer(
    interaction: discord.Interaction, attempt: Callable[[], Awaitable[object]]
) -> None:
    """Sends an answer, with retries. A lost answer is only logged, as its action has succeeded."""
    try:
        await with_retries(attempt)
    except Exception as error:
        if is_retryable(error) or is_unreachable(error):
            log.warning("An answer was lost. %s", summary(error))
        elif code_of(error) != Code.ALREADY_ACKNOWLEDGED:  # a try had got through after all
            raise
    _state_of(interaction).acknowledged = True


def _state_of(interaction: discord.Interaction) -> _ReplyState:
    state: _ReplyState = interaction.extras.setdefault(_ReplyState, _ReplyState())
    state.acknowledged |= interaction.response.is_done()
    return state


def _is_on_own_message(interaction: discord.Interaction) -> bool:
    """Whether the click is on a message that its answer may replace."""
    message = interaction.message
    if message is None or message.content.startswith(TO_FORWARD):
        return False
    return message.flags.ephemeral or interaction.guild_id is None


def _is_ephemeral(interaction: discord.Interaction, share: bool) -> bool:
    """Whether to reply ephemerally: never in a DM, where the reply would just vanish on reload."""
    return interaction.guild_id is not None and not share
