"""`umpire doctor` names each fault that a host can cause, and says what to do."""

import asyncio
import os
import shutil
import sqlite3
import ssl
import subprocess
from datetime import timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot.cli import doctor
from bot.cli.main import main
from bot.cli.run import open_database
from bot.servers.permissions import NEEDED
from bot.settings import Settings
from tests.loopback.server import Loopback, loopback
from tests.loopback.things import PRIVATE_THREAD, THREAD, VOICE
from tests.models.files import STORED, contents, sql

pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def discord(monkeypatch):
    async with loopback() as server:
        monkeypatch.setattr(Route, "BASE", f"{server.url}/api/v10")
        monkeypatch.setenv("DISCORD_TOKEN", server.token)
        server.portal["privacy_policy_url"] = "https://club.example/privacy"
        yield server


@pytest.fixture
def channel(discord):
    return discord.add_channel(discord.add_guild())


@pytest.fixture
async def installed(channel):
    """A campaign in that channel, with the key and today's backup."""
    shutil.copy(STORED / "bid.db", "umpire.db")
    sql(
        "umpire.db",
        f"UPDATE campaigns SET guild_id = {channel.guild.id}, channel_id = {channel.id}",
    )
    await (await open_database(Settings())).close()


@pytest.fixture
def examine(capsys):
    async def run(channel_id=None):
        """The lines that are not `ok`, each on one line."""
        capsys.readouterr()
        passed = await doctor.examine(channel_id)
        run.output = capsys.readouterr().out
        lines = run.output.replace("\n     ", " ").splitlines()
        assert passed == (not any(line.startswith("FAIL") for line in lines))
        assert Loopback.token not in run.output
        return "\n".join(line for line in lines if line.startswith(("FAIL", "warn")))

    return run


def test_without_a_token_it_checks_this_computer_and_changes_nothing(tmp_path, capsys):
    assert main(["doctor"]) == 1
    output = capsys.readouterr().out
    for subject in ("SQLite", "Certificates", "Fonts", "Database", "Backups"):
        assert f"ok   {subject}" in output
    assert "FAIL Token: It is missing" in output
    assert "1 failure" in output
    assert not list(tmp_path.iterdir())


async def test_a_sound_installation_passes_untouched(installed, examine, tmp_path):
    before = contents(tmp_path)
    assert await examine() == ""
    assert "1 open campaign" in examine.output
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (lambda: os.truncate("umpire.db", 0), "FAIL Database: umpire.db is damaged: it is empty"),
        (lambda: Path("umpire.db").unlink(), "FAIL Database: umpire.db is gone. To have it back"),
        (lambda: sql("umpire.db", "UPDATE alembic_version SET version_num = 9"), "newer release"),
        (lambda: Path("umpire.key").unlink(), "FAIL Key: umpire.key is missing. Put your copy"),
        (lambda: Path("umpire.key").write_text("A" * 43 + "="), "secrets of 1 campaign"),
        (lambda: Path(".env").write_text("BACKUP_DIR=umpire.db/x"), "I can't write to BACKUP_DIR"),
        (lambda: Path(".env").write_text("BACKUP_DIR=."), "The key is in BACKUP_DIR"),
        (
            lambda: Path(".env").write_text("BACKUP_DAYS=x"),
            "FAIL Settings: The setting BACKUP_DAYS",
        ),
        (lambda: os.truncate(next(Path("backups").iterdir()), 5000), "Take another: umpire backup"),
        (lambda: shutil.rmtree("backups"), "took no backup in backups"),
        (lambda: Path("backups/umpire-29990101T000000Z-daily.db").touch(), "dated in the future"),
    ],
)
async def test_it_names_what_is_wrong_with_the_files(installed, examine, spoil, finding):
    spoil()
    assert finding in await examine()


