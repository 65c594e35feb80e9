"""Checking typed text, and finding the characters that a typed name, list or band means."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from bot import limits
from bot.core import seats
from bot.core.audience import audience_of, only_public, only_visible
from bot.core.context import Context, Refusal, Way
from bot.names import closest, fold, readable, words
from bot.store.characters import Character

LISTED_MATCHES = 8
MENTION = re.compile(r"<@!?([0-9]{1,19})>")
PROSE_LENGTH, PROSE_LINES = 1200, 40
# Says that the band is meant where an NPC has the band's very name.
WHOLE_BAND = "all "
EVERYONE = "everyone"
MOST_NAMES = 50


def typed_text(text: str, what: str, limit: int) -> str:
    """Tidy a typed line, and refuse one that is blank or over `limit`, calling it `what`."""
    text = readable(text)
    if len(text) > limit:
        raise Refusal(f"That {what} has {len(text):,} characters; the limit is {limit:,}.")
    if not fold(text):
        raise Refusal(f"The {what} is blank. Type one and try again.")
    return text


def typed_prose(text: str, what: str, limit: int = PROSE_LENGTH) -> str:
    """Tidy a piece of story, keeping its paragraphs, and refuse it if blank or over `limit`.

    `limit` counts characters. Lines beyond `PROSE_LINES` are joined to the last.
    """
    tidied = re.sub(r"\n{3,}", "\n\n", "\n".join(map(readable, text.splitlines()))).strip()
    typed_text(tidied, what, limit)
    *first, rest = tidied.split("\n", PROSE_LINES - 1)
    return "\n".join([*first, readable(rest)])


def _with_name(name: str, characters: Sequence[Character]) -> list[Character]:
    """Pick the characters with exactly that name or, failing that, with the same folded name.

    A stored key may be older than today's folding, so the names are folded afresh too.
    """
    key = fold(name[: limits.LINE])
    return (
        [c for c in characters if c.name == name]
        or [c for c in characters if c.name_key == key]
        or [c for c in characters if key and fold(c.name) == key]
    )


def _fitting(typed: str, characters: Sequence[Character]) -> list[Character]:
    if exact := _with_name(typed, characters):
        return exact
    wanted = words(typed_text(typed, "name", limits.NAME).removeprefix("@"))
    fitting = [c for c in characters if wanted and wanted <= words(c.name)]
    bare = re.sub(r"(?i)^the ", "", typed)
    return fitting if fitting or bare == typed else _fitting(bare, characters)


def in_view(ctx: Context) -> list[Character]:
    """List the characters in play that the actor may know of."""
    return only_visible(ctx, ctx.store.characters.in_play(ctx.guild_id))


def playing(ctx: Context, user_id: int) -> Character | None:
    """Find the character that a person plays here, or the first if there are several."""
    return next(iter(seats.played_here(ctx, user_id)), None)


def holders(ctx: Context, name: str) -> list[Character]:
    """List the visible characters with that name, retired or not.

    There are several only where names from an earlier release now fold to the same key.
    """
    characters, key = ctx.store.characters, fold(name[: limits.LINE])
    keyed = characters.named(ctx.guild_id, key)
    if keyed and not audience_of(ctx, keyed).includes(ctx):
        keyed = None
    if keyed and keyed.name == name:
        return [keyed]
    known = [*only_visible(ctx, characters.all_named(ctx.guild_id, key)), *_own_retired(ctx)]
    return _with_name(name, [keyed, *known] if keyed and keyed not in known else known)


def _own_retired(ctx: Context) -> list[Character]:
    return [c for c in ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id) if c.retired]


def _listed(matches: Sequence[Character]) -> str:
    names = ", ".join(match.name for match in matches[:LISTED_MATCHES])
    return f"{names} and more" if len(matches) > LISTED_MATCHES else names


def among(
    typed: str, characters: Sequence[Character], way: Way, nobody: str = "Nobody"
) -> Character:
    """Pick the character with the typed name, or the only one whose name has the typed words.

    Otherwise refuse. With no match, the refusal begins with `nobody` and ends with near names or
    `hint`.
    """
    matches = _fitting(typed, characters)
    if len(matches) == 1:
        return matches[0]
    typed = typed_text(typed, "name", limits.NAME)
    if matches:
        raise Refusal(f"“{typed}” fits {_listed(matches)}. Give the full name.")
    if near := closest(typed, (character.name for character in characters)):
        raise Refusal(f"{nobody} is called “{typed}”. Did you mean {' or '.join(near)}?")
    raise Refusal(f"{nobody} is called “{typed}”.", way)


def anyone(ctx: Context, typed: str) -> Character:
    """Find a visible character in play by its name, or its player's mention or name, or refuse."""
    character = anyone_or_own(ctx, typed)
    if character.retired:
        raise Refusal(f"{character.name} is retired. {way_back(character)}")
    return character


