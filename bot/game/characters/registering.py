"""Turning submitted text into characters. All of its sheets are saved, or none is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from pydantic import TypeAdapter

from bot.game.characters import naming
from bot.game.characters.dossiers import Dossier, activate, dossier, fingerprint
from bot.game.characters.templates import templates
from bot.game.core import drafts, lookup
from bot.game.core.conditions import set_maximum
from bot.game.core.context import Context, Refusal
from bot.game.core.ledger import announce, note
from bot.game.core.outbox import involve, redraw_character
from bot.game.core.skills import Repertoire, repertoire
from bot.rules.sheet import Rank, Sheet
from bot.rules.wounds import WOUND_POINTS
from bot.sheets import limits
from bot.sheets.names import fold, name_problem, readable
from bot.sheets.reader import Found, Problem, read_sheets
from bot.sheets.writer import write_sheet
from bot.store.characters import Character, SheetVersion, Superior
from bot.store.ledger import Kind

MOST_PER_PLAYER = 50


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
    # By character, the fingerprint of each sheet that this text may replace. None allows any.
    seen: dict[int, int] | None = None


@dataclass(frozen=True)
class Saved:
    dossiers: list[Dossier]
    # Those whose sheet an import replaced, having matched them by name.
    replaced: list[Character]
    activated: Character | None
    # Those whose standing defence is not on the new sheet.
    losing_orders: list[Character]


@dataclass(frozen=True)
class Rejected:
    problems: list[Problem]
    # None for a file that is too long to correct in a form.
    draft_id: int | None


@dataclass(frozen=True)
class Namesake:
    """A new sheet has the name of one of its player's retired characters."""

    retired: Character
    draft_id: int


@dataclass(frozen=True)
class Outdated:
    """The text would replace sheets that its writer has not seen. Its draft may replace them."""

    submission: Submission
    characters: list[Character]
    draft_id: int


@dataclass(frozen=True)
class NameTaken:
    explanation: str


Answer = Saved | Rejected | Namesake | Outdated
_SUBMISSION = TypeAdapter(Submission)


def _draft(ctx: Context, draft_id: int) -> Submission:
    draft = drafts.peek(ctx, draft_id, _SUBMISSION)
    return replace(draft, seen={}) if draft.seen is None else draft


def reopen(ctx: Context, draft_id: int) -> Submission | Outdated:
    draft = _draft(ctx, draft_id)
    edited = _edited(ctx, draft)
    found = read_sheets(draft.text, npc=draft.purpose is Purpose.NPC).found
    existing = [edited] if edited else [_reimported(ctx, draft, sheet) for sheet in found]
    return _outdated(ctx, draft, existing) or draft


def resubmit(ctx: Context, draft_id: int, text: str) -> Answer:
    return submit(ctx, replace(_draft(ctx, draft_id), text=text))


def from_template(ctx: Context, key: str, name: str | None = None) -> Saved | NameTaken:
    sheet = templates()[key]
    name = lookup.typed_text(name, "name", limits.NAME) if name else sheet.name
    if holder := naming.rival(ctx, name):
        return NameTaken(naming.taken(ctx, holder))
    reading = read_sheets(write_sheet(replace(sheet, name=name)))
    if reading.problems:
        raise Refusal(reading.problems[0].message)
    if full := over_limit(ctx, 1, npc=False):
        raise Refusal(full)
    return _save_all(ctx, reading.found, [None], npc=False)


