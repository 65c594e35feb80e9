"""Turning submitted text into characters. All of its sheets are saved, or none is."""

from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import TypeAdapter

from bot.game.characters.dossiers import Dossier, activate, dossier
from bot.game.characters.templates import templates
from bot.game.core import drafts, lookup
from bot.game.core.conditions import set_maximum
from bot.game.core.context import Context, Refusal
from bot.game.core.outbox import involve, redraw_boards
from bot.game.core.skills import repertoire
from bot.rules.sheet import Rank, Sheet
from bot.sheets import limits
from bot.sheets.names import fold
from bot.sheets.reader import Found, Problem, read_sheets
from bot.sheets.writer import write_sheet
from bot.store.characters import Character, SheetVersion, Superior

MOST_PER_PLAYER = 50
MOST_NPCS = 500


class Purpose(StrEnum):
    NEW = "new"
    IMPORT = "import"
    NPC = "npc"


@dataclass(frozen=True)
class Submission:
    text: str
    purpose: Purpose
    # Set for an edit.
    character_id: int | None = None


@dataclass(frozen=True)
class Rejected:
    problems: list[Problem]
    # None for a file that is too long to correct in a form.
    draft_id: int | None


@dataclass(frozen=True)
class NameTaken:
    name: str


_SUBMISSION = TypeAdapter(Submission)


def reopen(ctx: Context, draft_id: int) -> Submission:
    return drafts.peek(ctx, draft_id, _SUBMISSION)


def from_template(ctx: Context, key: str, name: str | None = None) -> list[Dossier] | NameTaken:
    sheet = templates()[key]
    name = lookup.typed_text(name, "name", limits.NAME) if name else sheet.name
    if ctx.store.characters.named(ctx.guild_id, fold(name)):
        return NameTaken(name)
    saved = submit(ctx, Submission(write_sheet(replace(sheet, name=name)), Purpose.NEW))
    if isinstance(saved, Rejected):
        raise Refusal(saved.problems[0].message)
    return saved


def submit(ctx: Context, submission: Submission) -> list[Dossier] | Rejected:
    edited = _edited(ctx, submission)
    npc = edited.npc if edited else submission.purpose is Purpose.NPC
    if npc:
        ctx.require_navigator()
    reading = read_sheets(submission.text, npc=npc)
    existing = [edited or _reimported(ctx, submission, found) for found in reading.found]
    problems = [*reading.problems, *_clashes(ctx, reading.found, existing)]
    if edited and len(reading.found) > 1:
        problems.append(Problem(reading.found[1].line, "An edit holds one sheet. Remove this one."))
    arriving = sum(character is None or character.retired for character in existing)
    if full := over_limit(ctx, arriving, npc=npc):
        problems.append(Problem(1, full))
    if problems:
        fits = len(submission.text) <= limits.FORM
        draft_id = drafts.keep(ctx, submission, _SUBMISSION) if fits else None
        return Rejected(sorted(problems), draft_id)
    saved = [
        _save(ctx, character or create(ctx, found.sheet.name, npc=npc), found)
        for character, found in zip(existing, reading.found, strict=True)
    ]
    if not npc:
        newcomer = len(saved) == 1 and arriving and saved[0].sheet_id
        if newcomer or not ctx.store.characters.active(ctx.guild_id, ctx.actor.user_id):
            activate(ctx, saved[0])
    return [dossier(ctx, character) for character in saved]


def _edited(ctx: Context, submission: Submission) -> Character | None:
    if submission.character_id is None:
        return None
    character = ctx.find(ctx.store.characters, submission.character_id)
    if not ctx.controls(character) or character.name_key is None:
        raise Refusal(f"{character.name} is not yours to edit. /dossier new makes your own.")
    return character


