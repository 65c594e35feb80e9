"""The Act panel's controls. Each form ends in the handler or the action of its command."""

from dataclasses import replace

from bot.core import pending
from bot.core.context import Context
from bot.display.message import ACT, Message
from bot.display.presses import Press
from bot.features.act import actions, screens
from bot.features.act.actions import Deed
from bot.features.care import actions as care
from bot.features.challenges.actions.challenges import Terms
from bot.features.challenges.handlers import set_challenge, set_check
from bot.features.characters.actions import dossiers
from bot.features.characters.screens.dossiers import show
from bot.features.contests.handlers import declare
from bot.features.killing import actions as killing
from bot.features.npcs.actions import rounds
from bot.features.npcs.handlers import show_sending
from bot.features.rulings.actions.direct import Order
from bot.features.rulings.handlers import carry_out
from bot.features.scenes.actions import scenes
from bot.features.story.handlers import say
from bot.features.turns.actions.flow import Need
from bot.rules.levels import Level
from bot.rules.wounds import Weapon
from bot.store.ledger import Kind
from bot.ui import incoming
from bot.ui.reply import Reply
from bot.ui.router import Routes
from bot.ui.voice import is_muted

handles = Routes()


@handles(Press.ACT)
async def act(reply: Reply, passage_id: int | None = None) -> None:
    character_id, muted = reply.chosen_id, is_muted(reply.interaction)

    def draw(ctx: Context) -> Message:
        seen = actions.offer(ctx, passage_id, character_id)
        here = seen.scene and seen.scene.id
        # The panel itself answers this scene's turn. Another's Pass would look like its own.
        listed = pending.pending(ctx, 2)
        tasks = [
            (f, t) for f, t in listed if not (isinstance(t.need, Need) and t.subject_id == here)
        ]
        urgent = ((f, t) for f, t in tasks if not (t.optional or isinstance(t.need, Need)))
        first = next(urgent, None)
        line = pending.line_of(ctx, *first) if first else None
        return screens.panel(seen, line, more_waits=len(tasks) > bool(first), muted=muted)

    await reply.notice_return()
    await reply.update(await reply.read(draw))


@handles(Press.ACT_SHEET)
async def show_sheet(reply: Reply, character_id: int) -> None:
    seen = await reply.read(lambda ctx: dossiers.show(ctx, actions.name_of(ctx, character_id)))
    await reply.update(replace(show(seen), rows=[[ACT]]))


@handles(Press.ACT_FORM)
async def open_form(
    reply: Reply, deed: Deed, character_id: int | None = None, likely_id: int | None = None
) -> None:
    seen = await reply.read(actions.choices, deed, character_id, likely_id)
    await reply.form(screens.form(seen, muted=is_muted(reply.interaction)))


@handles(Press.ACT_ROUND)
async def plan_round(reply: Reply, weapon: Weapon, npc_id: int | None = None) -> None:
    name = await reply.read(actions.name_of, npc_id) if npc_id else None
    await show_sending(reply, await reply.write(rounds.attack, weapon, name, None, None, None))


@handles(Press.ACT_DECLARE)
async def declared(
    reply: Reply, character_id: int, target: str, skill: str, how: str, weapon: Weapon | None = None
) -> None:
    name, words = await reply.read(actions.name_of, character_id), reply.typed.strip() or None
    await declare(
        reply, target, skill, weapon, name, words, how == screens.GROUP, how == screens.SECRET
    )


@handles(Press.ACT_SPEAK)
async def spoken(
    reply: Reply,
    character_id: int | None = None,
    speaker: str | None = None,
    targets: str | None = None,
) -> None:
    name = await reply.read(actions.name_of, character_id) if character_id else speaker
    await say(reply, reply.typed, name, targets)


@handles(Press.ACT_TREAT)
async def treated(reply: Reply, character_id: int, target: str) -> None:
    await reply.announce(care.ask, target, None, await reply.read(actions.name_of, character_id))


@handles(Press.ACT_FINISH)
async def finished(reply: Reply, character_id: int, target: str) -> None:
    name = await reply.read(actions.name_of, character_id)
    await reply.announce(killing.state_intent, target, name)


@handles(Press.ACT_CHECK)
async def checked(reply: Reply, skill: str, level: Level, targets: str, secret: bool) -> None:
    await set_check(reply, skill, level, targets, secret, reply.typed.strip() or None)


@handles(Press.ACT_CHALLENGE)
async def challenged(reply: Reply, level: Level, one_try: bool) -> None:
    await set_challenge(reply, Terms(reply.typed, None, one_try), level, None, None)


@handles(Press.ACT_ORDER)
async def ordered(reply: Reply, kind: Kind, targets: str, amount: int, once: bool = False) -> None:
    await carry_out(reply, Order(kind, targets, amount or None, reply.typed.strip() or None, once))


@handles(Press.ACT_SCENE)
async def started(reply: Reply, turns: bool, targets: str | None = None) -> None:
    threads = incoming.threads(reply.interaction)
    await reply.announce(scenes.start, reply.typed, None, turns, targets, threads)
