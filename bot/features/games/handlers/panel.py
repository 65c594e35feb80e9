"""The controls of the Navigator's panel, and of the cast card."""

from bot.features.challenges.handlers import show_obstacle
from bot.features.club.actions.belongings import Question
from bot.features.club.screens.transfers import question
from bot.features.games.actions import cast, ending, running
from bot.features.games.actions.cast import Briefed
from bot.features.games.actions.ending import Finish
from bot.features.games.screens import cast as cast_screen
from bot.features.games.screens import panel as screen
from bot.ui.incoming import threads
from bot.ui.presses import Press
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


async def run(reply: Reply) -> None:
    await reply.private(screen.current(await reply.read(running.desk)))


@handles(Press.GAME)
async def overview(reply: Reply, of_scene: bool = False) -> None:
    seen = await reply.read(running.desk)
    await reply.update(screen.current(seen) if of_scene else screen.overview(seen))


@handles(Press.GAME_SCENE)
async def show_scene(reply: Reply, version: int) -> None:
    await reply.update(screen.scene(await reply.read(running.desk, version), int(reply.choice)))


@handles(Press.READ_THING)
async def read_thing(reply: Reply, version: int, place: int) -> None:
    seen = await reply.read(running.desk, version)
    await reply.private(screen.reading(seen.scenes[place], int(reply.choice)))


@handles(Press.READ_PART)
async def read_part(reply: Reply) -> None:
    parts = (await reply.read(running.desk)).parts
    told = (screen.about(part, one) for part, one in parts if one.id == reply.chosen_id)
    await reply.private(next(told, None) or "They are no longer in the game.")


@handles(Press.OPEN_SCENE)
async def open_scene(reply: Reply, version: int, place: int, agreed: int = 0) -> None:
    result = await reply.post_apart(
        running.open_scene, version, place, agreed, threads(reply.interaction)
    )
    if isinstance(result, list):
        await reply.update(screen.ask_open(version, place, result))
    else:
        await reply.update(screen.scene(result, place))


@handles(Press.POST_THING)
async def post_thing(
    reply: Reply, version: int, place: int, index: int, again: bool = False
) -> None:
    seen, answer = await reply.post_apart(running.post_thing, version, place, index, again)
    await reply.update(screen.scene(seen, place))
    if answer and seen.scenes[place].things[index].secret:
        await show_obstacle(reply, answer)


@handles(Press.POST_CAST)
async def post_card(reply: Reply, for_club: bool) -> None:
    news = f"The card is in <#{await reply.post_apart(cast.post_card, for_club)}>."
    await reply.update(news if for_club else screen.overview(await reply.read(running.desk), news))


@handles(Press.ASK_FINISH)
async def ask_finish(reply: Reply) -> None:
    await reply.update(screen.ask_finish(await reply.read(ending.propose)))


@handles(Press.FINISH_GAME)
async def finish(reply: Reply, how: Finish, version: int) -> None:
    if changed := await reply.write(ending.finish, how, version):
        await reply.update(screen.ask_finish(changed))
    else:
        news = "It is ready for the next group." if how is Finish.RESET else "It is cleared away."
        await reply.update(screen.overview(await reply.read(running.desk), news))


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
async def own_part(reply: Reply) -> None:
    for part in await reply.read(cast.own_parts):
        await reply.private(cast_screen.briefed(part))
