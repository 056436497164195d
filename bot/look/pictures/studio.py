"""The threads in which pictures are made, away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

# Each picture in hand takes tens of megabytes. With two threads a slow one holds up no other.
_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="studio")


async def in_the_studio(make: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, make)
