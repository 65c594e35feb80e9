"""The controls that load and save a game, and those of its panel and its cast card."""

from dataclasses import replace
from importlib import resources

import discord

from bot.core.context import Context, Refusal
from bot.display.message import ACT, Message
from bot.display.presses import Press
from bot.features.challenges.handlers import show_obstacle
from bot.features.characters.actions import dossiers
from bot.features.club.actions.ownership import Question
from bot.features.club.screens import question
from bot.features.games.actions import cast, ending, loading, opening, running, saving
from bot.features.games.actions.cast import Briefed
from bot.features.games.actions.ending import Finish
from bot.features.games.actions.loading import Preview, Upload
from bot.features.games.actions.running import PostQuestion, SceneView
from bot.features.games.screens import cast as cast_screen
from bot.features.games.screens import files, panel
from bot.features.games.screens import loading as previews
from bot.gamefile.game import FILE_BYTES, TOO_LARGE
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()
# The titles of the scenarios that ship with the bot, by the names of their files.
SCENARIOS = {"thirteenth-stroke": "The Thirteenth Stroke"}


@handles(Press.SCENARIO)
async def preview(
    reply: Reply, file: discord.Attachment | None = None, scenario: str | None = None
) -> None:
    await reply.read(Context.require_navigator)
    if file and scenario:
        raise Refusal("Give a file or a scenario, not both.")
    if file and file.size > FILE_BYTES:
        raise Refusal(TOO_LARGE)
    shipped = resources.files("data") / "scenarios" / f"{scenario or next(iter(SCENARIOS))}.md"
    data = await reply.wait(file.read()) if file else shipped.read_bytes()
    read = await reply.open_upload(files.read, data)
    if isinstance(read, list):
        await reply.update(files.mistakes(read))
        return
    players = await reply.members(one.player_id for one in read.game.characters if one.player_id)
    seen = await reply.write(loading.preview, Upload(read, players))
    await reply.update(files.mistakes(seen) if isinstance(seen, list) else previews.preview(seen))


@handles(Press.GAME_PREVIEW)
async def turn_page(reply: Reply, draft_id: int, as_players: bool, page: int) -> None:
    seen = await reply.read(loading.preview_again, draft_id)
    draw = previews.as_players_see if as_players else previews.preview
    await reply.update(draw(seen, page))


@handles(Press.LOAD_GAME)
async def load(reply: Reply, draft_id: int, version: int, shows_unmarked: bool = False) -> None:
    result = await reply.write(loading.load, draft_id, version, shows_unmarked)
    if isinstance(result, Preview):
        await reply.update(previews.preview(result))
    else:
        seen = await reply.read(running.current)
        await reply.update(panel.current(seen, previews.loaded(result)))


async def save(reply: Reply) -> None:
    game = await reply.read_long_to_post(saving.gather)
    message = await reply.in_process(files.saved, game)
    await reply.write(dossiers.note_export_of_everyone)
    await reply.private(message)


@handles(Press.PAST_SCENES)
async def past_scenes(reply: Reply) -> None:
    await reply.private(files.past(await reply.read_long(running.past_scenes)))


async def run(reply: Reply) -> None:
    """Show the Navigator's panel, with a starter file to edit if no game is loaded."""
    seen = await reply.read(running.current)
    message = panel.current(seen)
    if not isinstance(seen, SceneView) and seen[0].script is None:
        starter = {"starter.md": (resources.files("data") / "starter.md").read_bytes()}
        content = f"{message.content} To write your own, edit this one."
        message = replace(message, content=content, files=starter)
    await reply.private(message)


@handles(Press.GAME)
async def overview(reply: Reply, of_scene: bool = False, page: int = 0) -> None:
    if of_scene:
        await reply.update(panel.current(await reply.read(running.current)))
    else:
        await reply.update(panel.overview(*await reply.read(running.briefing, page)))


@handles(Press.GAME_SCENE)
async def show_scene(reply: Reply, version: int, place: int | None = None, page: int = 0) -> None:
    place = int(reply.choice) if place is None else place
    await reply.update(panel.scene(await reply.read(running.scene_view, version, place, page)))


@handles(Press.READ_THING)
async def read_thing(reply: Reply, version: int, place: int) -> None:
    index = int(reply.choice)
    seen, text = await reply.read(running.read_thing, version, place, index)
    await reply.update(panel.reading(seen, text, place, index))


@handles(Press.READ_PART)
async def read_part(reply: Reply, character_id: int | None = None, page: int = 0) -> None:
    character_id = character_id or int(reply.choice)
    await reply.update(panel.about(await reply.read(running.read_part, character_id, page)))


@handles(Press.OPEN_SCENE)
async def open_scene(
    reply: Reply, version: int, place: int, agreed: int = 0, after_id: int = 0, there: bool = False
) -> None:
    terms = version, place, agreed, after_id, there, reply.chosen_ids
    if asked := await reply.post_apart(opening.open_scene, *terms):
        await reply.update(panel.ask_open(asked))
    else:
        await show_scene(reply, version, place)


@handles(Press.POST_THING)
async def post_thing(
    reply: Reply, version: int, place: int, index: int, agreed: str | None = None, page: int = 0
) -> None:
    result = await reply.post_apart(running.post_thing, version, place, index, agreed)
    if isinstance(result, PostQuestion):
        await reply.update(panel.ask_post(result))
        return
    seen = await reply.read(running.scene_view, version, place, page)
    await reply.update(panel.scene(seen))
    if result and seen.desk.scenes[place].things[index].secret:
        await show_obstacle(reply, result)


@handles(Press.POST_CAST)
async def post_card(reply: Reply, for_club: bool) -> None:
    news = f"The card is in <#{await reply.post_apart(cast.post_card, for_club)}>."
    await reply.update(
        news if for_club else panel.overview(*await reply.read(running.briefing), news)
    )


@handles(Press.ASK_FINISH)
async def ask_finish(reply: Reply) -> None:
    await reply.update(panel.ask_finish(await reply.read(ending.propose)))


@handles(Press.FINISH_GAME)
async def finish(reply: Reply, how: Finish, version: int) -> None:
    if changed := await reply.write(ending.finish, how, version):
        await reply.update(panel.ask_finish(changed))
    else:
        news = "It is ready for the next group." if how is Finish.RESET else "It is cleared away."
        await reply.update(panel.overview(*await reply.read(running.briefing), news))


@handles(Press.FREE_PARTS)
async def free_parts(reply: Reply, page: int = 0) -> None:
    card = await reply.read(cast.free_parts)
    if card.members:
        await reply.update(cast_screen.to_take(card, page))
    else:
        await reply.update(Message("None is free now.", [[ACT]]))


@handles(Press.TAKE)
async def take(reply: Reply, character_id: int | None = None) -> None:
    result = await reply.write(cast.take, character_id or int(reply.choice))
    if isinstance(result, Briefed):
        await reply.private(cast_screen.briefed(result))
    elif isinstance(result, Question):
        await reply.private(question(result))
    else:
        is_theirs = result.owner_id == reply.actor.user_id
        await reply.private(
            Message(cast_screen.claimed(result, is_theirs=is_theirs), [[ACT] * is_theirs])
        )


@handles(Press.OWN_PART)
async def own_part(reply: Reply, character_id: int | None = None, page: int = 0) -> None:
    for part in await reply.read(cast.own_parts, character_id, page):
        await (reply.update if character_id else reply.private)(cast_screen.briefed(part))
