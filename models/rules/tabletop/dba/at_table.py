"""The optional decisions that every DBA battle has, whichever rule set called it."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from enum import StrEnum, auto

from models.rules.battle.addressing import about, addressed
from models.rules.core.decisions import Answer, Answers, Decision, Line, Seat, Shape
from models.rules.core.dice import Dice
from models.rules.core.state import Step
from models.rules.parsing.words import fold
from models.rules.refusal import Refusal, in_context
from models.rules.tabletop.dba import laying, rolls, tally
from models.rules.tabletop.dba.army import Army, pick_from, spell
from models.rules.tabletop.dba.combat import Combat, read_fighter
from models.rules.tabletop.dba.events import ArmyShown, TallyWon
from models.rules.tabletop.dba.fight import AtTable, D, Fight, open_fights
from models.rules.tabletop.dba.given_lists import army_of
from models.rules.tabletop.dba.lists import read_army
from models.rules.tabletop.dba.table import Stage, Stand


class TableAction(StrEnum):
    """What a player can do at the table. These are stored, so none may be renamed."""

    ARMY = auto()
    BEGIN = auto()
    DROP = auto()
    PIPS = auto()
    STAND = auto()
    COMBAT = auto()
    LOSE = auto()
    RESTORE = auto()

    def answer(self, *particulars: object) -> Answer:
        return Answer(lines=(Line(self.value, tuple(map(str, particulars))),))


def army_in_words(army: Army) -> str:
    """Words an army's pick and traits, as `read_army` reads them."""
    return ", ".join(filter(None, (spell(army.pick), *army.traits)))


class AtTableAids(AtTable[D]):
    """Offers the aids to both sides until their battle is reported, and waits for nobody."""

    kind = "dba.table"
    has_menus = False
    not_now = "You have no DBA battle to fight. The /dba commands also work without one."
    cue = (
        r"^(battle \d+ )?(dba |roll )?(set ?up( the table)?|pips?|combat( .*)?|morale|tally( .*)?)$"
    )

    def ask(self, state: D) -> Iterator[Decision]:
        for fight in open_fights(state, self.briefer):
            for seat in fight.battle.sides:
                yield Decision(
                    seat=seat,
                    topic=fight.topic,
                    kind=self.kind,
                    task="play at the table",
                    prompt="Use /dba setup, pips, combat or morale, here or in the channel. The "
                    "tally is behind the battle's At the table button.",
                    example=addressed(state, seat, fight.battle.number, "set up"),
                    shape=Shape.COMPOSED,
                    options=(),
                    optional=True,
                    battle=fight.battle.number,
                )

    def read(self, state: D, decision: Decision, text: str) -> Answer:
        """Reads only “set up”. Rolls are left to commands, as a receipt precedes the dice."""
        if re.fullmatch("(dba )?set ?up( the table)?", fold(about(state, decision, text))):
            return TableAction.BEGIN.answer()
        raise Refusal(decision.prompt)

    def check(self, state: D, decision: Decision, answer: Answer) -> None:
        """Tries the answer on a copy, with dice that count for nothing."""
        fight = deepcopy(self.fight(state, decision.battle))
        _do(Step(state, Dice("", "")), fight, decision.seat, answer)

    def default(self, state: D, decision: Decision) -> None:
        return None

    def describe(self, state: D, decision: Decision, answer: Answer) -> list[str]:
        return ["Set up the table"]

    def apply(self, step: Step[D], decision: Decision, answers: Answers) -> None:
        state, fight = step.state, self.fight(step.state, decision.battle)
        state.tables = {n: table for n, table in state.tables.items() if n in state.battles}
        state.tables[decision.battle] = fight.table
        before = tally.tally(fight).winner
        _do(step, fight, decision.seat, answers[decision.seat])
        if (after := tally.tally(fight)).winner and after.winner != before:
            step.tell(TallyWon(decision.battle, after.winner, after.standing))


def _do(step: Step[D], fight: Fight, seat: Seat, answer: Answer) -> None:
    match [(line.target, *line.picks) for line in answer.lines]:
        case [(TableAction.ARMY, text)]:
            _show_army(step, fight, seat, read_army(text))
        case [(TableAction.BEGIN,)] if not fight.table.layout:
            laying.begin(step, fight, seat)
        case [(TableAction.BEGIN,)]:
            raise Refusal("Setting up has already begun. /dba setup shows how far it has come.")
        case [(TableAction.DROP, place, "off" | "back" as where)]:
            _drop(step, fight, int(place), where == "off")
        case [(TableAction.PIPS, bound)]:
            rolls.pips(fight, step.dice, seat, int(bound))
        case [(TableAction.STAND, bound, lost, enemy_lost)]:
            rolls.stand(fight, step.dice, seat, int(bound), Stand(int(lost), int(enemy_lost)))
        case [(TableAction.COMBAT, number, own, enemy)]:
            combat = Combat(read_fighter(own), read_fighter(enemy))
            rolls.combat(fight, step.dice, seat, int(number), combat)
        case [(TableAction.LOSE | TableAction.RESTORE as deed, seen, side, loss)] if (
            side in fight.battle.sides
        ):
            if int(seen) != fight.table.entries:
                raise TallyChanged(fight)
            change = tally.enter if deed == TableAction.LOSE else tally.take_back
            change(fight, side, loss)
        case _:
            raise Refusal("That is nothing that is done at the table.")


class TallyChanged(Refusal):
    def __init__(self, fight: Fight) -> None:
        super().__init__(
            "The tally has changed since you looked, so I have not entered that. It is now: "
            f"{tally.tally(fight).standing}."
        )


def _show_army(step: Step[D], fight: Fight, seat: Seat, army: Army) -> None:
    if fight.battle.forces:
        raise Refusal("This campaign brings its own units to a battle, so no list is used (T1).")
    if not army.pick:
        raise Refusal("Pick 12 elements from the list first.")
    # What the campaign says of a nation outranks what its player's list does.
    side = fight.briefing.sides[seat]
    if entries := army_of(side.army).entries:
        with in_context(f"{seat} fights with the list that this campaign gives it. "):
            pick_from(entries, army.pick)
    aggression = army.aggression if side.aggression is None else side.aggression
    army = replace(army, entries=(), aggression=aggression, home=side.home.title() or army.home)
    if fight.table.armies.get(seat) == army:
        raise Refusal(f"{fight.battle.opponent(seat)} has already been shown that army.")
    fight.table.armies[seat] = army
    step.tell(ArmyShown(fight.battle.number, seat, army))


def _drop(step: Step[D], fight: Fight, place: int, dropped: bool) -> None:
    """Takes a piece of terrain off the table, or puts it back, as the players ask (T3)."""
    layout = fight.table.layout
    if not layout or not 0 <= place < len(layout.pieces) or not layout.pieces[place].quadrant:
        raise Refusal("That piece is not on the table.")
    piece, waiting = layout.pieces[place], layout.stage is not Stage.READY
    if piece.dropped == dropped:
        raise Refusal(f"The {piece.feature} is already {'off' if dropped else 'on'} the table.")
    if not dropped and not piece.can_go_back:
        raise Refusal(f"The {piece.feature} was dropped before it was laid, so it stays off.")
    turn, piece.dropped = layout.turn, dropped
    if not dropped and layout.edge and layout.edge not in layout.open_edges:
        raise Refusal(f"Edge {layout.edge} has been taken, and that road doesn't cross it (T4).")
    if waiting:
        laying.carry_on(step, fight, turn)