def _reimported(ctx: Context, submission: Submission, found: Found) -> Character | None:
    """The character of that name that this sheet replaces. A new sheet replaces nobody in play."""
    character = ctx.store.characters.named(ctx.guild_id, fold(found.sheet.name))
    if not (character and ctx.controls(character)):
        return None
    if submission.purpose is Purpose.NEW:
        return character if character.retired else None
    return character if character.npc == (submission.purpose is Purpose.NPC) else None


def _clashes(ctx: Context, sheets: list[Found], existing: list[Character | None]) -> list[Problem]:
    return [
        Problem(found.line, f"The name {holder.name} is taken on this server. Choose another name.")
        for found, character in zip(sheets, existing, strict=True)
        if (holder := ctx.store.characters.named(ctx.guild_id, fold(found.sheet.name)))
        and holder is not character
    ]


def over_limit(ctx: Context, arriving: int, *, npc: bool) -> str | None:
    if npc and arriving and len(lookup.npcs(ctx)) + arriving > MOST_NPCS:
        return f"A server holds at most {MOST_NPCS} NPCs. Make room with /npc remove."
    mine = ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id)
    if not npc and sum(not character.retired for character in mine) + arriving > MOST_PER_PLAYER:
        return f"A player has at most {MOST_PER_PLAYER} characters. Make room with /dossier retire."
    return None


def create(ctx: Context, name: str, *, npc: bool) -> Character:
    owner_id = None if npc else ctx.actor.user_id
    character = ctx.store.characters.add(
        Character(guild_id=ctx.guild_id, owner_id=owner_id, npc=npc, name=name, name_key=fold(name))
    )
    if npc:
        involve(ctx, ctx.here, character.id)
    return character


def _save(ctx: Context, character: Character, found: Found) -> Character:
    character.retired, character.returned_because = False, None
    if character.npc:
        character.standing_defence = found.defence
        set_maximum(ctx, character, found.wound_points or character.max_points)
    sheets = ctx.store.sheets
    if character.sheet_id and sheets[character.sheet_id].body == found.sheet:
        character.proposed_sheet_id = None
    else:
        propose(ctx, character, found.sheet)
        if character.npc or not ctx.guild.needs_approval:
            adopt(ctx, character)
        elif character.sheet_id is None:
            character.name, character.name_key = found.sheet.name, fold(found.sheet.name)
    ctx.store.characters.save(character)
    return character


def propose(ctx: Context, character: Character, sheet: Sheet) -> None:
    version = ctx.store.sheets.add(SheetVersion(character_id=character.id, body=sheet))
    character.proposed_sheet_id = version.id


def adopt(ctx: Context, character: Character) -> None:
    """Put the proposed sheet into play. Wounds and open contests stay as they are."""
    store = ctx.store
    new = store.sheets[character.proposed_sheet_id].body
    old = store.sheets[character.sheet_id].body if character.sheet_id else None
    holder = store.characters.named(character.guild_id, fold(new.name))
    if holder and holder is not character:
        raise Refusal(f"The name {holder.name} has been taken since. Return the dossier.")
    character.sheet_id, character.proposed_sheet_id = character.proposed_sheet_id, None
    character.name, character.name_key = new.name, fold(new.name)
    character.superior = None if character.npc else _superior(character.superior, old, new)
    defence = character.standing_defence
    if defence and not repertoire(ctx, character).resolve(defence):
        character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    redraw_boards(ctx, character)


def _superior(state: Superior | None, old: Sheet | None, new: Sheet) -> Superior | None:
    """An approval covers one skill and one weakness, and an edit never lifts a relegation."""
    skill = new.first(Rank.SUPERIOR)
    if skill is None:
        return None
    unchanged = old and (old.first(Rank.SUPERIOR), old.weakness) == (skill, new.weakness)
    return state if unchanged or state is Superior.RELEGATED else Superior.PENDING


def use(ctx: Context, typed: str) -> Character:
    """Make a character the active one, bringing it back if it was retired."""
    character = lookup.own(ctx, typed)
    if full := over_limit(ctx, character.retired, npc=False):
        raise Refusal(full)
    activate(ctx, character)
    return character