def anyone_or_own(ctx: Context, typed: str) -> Character:
    """Find a character as `anyone` does, but accept a retired character of the actor's too."""
    named = holders(ctx, typed)
    mention = MENTION.fullmatch(typed.strip())
    if mention and all(character.name != typed.strip() for character in named):
        return _played_by(ctx, int(mention[1]))
    if not named:
        in_play = in_view(ctx)
        named = _fitting(typed, in_play) or _fitting(typed, _own_retired(ctx))
        if not named and (played := _by_player_name(ctx, typed)):
            return played
        named = named or in_play
    character = among(typed, named, Way.CHARACTERS)
    if character.retired and not ctx.controls(character):
        raise Refusal(_retired(character))
    return character


def player_key(name: str) -> str:
    return fold(name).removeprefix("@")


def _by_player_name(ctx: Context, typed: str) -> Character | None:
    """Find the character of the player whose display name is the typed one, or has its words.

    None if no player fits. Refuse if several do, or if the player has no active character.
    """
    typed, names = readable(typed), ctx.store.characters.player_names(ctx.guild_id)
    key = player_key(typed)
    players = [user_id for user_id, name in names.items() if key and player_key(name) == key]
    wanted = words(typed.removeprefix("@"))
    players = players or [i for i, name in names.items() if wanted and wanted <= words(name)]
    played = [character for user_id in players if (character := playing(ctx, user_id))]
    if len(played) > 1:
        raise Refusal(f"“{typed}” fits the players of {_listed(played)}. Give a character's name.")
    if played:
        return played[0]
    return _played_by(ctx, players[0]) if players else None


def _played_by(ctx: Context, user_id: int) -> Character:
    characters = ctx.store.characters
    if user_id == ctx.actor.user_id:
        return own(ctx, None)
    if user_id < 2**63 and (active := playing(ctx, user_id)):
        return active
    if user_id < 2**63 and characters.owned(ctx.guild_id, user_id):
        raise Refusal("That person has no active character. They can choose one with /dossier use.")
    raise Refusal("That person has no character yet. They can make one with /dossier build.")


def own(ctx: Context, typed: str | None) -> Character:
    """Find the actor's character by name, retired or not, or with no name the one they play here.

    Refuse if none fits, or several.
    """
    characters, user_id = ctx.store.characters, ctx.actor.user_id
    if typed is None:
        played = seats.played_here(ctx, user_id)
        if len(played) > 1:
            raise Refusal(
                f"You have {_listed(played)} in this scene. "
                "Name one with the character option, or choose one with /dossier use."
            )
        if played:
            return played[0]
        mine, run = characters.owned(ctx.guild_id, user_id), ctx.store.runs.current(ctx.guild_id)
        if not mine and run and run.channel_id and any_unclaimed(ctx):
            raise Refusal(
                "You have no character here yet. Take one that is free, and try again.",
                Way.FREE_PARTS,
            )
        raise Refusal(_none_active(ctx, mine), Way.ACT)
    mine = characters.owned(ctx.guild_id, user_id)
    if not _with_name(typed, mine) and (others := holders(ctx, typed)):
        raise Refusal(f"{others[0].name} is not your character.", Way.OWN_CHARACTERS)
    return among(typed, mine, Way.OWN_CHARACTERS, "None of your characters")


def managed(ctx: Context, typed: str | None) -> Character:
    """Find the actor's own character or, for a Navigator, any player's, retired or not.

    With no name, it is the one that the actor plays here. An NPC is refused.
    """
    if typed is None or not ctx.navigates:
        return own(ctx, typed)
    players = ctx.store.characters.players(ctx.guild_id)
    if _fitting(typed, players):
        return among(typed, players, Way.CHARACTERS)
    character = anyone(ctx, typed)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC, so use /npc edit or /npc remove.")
    return character


