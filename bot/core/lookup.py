"""From typed text to the character that its sender meant."""

import re
from collections.abc import Sequence

from bot import limits
from bot.core import seats
from bot.core.audience import audience_of, only_visible
from bot.core.context import Context, PartsAreFree, Refusal
from bot.names import closest, fold, readable, words
from bot.store.characters import Character

NO_CHARACTER = (
    "You have no character here yet. /dossier build makes one step by step, "
    "and /dossier new has templates to play now."
)
LISTED_MATCHES = 8
MENTION = re.compile(r"<@!?([0-9]{1,19})>")
PROSE_LENGTH, PROSE_LINES = 1200, 40


def typed_text(text: str, what: str, limit: int) -> str:
    text = readable(text)
    if len(text) > limit:
        raise Refusal(f"That {what} has {len(text):,} characters; the limit is {limit:,}.")
    if not fold(text):
        raise Refusal(f"The {what} is blank. Type one and try again.")
    return text


def typed_prose(text: str, what: str, limit: int = PROSE_LENGTH) -> str:
    """Tidy a piece of story, keeping its paragraphs. Lines beyond the limit join the last."""
    tidied = re.sub(r"\n{3,}", "\n\n", "\n".join(map(readable, text.splitlines()))).strip()
    typed_text(tidied, what, limit)
    *first, rest = tidied.split("\n", PROSE_LINES - 1)
    return "\n".join([*first, readable(rest)])


def _called(name: str, characters: Sequence[Character]) -> list[Character]:
    """Pick those with exactly that name.

    A stored key may be older than today's folding, so the names are compared too.
    """
    key = fold(name[: limits.LINE])
    return (
        [c for c in characters if c.name == name]
        or [c for c in characters if c.name_key == key]
        or [c for c in characters if key and fold(c.name) == key]
    )


def _fitting(typed: str, characters: Sequence[Character]) -> list[Character]:
    if called := _called(typed, characters):
        return called
    wanted = words(typed_text(typed, "name", limits.NAME).removeprefix("@"))
    fitting = [c for c in characters if wanted and wanted <= words(c.name)]
    bare = re.sub(r"(?i)^the ", "", typed)
    return fitting if fitting or bare == typed else _fitting(bare, characters)


def in_view(ctx: Context) -> list[Character]:
    """List the characters in play that the actor may know of."""
    return only_visible(ctx, ctx.store.characters.in_play(ctx.guild_id))


def playing(ctx: Context, user_id: int) -> Character | None:
    """Find the person's character here, taking the first where that is in doubt."""
    return next(iter(seats.played_here(ctx, user_id)), None)


def holders(ctx: Context, name: str) -> list[Character]:
    """List whoever has that name on this server, retired or not. Only old names can be shared."""
    characters, key = ctx.store.characters, fold(name[: limits.LINE])
    keyed = characters.named(ctx.guild_id, key)
    if keyed and not audience_of(ctx, keyed).includes(ctx):
        keyed = None
    if keyed and keyed.name == name:
        return [keyed]
    known = [*only_visible(ctx, characters.called(ctx.guild_id, key)), *_own_retired(ctx)]
    return _called(name, [keyed, *known] if keyed and keyed not in known else known)


def _own_retired(ctx: Context) -> list[Character]:
    return [c for c in ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id) if c.retired]


def _listed(matches: Sequence[Character]) -> str:
    names = ", ".join(match.name for match in matches[:LISTED_MATCHES])
    return f"{names} and more" if len(matches) > LISTED_MATCHES else names


def among(
    typed: str, characters: Sequence[Character], hint: str, nobody: str = "Nobody"
) -> Character:
    """Pick the one with that name, or the only one whose name has those words."""
    matches = _fitting(typed, characters)
    if len(matches) == 1:
        return matches[0]
    typed = typed_text(typed, "name", limits.NAME)
    if matches:
        raise Refusal(f"“{typed}” fits {_listed(matches)}. Give the full name.")
    if near := closest(typed, (character.name for character in characters)):
        raise Refusal(f"{nobody} is called “{typed}”. Did you mean {' or '.join(near)}?")
    raise Refusal(f"{nobody} is called “{typed}”. {hint}")


def anyone(ctx: Context, typed: str) -> Character:
    """Find a character in play by its name, or its player's mention or display name."""
    character = anyone_or_own(ctx, typed)
    if character.retired:
        raise Refusal(f"{character.name} is retired. {way_back(character)}")
    return character


def anyone_or_own(ctx: Context, typed: str) -> Character:
    """Find what `anyone` does, or one of the actor's own that is retired."""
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
    character = among(typed, named, "/dossier list everyone:true shows who is here.")
    if character.retired and not ctx.controls(character):
        raise Refusal(_retired(character))
    return character


