"""Choosing a control, and what to pick or type once it is pressed."""

import re

from bot import limits
from bot.display.presses import Press
from tests.random_play.words import Style
from tests.support.table import Opened

# How readily a control is chosen over the others on its message, where not 1 (3 for a menu).
_WEIGHTS = {
    Press.CANCEL: 0.15,
    Press.ACT: 0.5,
    Press.ACT_FORM: 2,
    Press.SCENARIO: 0.2,
    Press.CANCEL_IMPORT: 0.4,
    Press.ASK_YIELD: 0.3,
    Press.CLOSE_CHALLENGE: 0.15,
    Press.WITHDRAW: 0.5,
    Press.MORE: 0.8,
    Press.HELP_WITH: 0.2,
    Press.PENDING: 0.3,
    Press.PICK_UNDO: 0.4,
    Press.TOPIC: 0.2,
    Press.THROW: 0.7,
    Press.ENTER_THROW: 0.7,
    Press.DESCRIBE: 0.6,
    Press.ASK_TAKE_BACK: 0.3,
    Press.SLAY: 4,
    Press.LOCK_IN: 2,
    Press.JOIN: 2,
    Press.ASSIST: 2,
    Press.NAME_SKILL: 4,
    Press.STRIKE: 3,
    Press.ALLOW: 3,
    Press.CLOSE_WINDOW: 3,
    Press.SEND_ROUND: 3,
    Press.UNSEAT: 0.5,
    Press.BUILD_RENAME: 0.3,
    Press.BUILD_BACK: 0.5,
    Press.BUILD_TYPE: 2,
    Press.BUILD_SAVE: 6,
    Press.TOURNEY_JOIN: 4,
    Press.TOURNEY_BEGIN: 6,
    Press.TOURNEY_PLAY: 8,
    Press.TOURNEY_DROP: 0.3,
    Press.TOURNEY_ASK_END: 0.2,
}
_PERSONAL_FORMS = (
    Press.TEMPLATE_NAME,
    Press.BUILD_NAME,
    Press.BUILD_WEAKNESS,
    Press.SAY,
    Press.ACT_SPEAK,
    Press.EDITED_SPEECH,
    Press.DESCRIPTION,
)
_MOSTLY_FOR_NAVIGATORS = (
    Press.RULE_ON,
    Press.ASK_DEFENCE,
    Press.NAME_NO_SKILL,
    Press.VOID,
    Press.REPEAT_ROUND,
    Press.CLOSE_CHALLENGE,
    Press.CLOSE_WINDOW,
    Press.SKILL_STANDS,
)


def viewers(game, drawn, control):
    """List who can press it, in a random order that favours those whom it is likely for."""
    if drawn.viewer:
        return [] if drawn.viewer in game.away else [drawn.viewer]
    text, tags = drawn.message.raw, game.words.personal
    likely = [person for person in game.people if any(tag in text for tag in tags[person.id])]
    if control.name in _MOSTLY_FOR_NAVIGATORS:
        likely = game.navigators
    return sorted(
        game.people, key=lambda person: game.rng.random() * (1 if person in likely else 6)
    )


def any_control(game, drawn):
    """Choose one of a message's controls, favouring a kind that this game has yet to press."""
    weights = [
        _WEIGHTS.get(c.name, 3 if c.options else 1) * (1 if game.record.used[c.name] else 2)
        for c in drawn.controls
    ]
    return game.rng.choices(drawn.controls, weights)[0]


def any_values(rng, control):
    if not control.options:
        return None
    if control.name == Press.BUILD_CHOOSE:
        least, most = control.component["min_values"], control.component["max_values"]
        count = most if rng.random() < 0.7 else rng.randint(least, most)
        return [option["value"] for option in rng.sample(control.options, count)]
    most = min(control.component.get("max_values", 1), rng.choice([1, 2, 3, 25]))
    least = control.component.get("min_values", 1) if rng.random() < 0.1 else 1
    return [option["value"] for option in rng.sample(control.options, rng.randint(least, most))]


def any_picks(game, opened):
    """Choose in each menu of the form that the step `opened` showed, or keep what is filled in."""
    picks, rng = {}, game.rng
    for menu in Opened(opened.result).menus.values():
        values = [option["value"] for option in menu["options"]]
        filled = [option["value"] for option in menu["options"] if option.get("default")]
        if game.twin and menu["custom_id"] in ("how", "secret"):
            values = [value for value in values if value not in ("secret", "1")]
        count = rng.randint(menu["min_values"], min(menu["max_values"], 3, len(values)))
        picks[menu["custom_id"]] = (
            filled if filled and rng.random() < 0.5 else rng.sample(values, count)
        )
    return picks


def any_text(game, opened):
    """Write something for the form that the step `opened` showed."""
    if not Opened(opened.result).has_text:
        return None
    form, person, words = opened.result.modal, opened.person, game.words
    name, field = re.split("[:#]", form["custom_id"])[0], form["components"][-1]["component"]
    if name in (Press.ACT_DECLARE, Press.ACT_CHECK, Press.ACT_ORDER) and game.rng.random() < 0.7:
        return ""
    if name == Press.ACT_DECLARE:
        # A Navigator's words for an NPC belong to the server.
        own = game.column(
            "SELECT owner_id FROM characters WHERE id = ?", re.split("[:#]", form["custom_id"])[1]
        )
        return words.new(100, person.id if own == [person.id] else None)
    if name == Press.BUILD_SKILLS:
        return "\n".join(words.new(limits.SKILL // 2) for _ in range(game.rng.randint(1, 2)))
    if name not in (Press.SHEET, Press.FIXED_SHEET, Press.FIXED_READING):
        # A form's own limit counts each wide letter twice.
        size = field["max_length"] // (2 if words.style is Style.WIDE else 1)
        return words.new(size, person.id if name in _PERSONAL_FORMS else None)
    filled = field.get("value")
    if filled and game.rng.random() < 0.4:
        return filled.replace("GOD", "GOOD")
    if form["title"].startswith("NPC"):
        return words.npc_sheet()
    if filled and person in game.navigators:
        # It may be somebody else's sheet, which stays when the Navigator is erased.
        return words.sheet(None)
    theirs = game.column("SELECT name FROM characters WHERE owner_id = ? ORDER BY id", person.id)
    namesake = game.rng.choice(theirs) if theirs and game.rng.random() < 0.3 else None
    return words.sheet(person.id, namesake)
