"""Checking submitted text and saving its sheets. Every sheet is accepted, or none is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import filterfalse

from pydantic import TypeAdapter

from bot import limits
from bot.core import drafts, lookup
from bot.core.announcements import Announcement
from bot.core.audience import only_public
from bot.core.context import Context, Refusal
from bot.core.drafts import fingerprint
from bot.core.seats import seat
from bot.core.skills import Repertoire
from bot.features.characters.actions import dossiers, saving
from bot.features.characters.actions.choices import templates
from bot.features.characters.actions.dossiers import Dossier, Switch, dossier, still_played
from bot.names import fold, name_problem, readable
from bot.rules.creation import further_breaches
from bot.rules.sheet import Sheet
from bot.sheets.lines import read_line
from bot.sheets.reader import read_sheets
from bot.sheets.results import Found, Problem, Reading
from bot.sheets.statements import Note
from bot.sheets.vocabulary import is_about_character
from bot.sheets.writer import write_sheet
from bot.store.characters import Character
from bot.store.ledger import Kind

ONE_SHEET = "An edit holds one sheet. Remove this one."


class SavesAs(StrEnum):
    """What submitted sheets are to become, and whether they may replace existing sheets."""

    NEW = "new"
    IMPORT = "import"
    NPC = "npc"
    HIDDEN_NPC = "hidden_npc"
    CLUB = "club"

    @property
    def npc(self) -> bool:
        return self in (SavesAs.NPC, SavesAs.HIDDEN_NPC)

    @property
    def for_navigators(self) -> bool:
        return self.npc or self is SavesAs.CLUB


@dataclass(frozen=True)
class Submission:
    """The typed or uploaded text of one or more sheets, its purpose, and what it may replace."""

    text: str
    purpose: SavesAs
    # Set for an edit.
    character_id: int | None = None
    # By character, the fingerprint of each sheet that this text may replace. None allows any.
    seen: dict[int, int] | None = None

    def read(self) -> Reading:
        """Parse the text into sheets, without checking the creation rules or using the database."""
        return read_sheets(self.text, npc=self.purpose.npc, check=False)


@dataclass(frozen=True)
class Saved:
    """The dossiers that were saved, and the side effects to tell the actor about."""

    dossiers: list[Dossier]
    # Characters whose sheet an import replaced, matched by name.
    replaced: list[Character]
    activated: Switch | None
    # Characters whose standing defence is not on the new sheet.
    losing_orders: list[Character]
    own: bool
    # A Navigator's text has put another player's waiting sheet into play, or has dropped it.
    approved_waiting: bool = False
    dropped_waiting: bool = False
    # A Navigator has become the player of several new characters at once.
    may_be_a_club: bool = False
    # NPCs that were to be hidden, but whom the players know of already.
    in_plain_view: Sequence[Character] = ()


@dataclass(frozen=True)
class Rejected:
    """The problems that kept a submission from being saved, and the draft that holds its text."""

    problems: list[Problem]
    # None for a file that is too long to correct in a form.
    draft_id: int | None
    # Only the creation rules stand in the way, and the actor may go beyond them.
    can_overrule: bool = False


@dataclass(frozen=True)
class Namesake:
    """A new sheet held back as a draft, since its player has a retired character of that name."""

    retired: Character
    draft_id: int


@dataclass(frozen=True)
class Outdated:
    """A submission held back, since it would replace sheets that its writer has not seen."""

    submission: Submission
    characters: list[Character]
    draft_id: int


@dataclass(frozen=True)
class NameTaken:
    """Why a template was not saved: another character has the name."""

    explanation: str


Answer = Saved | Rejected | Namesake | Outdated
_SUBMISSION = TypeAdapter(Submission)


def submit(
    ctx: Context, submission: Submission, reading: Reading | None = None, *, overrule: bool = False
) -> Answer:
    """Save all the submitted sheets, or save none and say why.

    Unsaved text is kept as a draft if it fits a form. `reading` is the text already parsed, and
    `overrule` lets a Navigator break the creation rules.
    """
    reading, edited = reading or submission.read(), _edited(ctx, submission)
    reading = _with_present_name(reading, edited) if edited else reading
    npc = submission.purpose.npc
    if npc or overrule:
        ctx.require_navigator()
    existing = [edited or reimported(ctx, submission.purpose, found) for found in reading.found]
    targets = [edited] if edited else existing
    if outdated := _outdated(ctx, submission, targets):
        return outdated
    pairs = list(zip(reading.found, existing, strict=True))
    problems = [*reading.problems, *_general_problems(ctx, pairs, edited, npc=npc)]
    # A Navigator who edits someone else's sheet is granting whatever it says.
    bound = not (npc or overrule or (edited and edited.owner_id != ctx.actor.user_id))
    broken = [problem for pair in pairs if bound for problem in rule_problems(ctx, *pair)]
    clashes = [(f.line, holder) for f, c in pairs if (holder := saving.rival(ctx, f.sheet.name, c))]
    if not (problems or broken or clashes):
        hidden = submission.purpose is SavesAs.HIDDEN_NPC
        saved = save_all(ctx, reading.found, existing, npc=npc, hidden=hidden)
        return replace(saved, replaced=[]) if edited else saved
    fits_form = submission.text and limits.form_room(submission.text) >= 0
    draft_id = _keep(ctx, submission, targets) if fits_form else None
    one_new_sheet = submission.purpose is SavesAs.NEW and len(pairs) == 1
    if draft_id and one_new_sheet and not (problems or broken):
        ((_, holder),) = clashes
        if holder.retired and not holder.dead and holder.owner_id == ctx.actor.user_id:
            return Namesake(holder, draft_id)
    problems += (Problem(line, saving.taken(ctx, holder)) for line, holder in clashes)
    return Rejected(sorted(problems + broken), draft_id, ctx.navigates and not problems)


def save_all(
    ctx: Context,
    sheets: list[Found],
    existing: Sequence[Character | None],
    *,
    npc: bool = False,
    hidden: bool = False,
) -> Saved:
    """Save each sheet to its character in `existing`, or to a new one where that is None.

    Edits to other players' sheets are announced, and any review is called for. The first new player
    character becomes active if the actor has none, or if it is the only sheet and can play.
    """
    pairs = list(zip(existing, sheets, strict=True))
    losing_orders = [c for c, found in pairs if c and not npc and _loses_orders(c, found.sheet)]
    queued = {c.id for c in existing if c and c.awaits_review}
    waiting = [(c, c.sheet_id) for c in existing if c and c.proposed_sheet_id]
    saved = [
        c or saving.create(ctx, found.sheet.name, npc=npc, hidden=hidden or found.hidden)
        for c, found in pairs
    ]
    for character, found in zip(saved, sheets, strict=True):
        before = character.sheet_id
        saving.save(ctx, character, found)
        if character.owner_id not in (None, ctx.actor.user_id) and character.sheet_id != before:
            Announcement(ctx).add(Kind.EDITED, character)
    saving.call_for_review(ctx, [c for c in saved if c.id not in queued])
    newcomer = None if npc or all(existing) else saved[existing.index(None)]
    if newcomer and (
        (len(saved) == 1 and newcomer.standing)
        or not ctx.store.characters.active(ctx.guild_id, ctx.actor.user_id)
    ):
        dossiers.activate(ctx, newcomer)
    switch = Switch(newcomer, still_played(ctx, newcomer)) if newcomer and newcomer.active else None
    own = saved[0].owner_id == ctx.actor.user_id
    return Saved(
        [dossier(ctx, character) for character in saved],
        list(filter(None, existing)),
        switch,
        losing_orders,
        own,
        approved_waiting=not own and any(c.sheet_id != was for c, was in waiting),
        dropped_waiting=not own and any(c.sheet_id == was for c, was in waiting),
        may_be_a_club=own and ctx.navigates and existing.count(None) > 1,
        in_plain_view=only_public(ctx, (c for c, found in pairs if c and (hidden or found.hidden))),
    )


def _loses_orders(character: Character, sheet: Sheet) -> bool:
    skills = Repertoire(sheet, sheet.stances(superior_approved=False))
    defence = character.standing_defence
    return defence is not None and skills.resolve(defence) is None


def from_template(ctx: Context, key: str, name: str | None = None) -> Saved | NameTaken:
    """Make the actor a character from the template `key`, under `name` if one is given.

    A taken name gives `NameTaken`, and saves nothing. A latecomer to a prepared scene is seated.
    """
    sheet = templates()[key]
    name = lookup.typed_text(name, "name", limits.NAME) if name else sheet.name
    if holder := saving.rival(ctx, name):
        return NameTaken(saving.taken(ctx, holder))
    reading = read_sheets(write_sheet(replace(sheet, name=name)))
    if reading.problems:
        raise Refusal(reading.problems[0].message)
    if full := saving.over_limit(ctx, 1, npc=False):
        raise Refusal(full)
    if broken := rule_problems(ctx, reading.found[0], None):
        raise Refusal(broken[0].message)
    saved = save_all(ctx, reading.found, [None])
    switch = saved.activated
    is_latecomer = switch and switch.active.standing and not (switch.in_scene or ctx.navigates)
    if switch and is_latecomer and ctx.scene and ctx.scene.run_id:
        seat(ctx, ctx.scene, switch.active)
    return saved


def _with_present_name(reading: Reading, edited: Character) -> Reading:
    """Keep an unchanged name as it is stored, even if today's rules read it differently."""
    found = [
        replace(one, sheet=replace(one.sheet, name=edited.name))
        if one.sheet.name == readable(edited.name)
        else one
        for one in reading.found
    ]
    return replace(reading, found=found)