def player_key(name: str) -> str:
    return fold(name).removeprefix("@")


def _by_player_name(ctx: Context, typed: str) -> Character | None:
    """Find the character of the one player who has that display name, or its words."""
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


def way_back(retired: Character) -> str:
    return f"/dossier use character:{retired.name} brings them back."


def _retired(character: Character) -> str:
    name = character.name
    return f"{name} is retired, until their player runs /dossier use character:{name}."


def own(ctx: Context, typed: str | None) -> Character:
    """Find one of the actor's own characters, retired or not.

    Unnamed, the one that they play here.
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
            raise PartsAreFree
        raise Refusal(_none_active(ctx, mine))
    mine = characters.owned(ctx.guild_id, user_id)
    if not _called(typed, mine) and (others := holders(ctx, typed)):
        raise Refusal(f"{others[0].name} is not your character. /dossier list shows yours.")
    return among(typed, mine, "/dossier list shows yours.", "None of your characters")


def managed(ctx: Context, typed: str | None) -> Character:
    """Find one of the actor's own characters or, for a Navigator, any player's.

    Retired ones too.
    """
    if typed is None or not ctx.navigates:
        return own(ctx, typed)
    players = ctx.store.characters.players(ctx.guild_id)
    if _fitting(typed, players):
        return among(typed, players, "/dossier list everyone:true shows who is here.")
    character = anyone(ctx, typed)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC, so use /npc edit or /npc remove.")
    return character


def any_unclaimed(ctx: Context) -> bool:
    guild_id = ctx.actor.guild_id
    return (
        any(one.claimable for one in ctx.store.characters.players(guild_id)) if guild_id else False
    )


def _none_active(ctx: Context, mine: Sequence[Character]) -> str:
    if not mine:
        claim = " If your club has entered yours, use /dossier claim." * any_unclaimed(ctx)
        return NO_CHARACTER + claim
    best = max(mine, key=lambda c: (not c.dead, not c.retired, c.id))
    if best.dead:
        advice = f"{best.name} is dead."
    elif best.retired:
        advice = f"{best.name} is retired: {way_back(best)}"
    else:
        advice = f"/dossier use character:{best.name} chooses {best.name}."
    return f"None of your characters is active. {advice} /dossier build makes another."


def own_anywhere(ctx: Context, typed: str | None) -> Character:
    """Find what `own` does, but in a DM look in every server, the newest first."""
    if ctx.actor.guild_id:
        return own(ctx, typed)
    mine = ctx.store.characters.owned(None, ctx.actor.user_id)
    if not mine:
        raise Refusal("You have no dossier yet. /dossier build, in a server, makes one.")
    if typed is None:
        return max(mine, key=lambda character: (character.active, character.id))
    newest = {character.name_key: character for character in mine}
    return among(typed, list(newest.values()), "Pick one from the list.", "None of your characters")


def acting(ctx: Context, typed: str | None) -> Character:
    """Find who the actor plays: a character of their own or, for a Navigator, an NPC."""
    if typed is None or not ctx.navigates:
        return own(ctx, typed)
    character = anyone(ctx, typed)
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is another player's. Choose an NPC or your own character.")
    return character


def declaring(ctx: Context, typed: str | None) -> Character:
    """Find who declares: as `acting` does, but a Navigator may name any player's character."""
    return anyone(ctx, typed) if typed and ctx.navigates else own(ctx, typed)


def npc(ctx: Context, typed: str) -> Character:
    ctx.require_navigator()
    return among(typed, npcs(ctx), "/npc list shows the NPCs.", "No NPC")


def npcs(ctx: Context) -> list[Character]:
    return ctx.store.characters.npcs(ctx.guild_id)


def require_standing(character: Character, otherwise: str = "A Navigator can heal them.") -> None:
    name = character.name
    if character.retired and character.owner_id:
        raise Refusal(_retired(character))
    if character.retired:
        raise Refusal(f"{name} is no longer in play. Choose another character.")
    if character.sheet_id is None and character.returned_because:
        edit = f"/dossier edit character:{name}"
        raise Refusal(f"{name} was returned, and cannot play until approved. {edit} resubmits.")
    if character.sheet_id is None:
        raise Refusal(f"{name} cannot play until a Navigator approves them in /navigator review.")
    if character.dead:
        revive = "Only a Navigator can change that, with /navigator revive."
        another = " Their player can switch with /dossier use, or start again with /dossier new."
        raise Refusal(f"{name} is dead. {revive}{'' if character.npc else another}")
    if not character.condition.conscious:
        raise Refusal(f"{name} is unconscious. {otherwise}")