def any_unclaimed(ctx: Context) -> bool:
    """Say whether the server has a character that a player could claim."""
    guild_id = ctx.actor.guild_id
    players = ctx.store.characters.players(guild_id) if guild_id else []
    return any(one.claimable for one in players)


def _none_active(ctx: Context, mine: Sequence[Character]) -> str:
    if not mine:
        # A Navigator's Act is for running the game.
        return "You have no character here yet." + " /dossier new makes one." * ctx.navigates
    best = max(mine, key=lambda c: (not c.dead, not c.retired, c.id))
    if best.dead:
        advice = f"{best.name} is dead."
    elif best.retired:
        advice = f"{best.name} is retired: {way_back(best)}"
    else:
        advice = f"/dossier use character:{best.name} chooses {best.name}."
    return f"None of your characters is active. {advice}"


def own_anywhere(ctx: Context, typed: str | None) -> Character:
    """Find the actor's own character as `own` does or, from a DM, on any server.

    In a DM the newest with that name is taken or, with no name, the newest active one.
    """
    if ctx.actor.guild_id:
        return own(ctx, typed)
    mine = ctx.store.characters.owned(None, ctx.actor.user_id)
    if not mine:
        raise Refusal("You have no dossier yet. /dossier build, in a server, makes one.")
    if typed is None:
        return max(mine, key=lambda character: (character.active, character.id))
    newest = {character.name_key: character for character in mine}
    return among(typed, list(newest.values()), Way.OWN_CHARACTERS, "None of your characters")


def acting(ctx: Context, typed: str | None) -> Character:
    """Find the actor's own character or, for a Navigator, a named one that has no player."""
    if typed is None or not ctx.navigates:
        return own(ctx, typed)
    character = anyone(ctx, typed)
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is another player's. Choose an NPC or your own character.")
    return character


def declaring(ctx: Context, typed: str | None) -> Character:
    """Find who declares a contest: the actor's own character or, for a Navigator, anyone."""
    return anyone(ctx, typed) if typed and ctx.navigates else own(ctx, typed)


def npc(ctx: Context, typed: str) -> Character:
    """Find an NPC by its typed name, for a Navigator."""
    ctx.require_navigator()
    return among(typed, npcs(ctx), Way.NPCS, "No NPC")


def npcs(ctx: Context) -> list[Character]:
    """List the server's NPCs in play, hidden ones included."""
    return ctx.store.characters.npcs(ctx.guild_id)


def npcs_named(ctx: Context, typed: str) -> list[Character]:
    """Find the NPCs in a Navigator's typed list of names and bands, such as “Thug, Boss”.

    A name wins over a band, and may hold commas. Anyone but a Navigator is refused.
    """
    ctx.require_navigator()
    mentioned = [one for one in ctx.store.characters.mentioned(ctx.guild_id, typed) if one.npc]
    return _named_among(typed, mentioned, lambda name: [npc(ctx, name)])


def characters_named(ctx: Context, typed: str, *, standing: bool = False) -> list[Character]:
    """Find the characters in a Navigator's typed list of names, bands, mentions or “everyone”.

    “Everyone” means players' characters and, with `standing`, only the conscious and approved.
    """
    ctx.require_navigator()

    def otherwise(name: str) -> list[Character]:
        if fold(name).removeprefix("@") != EVERYONE:
            return [anyone(ctx, name)]
        if found := everyone(ctx):
            return [one for one in found if one.standing or not standing]
        where = "this scene" if ctx.scene else "this server"
        raise Refusal(f"No player has a character in {where} yet. Give names instead.")

    return _named_among(typed, ctx.store.characters.mentioned(ctx.guild_id, typed), otherwise)


def everyone(ctx: Context) -> list[Character]:
    """List the players' characters in the scene or, outside any, the server's active ones.

    From the Navigators' channel, the scene is the one that is running, if only one is.
    """
    if scene := seats.scene_meant(ctx):
        return [one for one in seats.seated(ctx, scene) if not one.npc]
    in_play = ctx.store.characters.in_play(ctx.guild_id)
    return [one for one in in_play if one.active and one.player_id]


