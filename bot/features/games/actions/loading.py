"""Previewing a game file, and then saving all of it or none."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core import drafts
from bot.core.announcements import Announcement
from bot.core.context import Context
from bot.core.outbox import redraw
from bot.features.characters.actions import saving
from bot.features.club.actions import standing
from bot.features.games.actions import people
from bot.features.games.actions.planning import Change, Plan, Step, Upload, plan, with_marks
from bot.features.games.tables import Games, Part, Parts, Past, PastScenes, Prepared
from bot.gamefile.game import Game
from bot.sheets.names import fold
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind

_UPLOAD = TypeAdapter(Upload)


@dataclass(frozen=True)
class Preview:
    plan: Plan
    # None where there is nothing to load, or no room for it.
    draft_id: int | None
    outdated: bool = False


def preview(ctx: Context, upload: Upload) -> Preview:
    planned = plan(ctx, upload)
    wanted = planned.does_anything and not planned.no_room
    return Preview(planned, drafts.keep_for_a_day(ctx, upload, _UPLOAD) if wanted else None)


def load(ctx: Context, draft_id: int, version: int, replacing: bool) -> Plan | Preview:
    """Load what was previewed, or preview it afresh if that has changed.

    Without `replacing`, a character that somebody plays stays as it is.
    """
    upload = drafts.take(ctx, draft_id, _UPLOAD)
    planned = plan(ctx, upload)
    if planned.version != version or planned.no_room:
        return replace(preview(ctx, upload), outdated=True)
    steps = [
        s if replacing or not s.needs_asking else replace(s, changes=()) for s in planned.steps
    ]
    quietly, told = people.unposted(ctx, upload.game.title), Announcement(ctx)
    loaded = {
        step.person.name: _change(ctx, step, step.existing, told)
        if step.existing
        else _add(ctx, step, quietly)
        for step in steps
        if not step.clashes
    }
    waiting = (step for step in steps if not step.existing or Change.SHEET in step.changes)
    saving.call_for_review(people.offstage(ctx), [loaded[step.person.name] for step in waiting])
    if planned.prepares:
        _prepare(ctx, upload.game, loaded)
    for past in planned.new_past:
        row = Past(guild_id=ctx.guild_id, title=past.title, began=past.began, recap=past.recap)
        ctx.store[PastScenes].add(row)
    return replace(planned, steps=steps)


def _add(ctx: Context, step: Step, told: Announcement) -> Character:
    person, character = step.person, people.create(ctx, step.person, told)
    if step.player:
        standing.give(ctx, character, step.player.id, active=person.active)
    standing.set_retired(ctx, character, retired=person.retired)
    return character


def _change(ctx: Context, step: Step, character: Character, told: Announcement) -> Character:
    person = step.person
    if Change.PLAYER in step.changes:
        standing.hand_over(ctx, character, step.player, told)
    if Change.SHEET in step.changes:
        # An approved character does not go back to waiting.
        approved = person.approved or character.sheet_id is not None
        people.write_sheets(ctx, character, replace(person, approved=approved))
        if character.owner_id not in (None, ctx.actor.user_id):
            told.add(Kind.EDITED, character)
    if Change.PORTRAIT in step.changes:
        people.set_portrait(ctx, character, person)
    if Change.WOUNDS in step.changes:
        standing.set_condition(character, people.condition_of(person), told)
    if {Change.RETIREMENT, Change.PLAYER} & set(step.changes):
        standing.set_retired(ctx, character, retired=person.retired)
    return character


def _prepare(ctx: Context, game: Game, loaded: dict[str, Character]) -> None:
    """Put the file's briefing, parts and scenes in place of the server's."""
    games, parts = ctx.store[Games], ctx.store[Parts]
    prepared = games.get(ctx.guild_id) or games.add(
        Prepared(id=ctx.guild_id, title=game.title, briefing="", scenes=())
    )
    earlier = prepared.scenes if prepared.title == game.title else ()
    prepared.title, prepared.briefing = game.title, game.briefing
    prepared.scenes = with_marks(game.scenes, earlier)
    games.save(prepared)
    for part in parts.of(ctx.guild_id):
        parts.delete(part)
    for person in (one for one in game.parts if one.name in loaded):
        character_id, start = loaded[person.name].id, people.at_the_start(person)
        parts.add(Part(guild_id=ctx.guild_id, character_id=character_id, as_loaded=start))
    redraw(ctx, ctx.guild_id, PostKind.CAST)


def forget_copies(ctx: Context, character: Character) -> None:
    """Delete each previewed game that holds the character."""
    names = {fold(version.body.name) for version in ctx.store.sheets.of(character.id)}
    for draft in ctx.store.drafts.with_field(character.guild_id, "game"):
        held = _UPLOAD.validate_json(draft.body).game.people
        if any(fold(person.name) in names for person in held):
            ctx.store.drafts.delete(draft)
