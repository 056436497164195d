"""Trouble for chosen requests."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase

from aiohttp import web


def json_response(body, status: int = 200) -> web.Response:
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


@dataclass
class Fault:
    route: str
    """A method and a path, with wildcards: `POST /channels/*/messages`."""
    effect: Callable[[web.Request], Awaitable[web.Response | None]]
    times: float
    after: bool
    """The request is carried out first, so that only its response is lost."""
    struck: int = 0

    def end(self):
        self.times = 0


class Faults:
    def __init__(self):
        self._faults: list[Fault] = []

    def on(self, route: str, effect, *, times: float = 1, after: bool = False) -> Fault:
        """`effect` is awaited with the request. If it returns a response, that is sent."""
        self._faults.append(fault := Fault(route, effect, times, after))
        return fault

    def fail(self, route: str, status: int, code: int = 0, **when) -> Fault:
        async def respond(_request):
            return json_response({"code": code, "message": "Injected", "retry_after": 0.05}, status)

        return self.on(route, respond, **when)

    def reset(self, route: str, **when) -> Fault:
        async def hang_up(request):
            request.transport.abort()
            return web.Response()

        return self.on(route, hang_up, **when)

    def hold(self, route: str, until: asyncio.Event, *, after: bool = False) -> Fault:
        async def wait(_request):
            await until.wait()

        return self.on(route, wait, times=math.inf, after=after)

    def clear(self):
        self._faults.clear()

    async def strike(self, route: str, request: web.Request, *, after: bool):
        for fault in self._faults:
            if fault.after == after and fault.struck < fault.times:  # noqa: SIM102
                if fnmatchcase(route, fault.route):
                    fault.struck += 1
                    return await fault.effect(request)
        return None