def _named_among(
    typed: str, characters: list[Character], otherwise: Callable[[str], list[Character]]
) -> list[Character]:
    known = _known(characters)
    parts = [part for part in typed.split(",") if fold(part)] or [typed]
    if len(parts) > MOST_NAMES:
        raise Refusal(f"A list holds at most {MOST_NAMES} names. A band's name covers all of it.")
    found: dict[int, Character] = {}
    while parts:
        lengths = range(min(len(parts), limits.NAME), 0, -1)
        length = next((n for n in lengths if _key(",".join(parts[:n])) in known), 1)
        name, parts = ",".join(parts[:length]), parts[length:]
        # An old name can fold to the same key as a mention.
        mention = MENTION.fullmatch(name.strip())
        meant = (None if mention else known.get(_key(name))) or otherwise(name)
        found |= {one.id: one for one in meant}
    return list(found.values())


def _key(name: str) -> str:
    return fold(name[: limits.LINE]).strip(",")


def _known(characters: list[Character]) -> dict[str, list[Character]]:
    """Map the key of each name and each band to the characters that it means."""
    bands: dict[str, list[Character]] = {}
    for npc in characters:
        if band := npc.in_band:
            bands.setdefault(_key(band), []).append(npc)
    whole = {fold(WHOLE_BAND) + band: members for band, members in bands.items()}
    # Old names can share a key, and are then looked up one by one.
    uses = Counter(_key(character.name) for character in characters)
    return whole | bands | {key: [c] for c in characters if uses[key := _key(c.name)] == 1}


def band_names(npcs: list[Character]) -> list[str]:
    """List the name of each band among the NPCs, with “all ” in front if an NPC has that name."""
    taken = {fold(npc.name) for npc in npcs}
    stems = dict.fromkeys(npc.name.rpartition(" ")[0] for npc in npcs if npc.in_band)
    return [WHOLE_BAND + stem if fold(stem) in taken else stem for stem in stems]


def target_named(ctx: Context, typed: str, attacker: Character) -> Character:
    """Find an attack's target as `anyone` does, or by a band's name its first standing member.

    Hidden members and the attacker are skipped, and those seated in this scene come first.
    """
    if holders(ctx, typed) or MENTION.fullmatch(typed.strip()):
        return anyone(ctx, typed)
    key = _key(re.sub(r"(?i)^(?:the|an?) ", "", typed))
    public = only_public(ctx, ctx.store.characters.in_play(ctx.guild_id))
    band = [c for c in public if c.in_band and _key(c.in_band) == key and c is not attacker]
    standing = sorted((c for c in band if c.standing), key=lambda c: c.id not in ctx.cast)
    return standing[0] if standing else anyone(ctx, typed)


def next_standing(ctx: Context, character: Character, opponent: Character) -> Character:
    """Give the character or, for an NPC who is down, the next standing member of its band.

    Hidden members and the opponent are skipped. With none left, the character is given.
    """
    if character.standing or not character.in_band:
        return character
    public = only_public(ctx, ctx.store.characters.in_play(character.guild_id))
    band = [c for c in public if c.in_band == character.band and c.standing and c is not opponent]
    return next((c for c in band if c.id > character.id), band[0] if band else character)


def require_standing(character: Character, otherwise: str = "A Navigator can heal them.") -> None:
    """Refuse unless the character is conscious, in play and approved.

    `otherwise` is the advice that ends the refusal for an unconscious character.
    """
    name = character.name
    if character.retired and character.owner_id:
        raise Refusal(_retired(character), Way.ACT)
    if character.retired:
        raise Refusal(f"{name} is no longer in play. Choose another character.")
    if character.sheet_id is None and character.returned_because:
        edit = f"/dossier edit character:{name}"
        raise Refusal(f"{name} was returned, and cannot play until approved. {edit} resubmits.")
    if character.sheet_id is None:
        raise Refusal(f"{name} cannot play until a Navigator approves them in /navigator review.")
    if character.dead:
        revive = "Only a Navigator can change that, with /navigator revive."
        raise Refusal(f"{name} is dead. {revive}", Way.ACT)
    if not character.condition.conscious:
        raise Refusal(f"{name} is unconscious. {otherwise}", Way.ACT)


def way_back(retired: Character) -> str:
    return f"/dossier use character:{retired.name} brings them back."


def _retired(character: Character) -> str:
    name = character.name
    return f"{name} is retired, until their player runs /dossier use character:{name}."