def _general_problems(
    ctx: Context, pairs: list[tuple[Found, Character | None]], edited: Character | None, npc: bool
) -> Iterator[Problem]:
    if edited and len(pairs) > 1:
        yield Problem(pairs[1][0].line, ONE_SHEET)
    if full := saving.over_limit(ctx, sum(character is None for _, character in pairs), npc=npc):
        yield Problem(1, full)
    for found, character in pairs:
        renamed = character is None or character.name != found.sheet.name
        if renamed and (problem := name_problem(found.sheet.name)):
            yield Problem(found.line, problem)


def rule_problems(ctx: Context, found: Found, character: Character | None) -> list[Problem]:
    """List the creation rules that the sheet breaks, beyond what its character was granted."""
    granted = (
        ctx.store.sheets[character.sheet_id].body if character and character.sheet_id else None
    )
    breaches = further_breaches(found.sheet, granted, require_traits=ctx.guild.require_traits)
    return [
        Problem(found.skill_lines.get(skill.name, found.line) if skill else found.line, message)
        for message, skill, _ in breaches
    ]


def editable(ctx: Context, character_id: int) -> Dossier:
    """Load a dossier by its character's id, or refuse if the actor may not edit it."""
    character = ctx.find(ctx.store.characters, character_id)
    if character.name_key is None:
        raise Refusal("That character has been removed or deleted, so there is no sheet to edit.")
    if not dossiers.manages(ctx, character):
        raise Refusal(f"{character.name} is not yours to edit. /dossier new makes your own.")
    return dossier(ctx, character)