def submit(ctx: Context, submission: Submission) -> Answer:
    edited = _edited(ctx, submission)
    npc = edited.npc if edited else submission.purpose is Purpose.NPC
    if npc:
        ctx.require_navigator()
    reading = read_sheets(submission.text, npc=npc)
    if edited and reading.found and reading.found[0].sheet.name == readable(edited.name):
        first = reading.found[0]
        reading.found[0] = replace(first, sheet=replace(first.sheet, name=edited.name))
        reading.problems = [p for p in reading.problems if p.message != name_problem(edited.name)]
    existing = [edited or _reimported(ctx, submission, found) for found in reading.found]
    targets = [edited] if edited else existing
    if outdated := _outdated(ctx, submission, targets):
        return outdated
    problems = list(reading.problems)
    if edited and len(reading.found) > 1:
        problems.append(Problem(reading.found[1].line, "An edit holds one sheet. Remove this one."))
    if full := over_limit(ctx, existing.count(None), npc=npc):
        problems.append(Problem(1, full))
    clashes = [
        (found.line, holder)
        for found, character in zip(reading.found, existing, strict=True)
        if (holder := naming.rival(ctx, found.sheet.name, character))
    ]
    if not (problems or clashes):
        saved = _save_all(ctx, reading.found, existing, npc=npc)
        return replace(saved, replaced=[]) if edited else saved
    draft_id = _keep(ctx, submission, targets) if len(submission.text) <= limits.FORM else None
    if draft_id and submission.purpose is Purpose.NEW and len(existing) == 1 and not problems:
        ((_, holder),) = clashes
        if holder.retired and not holder.dead and ctx.controls(holder):
            return Namesake(holder, draft_id)
    problems += (Problem(line, naming.taken(ctx, holder)) for line, holder in clashes)
    return Rejected(sorted(problems), draft_id)


def editable(ctx: Context, character_id: int) -> Dossier:
    character = ctx.find(ctx.store.characters, character_id)
    if character.name_key is None:
        raise Refusal("That character has been removed or deleted, so there is no sheet to edit.")
    if not ctx.controls(character):
        raise Refusal(f"{character.name} is not yours to edit. /dossier new makes your own.")
    return dossier(ctx, character)


def _edited(ctx: Context, submission: Submission) -> Character | None:
    character_id = submission.character_id
    return None if character_id is None else editable(ctx, character_id).character


def _reimported(ctx: Context, submission: Submission, found: Found) -> Character | None:
    """The character of that name that this sheet replaces. A new sheet replaces nobody."""
    if submission.purpose is Purpose.NEW:
        return None
    npc = submission.purpose is Purpose.NPC
    holders = lookup.holders(ctx, found.sheet.name)
    return next((c for c in holders if ctx.controls(c) and c.npc == npc), None)


def _fingerprints(ctx: Context, existing: Sequence[Character | None]) -> dict[int, int]:
    return {c.id: fingerprint(dossier(ctx, c).text) for c in existing if c}


def _keep(ctx: Context, submission: Submission, existing: Sequence[Character | None]) -> int:
    return drafts.keep(ctx, replace(submission, seen=_fingerprints(ctx, existing)), _SUBMISSION)


def _outdated(
    ctx: Context, submission: Submission, existing: Sequence[Character | None]
) -> Outdated | None:
    if submission.seen is None:
        return None
    now = _fingerprints(ctx, existing)
    changed = [c for c in existing if c and submission.seen.get(c.id) != now[c.id]]
    return Outdated(submission, changed, _keep(ctx, submission, existing)) if changed else None


def _save_all(
    ctx: Context, sheets: list[Found], existing: Sequence[Character | None], *, npc: bool
) -> Saved:
    pairs = list(zip(existing, sheets, strict=True))
    losing_orders = [c for c, found in pairs if c and not npc and _loses_orders(c, found.sheet)]
    queued = {c.id for c in existing if c and c.awaits_review}
    saved = [_save(ctx, c or create(ctx, found.sheet.name, npc=npc), found) for c, found in pairs]
    _call_for_review(ctx, [c for c in saved if c.id not in queued])
    newcomer = None if npc or all(existing) else saved[existing.index(None)]
    if newcomer and (
        (len(saved) == 1 and newcomer.standing)
        or not ctx.store.characters.active(ctx.guild_id, ctx.actor.user_id)
    ):
        activate(ctx, newcomer)
    activated = newcomer if newcomer and newcomer.active else None
    dossiers = [dossier(ctx, character) for character in saved]
    return Saved(dossiers, list(filter(None, existing)), activated, losing_orders)


def _call_for_review(ctx: Context, characters: Sequence[Character]) -> None:
    if ids := [character.id for character in characters if character.awaits_review]:
        announce(ctx, note(ctx, ctx.here, Kind.SUBMITTED, character_id=ids[0], amount=len(ids)))


