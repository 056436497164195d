"""The bot's own clock, which the other tests replace with direct ticks."""

import simcord

from bot.client import Umpire
from models.database import Database


async def test_it_fires_a_deadline_unprompted_but_not_while_disconnected(tmp_path):
    database = Database(f"sqlite+aiosqlite:///{tmp_path / 'umpire.db'}")
    await database.migrate()
    async with simcord.run(Umpire(database), settle_timeout=60) as env:
        guild = env.create_guild()
        channel, ann = (
            guild.create_text_channel("campaign"),
            guild.add_member(env.create_user("ann")),
        )

        def posted(words):
            embeds = (embed for message in channel.history() for embed in message.embeds)
            return any(words in f"{embed.title} {embed.description}" for embed in embeds)

        await ann.slash(channel, "campaign practice", settings="deadline=3m")
        await env.bot.on_disconnect()
        await env.advance_time(240)
        assert not posted("Time ran out")
        await env.bot.on_resumed()
        await env.advance_time(15)
        assert (posted("I am back"), posted("Time ran out")) == (True, False)
        await env.advance_time(195)
        assert posted("Time ran out")
    await database.close()
