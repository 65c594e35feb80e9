"""From typed text to the character that its sender meant."""

import re
from collections.abc import Sequence

from bot.game.core.context import Context, Refusal
from bot.sheets import limits
from bot.sheets.names import closest, fold, tidy, words
from bot.store.characters import Character

NO_CHARACTER = (
    "You have no character here yet. /dossier new makes one; pick a template to play now."
)
LISTED_MATCHES = 8


def typed_text(text: str, what: str, limit: int) -> str:
    text = tidy(text)
    if len(text) > limit:
        raise Refusal(f"That {what} has {len(text):,} characters; the limit is {limit}.")
    if not fold(text):
        raise Refusal(f"The {what} is blank. Type one and try again.")
    return text


def among(typed: str, characters: Sequence[Character], hint: str) -> Character:
    """The one with that name, or the only one whose name has those words."""
    typed = typed_text(typed, "name", limits.NAME)
    wanted = words(typed.removeprefix("@"))
    matches = [c for c in characters if c.name_key == fold(typed)] or [
        c for c in characters if wanted and wanted <= words(c.name)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        names = ", ".join(match.name for match in matches[:LISTED_MATCHES])
        more = " and more" if len(matches) > LISTED_MATCHES else ""
        raise Refusal(f"“{typed}” fits {names}{more}. Give the full name.")
    if near := closest(typed, (character.name for character in characters)):
        raise Refusal(f"Nobody is called “{typed}”. Did you mean {' or '.join(near)}?")
    raise Refusal(f"Nobody is called “{typed}”. {hint}")


def anyone(ctx: Context, typed: str) -> Character:
    """A character in play on this server, by name or by a mention of its player."""
    characters = ctx.store.characters
    if mention := re.fullmatch(r"<@!?([0-9]{1,19})>", typed.strip()):
        user_id = int(mention[1])
        if user_id < 2**63 and (active := characters.active(ctx.guild_id, user_id)):
            return active
        raise Refusal("That person has no character yet. They can make one with /dossier new.")
    exact = characters.named(ctx.guild_id, fold(typed[: limits.LINE]))
    if exact and exact.retired:
        raise Refusal(f"{exact.name} is retired. Their player can return them with /dossier use.")
    hint = "/dossier list everyone:true shows who is here."
    return exact or among(typed, characters.in_play(ctx.guild_id), hint)


def own(ctx: Context, typed: str | None) -> Character:
    """One of the actor's own characters, retired or not; unnamed, the active one."""
    characters, user_id = ctx.store.characters, ctx.actor.user_id
    if typed is None:
        if active := characters.active(ctx.guild_id, user_id):
            return active
        raise Refusal(NO_CHARACTER)
    exact = characters.named(ctx.guild_id, fold(typed[: limits.LINE]))
    if exact and exact.owner_id != user_id:
        raise Refusal(f"{exact.name} is not your character. /dossier list shows yours.")
    return among(typed, characters.owned(ctx.guild_id, user_id), "/dossier list shows yours.")


def own_anywhere(ctx: Context, typed: str | None) -> Character:
    """As `own`, but in a DM it looks in every server, the newest character first."""
    if ctx.actor.guild_id:
        return own(ctx, typed)
    mine = ctx.store.characters.owned(None, ctx.actor.user_id)
    if not mine:
        raise Refusal("You have no dossier yet. /dossier new, in a server, makes one.")
    if typed is None:
        return max(mine, key=lambda character: (character.active, character.id))
    newest = {character.name_key: character for character in mine}
    return among(typed, list(newest.values()), "Pick one from the list.")


def acting(ctx: Context, typed: str | None) -> Character:
    """Who the actor plays: a character of their own or, for a Navigator, an NPC."""
    if typed is None or not ctx.navigates:
        return own(ctx, typed)
    character = anyone(ctx, typed)
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is another player's. Choose an NPC or your own character.")
    return character


def npc(ctx: Context, typed: str) -> Character:
    ctx.require_navigator()
    return among(typed, npcs(ctx), "/npc list shows the NPCs.")


def npcs(ctx: Context) -> list[Character]:
    return [c for c in ctx.store.characters.in_play(ctx.guild_id) if c.npc]


def require_standing(character: Character, otherwise: str = "A Navigator can heal them.") -> None:
    name = character.name
    if character.retired:
        raise Refusal(f"{name} is no longer in play. Choose another character.")
    if character.sheet_id is None:
        raise Refusal(f"{name} cannot play until a Navigator approves them in /navigator review.")
    if character.dead:
        raise Refusal(f"{name} is dead. Only a Navigator can change that, with /navigator revive.")
    if not character.condition.conscious:
        raise Refusal(f"{name} is unconscious. {otherwise}")