def _loses_orders(character: Character, sheet: Sheet) -> bool:
    skills = Repertoire(sheet, sheet.stances(superior_approved=False))
    defence = character.standing_defence
    return defence is not None and skills.resolve(defence) is None


def over_limit(ctx: Context, arriving: int, *, npc: bool) -> str | None:
    if npc and arriving and len(lookup.npcs(ctx)) + arriving > limits.NPCS:
        return f"A server holds at most {limits.NPCS} NPCs. Make room with /npc remove."
    mine = ctx.store.characters.owned(ctx.guild_id, ctx.actor.user_id)
    if not npc and sum(not character.retired for character in mine) + arriving > MOST_PER_PLAYER:
        return f"A player has at most {MOST_PER_PLAYER} characters. Make room with /dossier retire."
    return None


def create(ctx: Context, name: str, *, npc: bool) -> Character:
    if problem := name_problem(name):
        raise Refusal(problem)
    owner_id = None if npc else ctx.actor.user_id
    character = ctx.store.characters.add(
        Character(guild_id=ctx.guild_id, owner_id=owner_id, npc=npc, name=name, name_key=fold(name))
    )
    if npc:
        involve(ctx, ctx.here, character.id)
    return character


def _save(ctx: Context, character: Character, found: Found) -> Character:
    character.returned_because = None
    if character.npc:
        character.standing_defence = found.defence
        maximum = WOUND_POINTS if found.wound_points is None else found.wound_points
        set_maximum(ctx, character, maximum)
    sheets = ctx.store.sheets
    if character.sheet_id and sheets[character.sheet_id].body == found.sheet:
        character.proposed_sheet_id = None
    else:
        propose(ctx, character, found.sheet)
        if character.npc or not ctx.guild.needs_approval:
            adopt(ctx, character)
        elif character.sheet_id is None:
            _rename(ctx, character, found.sheet.name)
    ctx.store.characters.save(character)
    return character


def _rename(ctx: Context, character: Character, name: str) -> None:
    # An unchanged name keeps its key: under today's folding an old one may be somebody else's.
    if name != character.name:
        note(ctx, ctx.here, Kind.RENAMED, character_id=character.id, note=character.name)
        character.name, character.name_key = name, fold(name)


def propose(ctx: Context, character: Character, sheet: Sheet) -> None:
    version = ctx.store.sheets.add(SheetVersion(character_id=character.id, body=sheet))
    character.proposed_sheet_id = version.id


def adopt(ctx: Context, character: Character) -> None:
    """Put the proposed sheet into play. Wounds and open contests stay as they are."""
    store = ctx.store
    new = store.sheets[character.proposed_sheet_id].body
    old = store.sheets[character.sheet_id].body if character.sheet_id else None
    if obstacle := naming.obstacle(ctx, character, new.name):
        raise Refusal(obstacle)
    character.sheet_id, character.proposed_sheet_id = character.proposed_sheet_id, None
    _rename(ctx, character, new.name)
    character.superior = None if character.npc else _superior(character.superior, old, new)
    defence = character.standing_defence
    if defence and not repertoire(ctx, character).resolve(defence):
        character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    redraw_character(ctx, character)


def _superior(state: Superior | None, old: Sheet | None, new: Sheet) -> Superior | None:
    """An approval covers one skill and one weakness, and an edit never lifts a relegation."""
    skill = new.first(Rank.SUPERIOR)
    if skill is None:
        return None
    unchanged = old and (old.first(Rank.SUPERIOR), old.weakness) == (skill, new.weakness)
    return state if unchanged or state is Superior.RELEGATED else Superior.PENDING


def use(ctx: Context, typed: str) -> Character:
    """Make a character the active one, bringing it back if it was retired."""
    return _use(ctx, lookup.own(ctx, typed))


def bring_back(ctx: Context, character_id: int) -> Character:
    return _use(ctx, editable(ctx, character_id).character)


def _use(ctx: Context, character: Character) -> Character:
    returning = character.retired
    if full := over_limit(ctx, returning, npc=False):
        raise Refusal(full)
    activate(ctx, character)
    if returning:
        redraw_character(ctx, character)
        _call_for_review(ctx, [character])
    return character
