"""The buttons of a turn."""

from bot.features.turns.actions import moves
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.text import bold, names

handles = Routes()


@handles(Press.JOIN_SCENE)
async def join(reply: Reply, scene_id: int) -> None:
    character, may_act = await reply.write(moves.join, scene_id)
    when = "this turn" if may_act else "the next turn, since you have acted in this one"
    await reply.update(f"{bold(character.name)} is in the scene, and can act in {when}.")


@handles(Press.PASS)
async def pass_turn(reply: Reply, scene_id: int, number: int) -> None:
    await reply.keep_card_editable()
    passed = await reply.write(moves.pass_turn, scene_id, number)
    await reply.update(f"Passed in turn {number}: {names(c.name for c in passed)}.")


@handles(Press.NEXT_TURN)
async def next_turn(reply: Reply, scene_id: int, number: int) -> None:
    await reply.keep_card_editable()
    await reply.update(f"Turn {await reply.write(moves.move_on, scene_id, number)} begins.")
