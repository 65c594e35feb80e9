"""Gathering a server's script, and the present state of its characters, for a game file."""

from base64 import b64encode
from dataclasses import dataclass, replace

from bot.core import lookup
from bot.core.context import Context
from bot.features.games.actions import people
from bot.features.games.actions.running import posted
from bot.features.games.actions.table import in_play
from bot.features.games.tables import Parts, PastScenes, Scripts
from bot.gamefile.game import UNTITLED, Game, Used
from bot.names import fold


@dataclass(frozen=True)
class Save:
    game: Game
    # JPEGs in Base64, by their digests.
    pictures: dict[str, str]
    # Left out of the file: each character's private notes, by label, and the imported recaps.
    notes: dict[str, list[str]]
    past_scenes: int


def gather(ctx: Context) -> Save:
    """Gather the server's script, characters, NPCs and pictures for a Navigator to save.

    Notes that may be about a player, and imported recaps, are left out.
    """
    ctx.require_navigator()
    store, guild_id = ctx.store, ctx.guild_id
    script, parts = store[Scripts].get(guild_id), store[Parts].of(guild_id)
    made_of = {character.id: part.person for part, character in in_play(ctx, guild_id)}
    everyone = (*store.characters.players(guild_id), *lookup.npcs(ctx))
    characters, notes = [], {}
    # Ids differ from server to server, so characters are sorted by name.
    for character in sorted(everyone, key=lambda one: fold(one.name)):
        person, part = people.as_person(ctx, character), made_of.get(character.id)
        notes[person.name] = list(people.personal_notes(person, part))
        person = replace(people.travelling(person, part), part=part.name if part else None)
        # A part's own portrait is in the script.
        is_scripts = part and person.portrait == part.portrait
        characters.append(replace(person, portrait="") if is_scripts else person)
    game = Game(UNTITLED, characters=tuple(characters))
    if script:
        game = replace(
            game,
            title=script.title,
            briefing=script.briefing,
            pace=script.pace,
            parts=tuple(part.person for part in parts),
            scenes=script.scenes,
            used=tuple(Used(one.scene, one.thing) for one in posted(ctx)),
        )
    jpegs = store.pictures.jpegs(guild_id, game.pictures)
    return Save(
        game,
        {digest: b64encode(jpeg).decode() for digest, jpeg in jpegs.items()},
        {name: labels for name, labels in notes.items() if labels},
        store[PastScenes].count(guild_id),
    )
