"""Telling trouble that will pass from a bug, and waiting it out."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import IntEnum
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord
from sqlalchemy import exc

T = TypeVar("T")

PAUSES = (0.2, 1, 3)
"""Seconds between the tries at something that a member is waiting for."""


class Code(IntEnum):
    """Discord's error codes."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_USER = 10013
    OPENING_DMS_TOO_FAST = 40003
    ALREADY_ACKNOWLEDGED = 40060
    MISSING_ACCESS = 50001
    THREAD_ARCHIVED = 50083


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_network(error: BaseException) -> bool:
    """Discord is down, out of reach, or asks for patience."""
    if isinstance(error, discord.HTTPException):
        busy = error.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.UNAUTHORIZED)
        down = error.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        return busy or down or error.code == Code.OPENING_DMS_TOO_FAST
    if isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError):
        return True
    # Pillow's errors are OSErrors too, but have no number from the system.
    return isinstance(error, OSError) and error.errno is not None


def is_storage(error: BaseException) -> bool:
    """The disk is full, another program has locked the database, or its server is away."""
    ours = exc.IntegrityError | exc.ProgrammingError | exc.DataError
    return isinstance(error, exc.DBAPIError | exc.TimeoutError) and not isinstance(error, ours)


async def persist(attempt: Callable[[], Awaitable[T]]) -> T:
    """discord.py gives up at once on a 503 or a reset connection."""
    for pause in PAUSES:
        try:
            return await attempt()
        except Exception as error:
            if not is_network(error):
                raise
        await asyncio.sleep(pause)
    return await attempt()
