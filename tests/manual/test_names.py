"""The commands, options and settings that the manual names are the product's."""

import re
from argparse import _SubParsersAction

import pytest

from bot.cli.main import _parser
from bot.simulator.commands import all_commands
from models.rules.core.house_rules import HouseRules
from models.rules.registry import rule_sets
from tests.manual.pages import DOCS, PAGES, code_in, text_of

SLASH_COMMAND = re.compile(r"(?:\w+: )?/([a-z]+)( [a-z]+\b(?!:))?( .*)?")
NOT_COMMANDS = ("/usr", "/etc", "ann: /cmd", "/help shows")
"""Folders, the pattern of a script's line, and the text for Discord's portal."""
RULE_SET_PAGES = {
    "bid": ["bid-system.md"],
    "grand": ["grand-campaign.md", "many-powers.md"],
    "auction": ["auction.md"],
    "dba": ["dba.md"],
    "dyo": ["battle-cry.md"],
    "league": ["leagues.md"],
}


def slash_faults(code, commands):
    """Yields what is wrong with a piece of code, if it is a slash command."""
    if code.startswith(NOT_COMMANDS) or not (typed := SLASH_COMMAND.fullmatch(code)):
        return
    name, rest = typed[1] + (typed[2] or ""), re.sub(r'"[^"]*"', "", typed[3] or "")
    if name not in commands:
        if rest or not any(known.startswith(f"{name} ") for known in commands):
            yield f"no command /{name}"
        return
    options = {option.display_name: option for option in commands[name].parameters}
    for key, value, optional in re.findall(r" ([a-z_]+):(\S*)| \[([a-z_]+)\]", rest):
        if not (option := options.get(key or optional)):
            yield f"/{name} has no option {key or optional}"
        elif value and option.choices and value not in [c.value for c in option.choices]:
            yield f"/{name} {key} can't be {value}"


def subcommands():
    """Returns the flags of each of `umpire`'s subcommands."""
    (group,) = (action for action in _parser()._actions if isinstance(action, _SubParsersAction))
    return {
        name: set(re.findall(r"--[a-z-]+", parser.format_usage()))
        for name, parser in group.choices.items()
    }


def command_lines(page):
    for code in code_in(page):
        if typed := re.match(r"(?:umpire|scripts/run) ([a-z][a-z-]*)(.*)", code):
            yield typed[1], set(re.findall(r"--[a-z-]+", typed[2]))


async def test_every_slash_command_exists_with_its_options(club):
    commands = all_commands(club.discord)
    for wrong in (
        "/stats",
        "/bid plaice",
        "/hand side:Rome",
        "/map [year]",
        "/rules system:chess",
    ):
        assert list(slash_faults(wrong, commands)), wrong
    faults = [
        f"{page.name}: {fault}"
        for page in PAGES
        for code in code_in(page)
        for fault in slash_faults(code, commands)
    ]
    assert faults == []


def test_every_umpire_command_exists_with_its_flags():
    known = subcommands()
    faults = [
        (page.name, name, flags)
        for page in PAGES
        for name, flags in command_lines(page)
        if name not in known or flags - known[name]
    ]
    assert faults == []


def test_the_command_line_page_has_every_command_flag_and_rule_set():
    page, named = DOCS / "command-line.md", {}
    for name, flags in command_lines(page):
        named[name] = named.get(name, set()) | flags
    assert named == subcommands()
    assert set(rule_sets()) <= set(code_in(page))


@pytest.mark.parametrize("system", rule_sets())
def test_every_house_rule_is_on_its_page(system):
    def unnamed(settings, pages):
        text = "".join(text_of(DOCS / page) for page in pages)
        return [key for key in settings if not re.search(rf"[`:]{key}[`=]", text)]

    shared, menus = HouseRules.menus(), rule_sets()[system].rules_type.menus()
    assert unnamed(shared, ["time.md", "reports.md"]) == []
    assert unnamed(menus.keys() - shared.keys(), RULE_SET_PAGES[system]) == []