async def test_it_names_an_old_sqlite(examine, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    findings = await examine()
    assert "I need 3.35 or later" in findings


def install_link(*scopes, permissions=NEEDED.value):
    return {"install_params": {"scopes": scopes, "permissions": str(permissions)}}


@pytest.mark.parametrize(
    ("portal", "finding"),
    [
        ({"bot_public": True}, "warn Public Bot: It is on"),
        ({"bot_require_code_grant": True}, "FAIL Portal: No link can add me"),
        ({"interactions_endpoint_url": "https://x.example"}, "clear Interactions Endpoint URL"),
        ({"privacy_policy_url": None}, "warn Privacy policy"),
        (install_link("applications.commands"), "FAIL Scopes: Add App would give a server my"),
        (install_link("bot", permissions=NEEDED.value & ~(1 << 15)), "add Attach Files."),
    ],
)
async def test_it_names_what_is_wrong_in_the_portal(discord, examine, portal, finding):
    discord.portal |= portal
    assert finding in await examine()


async def test_it_names_what_is_wrong_in_a_server(discord, channel, installed, examine):
    channel.denied.add("attach_files")
    assert f"FAIL Server Club, channel {channel.id}: I lack Attach Files." in await examine()
    channel.deleted = True
    assert "/organiser move" in await examine()
    discord.add_guild("Other\x1b[2J").denied.add("embed_links")
    discord.remove_guild(channel.guild)
    findings = await examine()
    assert "FAIL Server Other?[2J: My role lacks Embed Links." in findings
    assert "It has campaigns, but has removed me" in findings


@pytest.mark.parametrize(
    ("kind", "trouble", "finding"),
    [
        (PRIVATE_THREAD, {"joined": False}, "in a private thread, mention me"),
        (VOICE, {"denied": {"connect"}}, "I lack Connect."),
        (THREAD, {"locked": True}, "The thread is locked"),
    ],
)
async def test_it_names_what_is_wrong_in_a_channel(
    discord, channel, examine, kind, trouble, finding
):
    tried = discord.add_channel(channel.guild, kind=kind)
    vars(tried).update(trouble)
    assert finding in await examine(tried.id)
    assert not tried.log


async def test_it_sends_and_deletes_one_message_of_each_shape(discord, channel, examine):
    discord.faults.fail("POST /channels/*/messages", 400, 50035)
    assert "Discord refused buttons. Please report this." in await examine(channel.id)
    channel.log.clear()
    assert "FAIL" not in await examine(channel.id)
    shapes = {(c["type"], c.get("min_values")) for message in channel.log for c in message.controls}
    assert shapes == {(2, None), (3, 1), (3, 0), (5, 1)}
    assert [name for message in channel.log for name in message.files] == ["test.png", "test.csv"]
    assert not channel.messages


async def test_it_names_a_bad_token_and_a_clock_that_is_out(discord, examine, monkeypatch):
    discord.move_hosts_clock(timedelta(minutes=-10))
    assert "FAIL Clock: It is 10 minutes out" in await examine()
    monkeypatch.setenv("DISCORD_TOKEN", "wrong.token")
    assert "Discord refused the token. Get a new one" in await examine()


async def test_it_gives_the_cause_of_a_failure_to_connect(examine, monkeypatch, tmp_path):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    await asyncio.to_thread(subprocess.run, f"{make} {files}".split(), check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    monkeypatch.setenv("DISCORD_TOKEN", Loopback.token)
    assert "I can't reach Discord. ConnectionRefusedError" in await examine()
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=context)
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{server.port}")
    assert "self-signed certificate" in await examine()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    assert "Discord turned me away" in await examine()  # the system trusts it now
    await server.close()


async def test_its_output_has_no_password_host_or_home_folder(examine, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/typo/umpire.db")
    assert "there is no folder ~/typo" in await examine()
    pytest.importorskip("asyncpg")
    monkeypatch.setenv("DATABASE_URL", "postgres://jo_smith:hunter2@127.0.0.2:9/club")
    assert "FAIL Database: I can't open the database" in await examine()
    assert not any(word in examine.output for word in ("jo_smith", "hunter2", "127.0.0.2"))


async def test_a_user_called_umpire_spoils_no_advice(examine, monkeypatch, tmp_path):
    pytest.importorskip("asyncpg")
    monkeypatch.setenv("DATABASE_URL", f"postgres://umpire:token@/club?host={tmp_path}")
    assert "needs a Discord bot token" in await examine()


async def test_no_error_shows_a_traceback_or_an_address(installed, examine, monkeypatch):
    newest = next(Path("backups").iterdir())
    newest.unlink()
    newest.mkdir()
    refusal = OSError('no pg_hba.conf entry for host "203.0.113.7" or "2001:db8::7"')
    monkeypatch.setattr("models.db.connection.Database.revision", Mock(side_effect=refusal))
    monkeypatch.setattr("bot.cli.doctor.portal.check", Mock(side_effect=KeyError("private")))
    findings = await examine()
    assert 'for host "[hidden]" or "[hidden]"' in findings
    assert "Give it to the bot's own account" in findings
    assert findings.endswith("The check itself failed. Please report this. KeyError")
