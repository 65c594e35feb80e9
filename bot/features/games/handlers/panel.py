"""The controls of the Navigator's panel, and of the cast card."""

from dataclasses import replace
from importlib.resources import files as package

from bot.display.message import Frame
from bot.display.presses import Press
from bot.features.challenges.handlers import show_obstacle
from bot.features.club.actions.belongings import Question
from bot.features.club.screens.transfers import question
from bot.features.games.actions import cast, ending, opening, running
from bot.features.games.actions.cast import Briefed
from bot.features.games.actions.ending import Finish
from bot.features.games.actions.running import PostQuestion, SceneView
from bot.features.games.screens import cast as cast_screen
from bot.features.games.screens import panel as screen
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def run(reply: Reply) -> None:
    """Show the panel or, with no game loaded, a file from which to start one."""
    seen = await reply.read(running.current)
    message = screen.current(seen)
    if not isinstance(seen, SceneView) and seen[0].script is None:
        starter = {"starter.md": (package("data") / "starter.md").read_bytes()}
        content = f"{message.content} To write your own, edit this one."
        message = replace(message, content=content, files=starter)
    await reply.private(message)


@handles(Press.GAME)
async def overview(reply: Reply, of_scene: bool = False, page: int = 0) -> None:
    if of_scene:
        await reply.update(screen.current(await reply.read(running.current)))
    else:
        await reply.update(screen.overview(*await reply.read(running.briefing, page)))


@handles(Press.GAME_SCENE)
async def show_scene(reply: Reply, version: int, place: int | None = None, page: int = 0) -> None:
    place = int(reply.choice) if place is None else place
    await reply.update(screen.scene(await reply.read(running.scene_view, version, place, page)))


@handles(Press.READ_THING)
async def read_thing(reply: Reply, version: int, place: int) -> None:
    index = int(reply.choice)
    seen, text = await reply.read(running.read_thing, version, place, index)
    await reply.update(screen.reading(seen, text, place, index))


@handles(Press.READ_PART)
async def read_part(reply: Reply, character_id: int | None = None, page: int = 0) -> None:
    character_id = character_id or int(reply.choice)
    await reply.update(screen.about(*await reply.read(running.read_part, character_id, page)))


@handles(Press.OPEN_SCENE)
async def open_scene(
    reply: Reply, version: int, place: int, agreed: int = 0, after_id: int = 0, there: bool = False
) -> None:
    terms = version, place, agreed, after_id, there, reply.chosen_ids
    if asked := await reply.post_apart(opening.open_scene, *terms):
        await reply.update(screen.ask_open(asked))
    else:
        await show_scene(reply, version, place)


@handles(Press.POST_THING)
async def post_thing(reply: Reply, version: int, place: int, index: int, agreed: str = "") -> None:
    result = await reply.post_apart(running.post_thing, version, place, index, agreed)
    if isinstance(result, PostQuestion):
        await reply.update(screen.ask_post(result))
        return
    seen = await reply.read(running.scene_view, version, place)
    await reply.update(screen.scene(seen))
    if result and seen.desk.scenes[place].things[index].secret:
        await show_obstacle(reply, result)


@handles(Press.POST_CAST)
async def post_card(reply: Reply, for_club: bool) -> None:
    news = f"The card is in <#{await reply.post_apart(cast.post_card, for_club)}>."
    await reply.update(
        news if for_club else screen.overview(*await reply.read(running.briefing), news)
    )


@handles(Press.ASK_FINISH)
async def ask_finish(reply: Reply) -> None:
    await reply.update(screen.ask_finish(await reply.read(ending.propose)))


@handles(Press.FINISH_GAME)
async def finish(reply: Reply, how: Finish, version: int) -> None:
    if changed := await reply.write(ending.finish, how, version):
        await reply.update(screen.ask_finish(changed))
    else:
        news = "It is ready for the next group." if how is Finish.RESET else "It is cleared away."
        await reply.update(screen.overview(*await reply.read(running.briefing), news))


@handles(Press.FREE_PARTS)
async def free_parts(reply: Reply) -> None:
    card = await reply.read(cast.free_parts)
    if card.members:
        await reply.update(cast_screen.card(card, Frame(card.mark)))
    else:
        await reply.update(
            "None is free now. `/dossier new` has characters that are ready to play."
        )


@handles(Press.TAKE)
async def take(reply: Reply, character_id: int | None = None) -> None:
    result = await reply.write(cast.take, character_id or int(reply.choice))
    if isinstance(result, Briefed):
        await reply.private(cast_screen.briefed(result))
    elif isinstance(result, Question):
        await reply.private(question(result))
    else:
        await reply.private(
            cast_screen.claimed(result, is_theirs=result.owner_id == reply.actor.user_id)
        )


@handles(Press.OWN_PART)
async def own_part(reply: Reply, character_id: int | None = None, page: int = 0) -> None:
    for part in await reply.read(cast.own_parts, character_id, page):
        await (reply.update if character_id else reply.private)(cast_screen.briefed(part))
