"""Gathering the server as it stands, for a game file."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.core import lookup
from bot.core.context import Actor, Context
from bot.features.games.actions.people import as_person
from bot.features.games.actions.table import in_play
from bot.features.games.tables import Games, PastScenes
from bot.features.story.actions import visibility
from bot.features.story.actions.recap import Recap, of_scene
from bot.gamefile.game import UNTITLED, Game, Group, PastScene, Person, PreparedScene
from bot.sheets.names import fold


def gather(ctx: Context, readable: visibility.Readable, tell: Callable[[Recap], str]) -> Game:
    """Gather everyone, what is prepared, and the recap of each scene that the actor may see."""
    ctx.require_navigator()
    store, game = ctx.store, ctx.store[Games].get(ctx.guild_id)
    parts = in_play(ctx, ctx.guild_id)
    people = {one.id: _as_part(as_person(ctx, one), part.as_loaded) for part, one in parts}
    others = (*store.characters.players(ctx.guild_id), *lookup.npcs(ctx))
    people |= {one.id: as_person(ctx, one) for one in others if one.id not in people}
    # The cast keeps its order. Ids differ from server to server, so the rest go by name.
    ordered = sorted(
        people.values(), key=lambda it: "" if it.group is Group.CAST else fold(it.name)
    )
    names = {part.as_loaded.name: one.name for part, one in parts}
    # As somebody who played no part in it would read it.
    anyone = replace(ctx, actor=Actor(0, guild_id=ctx.guild_id))
    past = [
        PastScene(one.title, one.began, one.recap) for one in store[PastScenes].of(ctx.guild_id)
    ]
    past += (
        PastScene(scene.name, scene.started_at, tell(of_scene(anyone, scene)))
        for scene in reversed(visibility.visible(ctx, readable))
    )
    return Game(
        game.title if game else UNTITLED,
        game.briefing if game else "",
        tuple(ordered),
        tuple(_renamed(scene, names) for scene in (game.scenes if game else ())),
        tuple(sorted(past, key=lambda scene: scene.began)),
    )


def _as_part(now: Person, loaded: Person) -> Person:
    return replace(
        now,
        group=loaded.group,
        introduction=loaded.introduction,
        brief=loaded.brief,
        was_hidden=loaded.hidden and not now.hidden,
    )


def _renamed(scene: PreparedScene, names: dict[str, str]) -> PreparedScene:
    """Refer to everyone by their present name, and to nobody who has gone."""

    def now(were: Iterable[str]) -> tuple[str, ...]:
        return tuple(names[name] for name in were if name in names)

    # A whisper for nobody must not turn into a handout for everyone.
    things = (one for one in scene.things if now(one.to) or not one.to)
    return replace(
        scene,
        npcs=now(scene.npcs),
        reveals=now(scene.reveals),
        things=tuple(replace(one, to=now(one.to), reveals=now(one.reveals)) for one in things),
    )
