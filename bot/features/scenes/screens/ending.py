"""The panel that ends a scene."""

from collections.abc import Sequence

from bot.display.message import CANCEL, DANGER, Button, Menu, Message, Option, Row
from bot.display.paging import MENU_OPTIONS, Page
from bot.display.presses import Press
from bot.display.text import band_names, bold, counted, lines
from bot.features.scenes.actions.ending import Ending, EndingPlan
from bot.store.characters import Character

# An option's value is an `Ending`, or this and an NPC's id.
NPC = "npc"


def _named(characters: Sequence[Character], room: int = 300) -> str:
    return band_names([character.name for character in characters], room)


def _options(plan: EndingPlan, npcs: Sequence[Character]) -> list[Option]:
    choices = {
        Ending.THROW: ("Let the bot throw where only throws are missing", plan.contest_ids),
        Ending.HEAL: ("Heal everyone who is alive", True),
        Ending.CLEAR: ("Clear the NPCs who have no sheet", plan.extras),
    }
    options = [
        Option(label, flag.value, selected=flag in plan.ending)
        for flag, (label, applies) in choices.items()
        if applies
    ]
    options += (
        Option(f"Remove {npc.name}", f"{NPC}{npc.id}", selected=npc in plan.removed) for npc in npcs
    )
    return options


def panel(plan: EndingPlan, number: int = 0) -> Message:
    page = Page(plan.with_sheets, number, MENU_OPTIONS - len(Ending))
    scene, unsettled = plan.scene, len(plan.contest_ids)
    fate = "thrown where possible, otherwise voided" if Ending.THROW in plan.ending else "voided"
    dead = [c for c in plan.cast if c.dead and c not in plan.removed]
    staying = [c for c in plan.cast if c.npc and c not in plan.removed]
    healing = Ending.HEAL in plan.ending
    content = lines(
        "Nothing has ended yet: look at this again first." if plan.outdated else None,
        f"End {bold(scene.name)}?",
        f"- {counted(unsettled, 'open contest')} will be {fate}." if unsettled else None,
        "- The living are healed." if healing else "- Wounds stay as they are.",
        f"- Not healed, being in another scene too: {_named(plan.elsewhere, 200)}."
        if healing and plan.elsewhere
        else None,
        f"- Still dead: {_named(dead)}." if healing and dead else None,
        f"- Removed: {_named(plan.removed, 700)}." if plan.removed else None,
        f"- {counted(len(plan.outside_ids), 'open contest')} of theirs elsewhere will be voided."
        if plan.outside_ids
        else None,
        f"- NPCs who stay: {_named(staying)}." if staying else None,
        "-# `/navigator undo` brings removed NPCs back." if plan.removed else None,
    )
    choose = Press.ENDING(scene.id, page.number, plan.draft_id if page.last else None)
    end = Press.END_SCENE(scene.id, plan.ending.value, plan.version, plan.draft_id)
    rows: list[Row] = [
        Menu("Heal everyone, clear NPCs…", choose, _options(plan, page.items), several=True),
        page.buttons(
            lambda to: Press.ENDING_PAGE(scene.id, plan.ending.value, to, plan.draft_id), "NPCs"
        ),
        [Button("End the scene", end, DANGER), CANCEL],
    ]
    return Message(content, rows)
