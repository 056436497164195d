"""DBA on the shared screens."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar

from discord import SelectOption
from discord.ui import Label, Select

from bot.ui.components.markup import bullets, plain, section
from bot.ui.components.post import Item, Post
from bot.ui.screens.report_form import score_field
from bot.ui.table_presenter import Progress, TablePresenter
from bot.ui.tabletop.dba import news, setup  # noqa: F401 - news registers itself
from bot.ui.tabletop.dba.table_view import find_view, table_buttons
from bot.ui.tabletop.dba.tally import report_button, tally_lines
from models.caller import Caller
from models.campaign import Campaign
from models.rules.battle.record import Battle
from models.rules.core.actions import Action
from models.rules.core.decisions import Answer, Decision
from models.rules.tabletop.dba.army import Army
from models.rules.tabletop.dba.at_table import TableAction
from models.rules.tabletop.dba.events import TableNews
from models.rules.tabletop.dba.fight import AtTable
from models.rules.tabletop.dba.losses import losses_answer
from models.rules.tabletop.dba.tabletop import Dba
from models.rules.tabletop.dba.tally import Points, Units, tally
from models.services.privacy import OwnData

_CAPTIONS: dict[str, str] = {
    TableAction.ARMY: "shows its army",
    TableAction.BEGIN: "begins setting up",
    TableAction.DROP: "drops a piece of terrain, or puts it back",
    TableAction.PIPS: "rolls PIPs",
    TableAction.STAND: "rolls to stand",
    TableAction.COMBAT: "rolls a combat",
    TableAction.LOSE: "enters a loss",
    TableAction.RESTORE: "corrects the tally",
}
_AT_A_TABLE = re.compile(r"b([0-9]+)\.(?!report|confirm)([a-z]+)[0-9]*")
_LOSSES = ("attacker_lost", "defender_lost")


class DbaPresenter(TablePresenter):
    key = Dba.key
    commands: ClassVar[Mapping[str, str]] = {
        "/dba": "help at the table, if you want it: army lists, terrain, dice and the tally"
    }
    left_out_of_chronicle = (TableNews,)

    def form_fields(self, campaign: Campaign, decision: Decision, pick: str) -> list[Label[Any]]:
        # The fields start from the tally, which would otherwise be reported as no losses.
        battle = campaign.state.battles[decision.battle]
        view = find_view(campaign, battle.number)
        if battle.forces:
            return _loss_menus(battle, Units(view.fight) if view else None)
        counts = (
            "Elements destroyed, your number first; G for a general, C a camp, B a built-up area"
        )
        from_tally = Points(view.fight).score(decision.seat, pick) if view else ""
        return [score_field(counts, "4G-2", from_tally)]

    def read_form(self, battle: Battle, pick: str, fields: Mapping[str, str]) -> Answer:
        if not (forces := battle.forces):
            return super().read_form(battle, pick, fields)
        lost = {
            seat: [forces[seat][int(index)] for index in fields.get(name, "").split()]
            for seat, name in zip(battle.sides, _LOSSES, strict=True)
        }
        return losses_answer(pick, lost)

    def buttons(self, campaign: Campaign, number: int) -> list[Item]:
        return table_buttons(campaign, number)

    def progress(self, campaign: Campaign, number: int) -> Progress | None:
        view = find_view(campaign, number)
        if not (view and any(view.fight.table.losses.values())):
            return None
        return Progress(tally(view.fight).standing, tally_lines(view.fight), report_button(view))

    def receipt(self, campaign: Campaign, decision: Decision, reader: Caller) -> Post | None:
        """Shows a typed step's dice, and what comes next."""
        at_table = isinstance(campaign.rule_set.questions[decision.kind], AtTable)
        if not at_table or not (view := find_view(campaign, decision.battle, reader.member_id)):
            return None
        post = setup.setup_page(view)
        if step := setup.own_step(view):
            post.lines += ["", "Tap below, or DM me something like:", f"`{step.example}`"]
        return post

    def caption(self, action: Action) -> str:
        if not (found := _AT_A_TABLE.fullmatch(action.topic)) or not action.answer:
            return ""
        deed = (
            _CAPTIONS[action.answer.lines[0].target] if found[2] == "table" else "sets up the table"
        )
        return f"Battle {found[1]}: {action.seat} {deed}"

    def own_data(self, data: OwnData) -> list[str]:
        lists = (
            f"**{plain(name)}**: {', '.join([*map(str, army.entries), *army.traits])}"
            for name, army in data.army_lists.read(Army).items()
        )
        return section("Your army lists", bullets(lists))


def _loss_menus(battle: Battle, count: Units | None) -> list[Label[Any]]:
    assert battle.forces
    menus: list[Label[Any]] = []
    for seat, name in zip(battle.sides, _LOSSES, strict=True):
        lost, options = Counter(count.lost(seat) if count else ()), []
        for n, unit in enumerate(battle.forces[seat]):
            options.append(SelectOption(label=str(unit), value=str(n), default=lost[unit] > 0))
            lost[unit] -= 1
        menu: Select[Any] = Select(
            custom_id=name, options=options, min_values=0, max_values=len(options), required=False
        )
        menus.append(Label(text=f"{seat} lost", description="Tick each unit.", component=menu))
    return menus


PRESENTER = DbaPresenter()