def _edited(ctx: Context, submission: Submission) -> Character | None:
    character_id = submission.character_id
    return None if character_id is None else editable(ctx, character_id).character


def reimported(ctx: Context, purpose: SavesAs, found: Found) -> Character | None:
    """Find the NPC or the actor's character whose sheet an import replaces, matched by name."""
    holders = [] if purpose is SavesAs.NEW else lookup.holders(ctx, found.sheet.name)
    own = (c for c in holders if (c.npc if purpose.npc else c.owner_id == ctx.actor.user_id))
    return next(own, None)


def draft_of(ctx: Context, draft_id: int) -> Submission:
    """Load the actor's unsaved submission from its draft."""
    draft = drafts.peek(ctx, draft_id, _SUBMISSION)
    return replace(draft, seen={}) if draft.seen is None else draft


def reopen(ctx: Context, draft_id: int) -> Submission | Outdated:
    """Load the actor's unsaved text to correct, or warn if it would replace a sheet unseen."""
    draft = draft_of(ctx, draft_id)
    edited = _edited(ctx, draft)
    found = [] if edited else draft.read().found
    existing = [edited] if edited else [reimported(ctx, draft.purpose, sheet) for sheet in found]
    return _outdated(ctx, draft, existing) or draft


def forget_drafts(ctx: Context, character: Character, name_keys: set[str]) -> None:
    """Delete unsaved edits of the character, and Navigators' unsaved imports that name it.

    Its own player's drafts stay. `name_keys` are the folded names that it has had.
    """
    navigators = ctx.store.navigators.latest_first(character.guild_id)
    for draft in ctx.store.drafts.with_field(character.guild_id, "purpose"):
        text = _SUBMISSION.validate_json(draft.body)
        imported = text.purpose is SavesAs.IMPORT and not text.character_id
        sheets = text.read().found if imported and draft.user_id in navigators else []
        holds_it = text.character_id == character.id or any(
            fold(found.sheet.name) in name_keys for found in sheets
        )
        if holds_it and draft.user_id != character.owner_id:
            ctx.store.drafts.delete(draft)


def _fingerprints(ctx: Context, existing: Sequence[Character | None]) -> dict[int, int]:
    return {c.id: fingerprint(dossier(ctx, c).text) for c in existing if c}


def _keep(ctx: Context, submission: Submission, existing: Sequence[Character | None]) -> int:
    return drafts.keep(ctx, replace(submission, seen=_fingerprints(ctx, existing)), _SUBMISSION)


def outdated_edit(ctx: Context, submission: Submission) -> Outdated | None:
    """Hold an edit back as a draft if its sheet has changed since the form opened. Else None."""
    edited = _edited(ctx, submission)
    return _outdated(ctx, submission, [edited]) if edited else None


def _outdated(
    ctx: Context, submission: Submission, existing: Sequence[Character | None]
) -> Outdated | None:
    if submission.seen is None:
        return None
    now = _fingerprints(ctx, existing)
    changed = [c for c in existing if c and submission.seen.get(c.id) != now[c.id]]
    for character in changed:
        if character.owner_id != ctx.actor.user_id and ctx.store.ledger.lost_notes(character.id):
            submission = _without_lost_notes(submission, dossier(ctx, character).text)
    return Outdated(submission, changed, _keep(ctx, submission, existing)) if changed else None


def _without_lost_notes(submission: Submission, present: str) -> Submission:
    """Drop from an old form the personal notes that were deleted when a player left."""

    def is_lost(line: str) -> bool:
        notes = (one for one in read_line(line) if isinstance(one, Note))
        return line not in present and any(not is_about_character(one.label) for one in notes)

    return replace(submission, text="\n".join(filterfalse(is_lost, submission.text.splitlines())))
