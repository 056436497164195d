"""Builds the controls of a decision's panel, for each shape of decision."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from discord import ButtonStyle

from bot.ui.components.controls import MENU_LENGTH, ROW_LENGTH, Control, Verb
from bot.ui.components.post import Item
from bot.ui.registry import presenter
from bot.ui.screens import battles, meetings
from models.rules.core.decisions import Answer, Choice, Decision, Line, Option, Pace, Shape
from models.rules.core.drafts import MenuChanged, mark
from models.services.orders import PrivateView

_LONGEST_KEY_ON_A_BUTTON = 24


@dataclass(frozen=True)
class Focus:
    """The part of a panel that is in view: one target or nested menu, and one page of it."""

    target: int = -1
    page: int = 0
    path: tuple[int, ...] = ()
    """In nested menus, the index of the option that was chosen in each."""

    def options(self, decision: Decision) -> tuple[Option, ...]:
        return decision.options[self.page * MENU_LENGTH :][:MENU_LENGTH]

    def require_target(self, decision: Decision, shown_as: str = "") -> None:
        """Refuses a target that has gone from the menu, or whose place another has taken."""
        if self.target >= len(decision.targets) or shown_as not in ("", self.mark(decision)):
            raise MenuChanged

    def mark(self, decision: Decision) -> str:
        return mark(decision.targets[self.target].key) if self.target >= 0 else ""

    def with_picks(self, decision: Decision, draft: Answer, picks: list[str]) -> Answer:
        """Gives the draft with the menu in view set to `picks`. Other pages keep theirs."""
        if decision.shape is Shape.PICK_ONE:
            return Answer(picks=tuple(picks))
        in_view = {option.key for option in self.options(decision)}
        if decision.shape is Shape.PICK_SEVERAL:
            return Answer(picks=(*(key for key in draft.picks if key not in in_view), *picks))
        target = decision.targets[self.target].key
        # An adjustment may have taken away an option or a target that the draft has.
        offered = {option.key for option in decision.options}
        lines = {
            line.target: [
                key
                for key in line.picks
                if key in offered and key not in (in_view if line.target == target else picks)
            ]
            for line in draft.lines
            if any(line.target == option.key for option in decision.targets)
        }
        lines.setdefault(target, []).extend(picks)
        return Answer(lines=tuple(Line(on, tuple(keys)) for on, keys in lines.items() if keys))


def controls(view: PrivateView, focus: Focus, own: list[Item]) -> list[list[Item]]:
    """Builds a panel's rows. `own` are the rule set's buttons, which go last."""
    campaign, decision = view.campaign, view.decision
    if decision.pace is Pace.BATTLE:
        battle = campaign.state.battles[decision.battle]
        _, at_table = battles.briefing_rows(campaign, battle)
        reporting = battles.report_buttons(campaign, battle, decision.address)
        return [reporting, at_table, meetings.buttons(campaign, decision), own]
    if decision.pace is Pace.CONFIRMATION:
        return [battles.verdict_buttons(campaign, decision.address), own]
    if not campaign.rule_set.questions[decision.kind].has_menus:
        _, at_table = battles.briefing_rows(campaign, campaign.state.battles[decision.battle])
        return [at_table, own]
    if _is_one_tap(decision):
        return [[_control(view, Verb.CHOOSE, o.key).button(o.label) for o in decision.options], own]
    nested = decision.shape in (Shape.AMOUNTS, Shape.COMPOSED)
    return [*(_nested_menus if nested else _picks)(view, focus), _actions(view), own]


def menu_at(view: PrivateView, path: tuple[int, ...]) -> tuple[list[str], Choice]:
    labels, menu = view.campaign.drafting(view.decision).follow_menus(
        view.seat_orders.working, path
    )
    if not isinstance(menu, Choice):
        raise MenuChanged
    return labels, menu


def chosen_indexes(values: Sequence[str]) -> list[int]:
    """Reads the indexes of the options chosen in a nested menu, or for removal."""
    # In menus that release 0.1.0 sent, a dot and a checksum follow the index.
    return [int(value.partition(".")[0]) for value in values]


def _control(view: PrivateView, verb: Verb, *args: object) -> Control:
    return Control.of(verb, view.campaign, view.decision.address, *args)


def _is_one_tap(decision: Decision) -> bool:
    short = all(len(o.key) <= _LONGEST_KEY_ON_A_BUTTON and not o.detail for o in decision.options)
    few = len(decision.options) <= ROW_LENGTH
    return decision.shape is Shape.PICK_ONE and not decision.decline and short and few


def _actions(view: PrivateView) -> list[Item]:
    decision, draft = view.decision, view.seat_orders.working
    actions: list[Item] = []
    if not decision.standing:
        actions.append(_control(view, Verb.SEAL).button(decision.submit, ButtonStyle.success))
        if decision.decline and not (decision.adds_up and draft.lines):
            decline = replace(_control(view, Verb.CHOOSE), step=view.campaign.last_step)
            actions.append(decline.button(decision.decline))
    if draft.lines or draft.amounts:
        actions.append(_control(view, Verb.CLEAR).button("Clear"))
    return actions


def _nested_menus(view: PrivateView, focus: Focus) -> list[list[Item]]:
    def step(path: tuple[int, ...], page: int, check: str = "") -> Control:
        return _control(view, Verb.NESTED_MENU, ".".join(map(str, path)), page, check)

    labels, menu = menu_at(view, focus.path)
    drafting = view.campaign.drafting(view.decision)
    items = [] if focus.path else drafting.items(view.seat_orders.working)
    pages = ceil(max(len(menu.options), len(items)) / MENU_LENGTH)
    page = focus.page % (pages or 1)

    def in_view(options: list[Option]) -> list[Option]:
        numbered = [replace(o, key=str(place)) for place, o in enumerate(options)]
        return numbered[page * MENU_LENGTH :][:MENU_LENGTH]

    rows: list[list[Item]] = []
    if options := in_view(list(menu.options)):
        rows.append([step(focus.path, page, mark(labels, menu)).menu(menu.prompt, options)])
    removals = [Option("", f"Remove: {item}", f"Line {n}") for n, item in enumerate(items, start=1)]
    if lines := in_view(removals):
        rows.append([_control(view, Verb.REMOVE, mark(items)).menu("Remove a line", lines)])
    navigation: list[Item] = [step(focus.path[:-1], 0).button("Back")] if focus.path else []
    if pages > 1:
        navigation.append(step(focus.path, (page + 1) % pages).button(_more(page, pages)))
    return [*rows, navigation]


def _picks(view: PrivateView, focus: Focus) -> list[list[Item]]:
    decision = view.decision
    rows: list[list[Item]] = []
    if decision.targets:
        targets = [replace(t, key=str(index)) for index, t in enumerate(decision.targets)]
        placeholder = f"Choose a {view.campaign.rule_set.seats.noun}"
        rows.append([_control(view, Verb.OPEN).menu(placeholder, targets, [str(focus.target)])])
    if not decision.targets or focus.target >= 0:
        pick = _control(view, Verb.PICK, focus.target, focus.page, focus.mark(decision))
        rows.append([_options_menu(pick, view, focus)])
        pages = ceil(len(decision.options) / MENU_LENGTH)
        if pages > 1:
            turn = _control(view, Verb.OPEN, focus.target, (focus.page + 1) % pages)
            rows.append([turn.button(_more(focus.page, pages))])
    return rows


def _more(page: int, pages: int) -> str:
    return f"More choices (page {page + 1} of {pages})"


def _options_menu(control: Control, view: PrivateView, focus: Focus) -> Item:
    decision, draft = view.decision, view.seat_orders.working
    options, pieces = focus.options(decision), presenter(view.campaign).pieces
    if decision.shape is Shape.PICK_ONE:
        return control.menu("Choose one", options, draft.picks)
    if decision.shape is Shape.PICK_SEVERAL:
        return control.menu(f"Choose {pieces}", options, draft.picks, several=True)
    target = decision.targets[focus.target]
    used = {key: line.target for line in draft.lines for key in line.picks}
    marked = [
        replace(option, detail=f"Now on {used[option.key]}")
        if used.get(option.key, target.key) != target.key
        else option
        for option in options
    ]
    chosen = [key for key, on in used.items() if on == target.key]
    return control.menu(f"Choose {pieces} for {target.label}", marked, chosen, several=True)
