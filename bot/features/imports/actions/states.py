"""What a club's spreadsheet does to wounds, status and players, and how that is undone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from bot.core.announcements import Announcement
from bot.core.conditions import EFFECTS, write_effect
from bot.core.context import Context
from bot.core.personal import erased_lately
from bot.features.characters.actions.dossiers import stamp_of
from bot.features.club.actions import ownership
from bot.features.club.actions.ownership import Player, Question, question_for
from bot.names import fold
from bot.rules.wounds import WOUND_POINTS, Condition
from bot.sheets.results import Found
from bot.sheets.states import Stamp, State, Status
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind
from bot.store.policy import ERASED_CHARACTER

_DEAD = "The dead have no Wound Points. To revive them, change Status too."
GONE = "That character has been struck off, or its player has erased their data."


@dataclass(frozen=True)
class Update:
    """What a spreadsheet row changes in a character's wounds, retirement and player.

    False if it changes nothing. A new character starts unhurt, in play and unclaimed.
    """

    before: Condition
    condition: Condition
    # None if the row neither retires the character nor brings it back.
    retired: bool | None = None
    changes_hands: bool = False
    to: Player | None = None
    # The new player had the character on another server, and has not joined this one.
    to_absent: bool = False
    loses: Question | None = None
    # Why a cell is left out.
    unused: tuple[str, ...] = field(default=(), compare=False)

    def __bool__(self) -> bool:
        return self.before != self.condition or self.retired is not None or self.changes_hands


def stamp_here(ctx: Context, found: Found) -> Stamp | None:
    """Give a row's export stamp, if it names a character and sheet that this server has."""
    stamp = found.state.stamp
    if not stamp or stamp.guild_id != ctx.guild_id:
        return None
    version = ctx.store.sheets.get(stamp.sheet_id)
    ours = ctx.store.characters.within(ctx.guild_id, stamp.character_id)
    return stamp if ours and version and version.character_id == ours.id else None


def _stamp_elsewhere(ctx: Context, state: State) -> Stamp | None:
    return state.stamp if state.stamp and state.stamp.guild_id != ctx.guild_id else None


def baseline(ctx: Context, found: Found, character: Character, newest: Stamp | None) -> Stamp:
    """Give the stamp that tells which of a row's cells are new: its own, or else a made-up one.

    That is of the character's first sheet. It has the present wounds and status, unless the row may
    have made the character: it is from another server, or was added to an export whose latest
    stamp, `newest`, is older than the character.
    """
    stamp = stamp_here(ctx, found)
    if stamp and stamp.character_id == character.id:
        return stamp
    first_id = ctx.store.sheets.of(character.id)[0].id
    made_up = replace(stamp_of(character, ctx.now + 1), sheet_id=first_id, player_id=None)
    unhurt = replace(made_up, points=WOUND_POINTS, status=Status())
    if abroad := _stamp_elsewhere(ctx, found.state):
        # Any earlier export may have brought these cells, and wounds here outrank those there.
        was = unhurt if character.points == character.max_points else abroad
        player_id = character.owner_id and abroad.player_id
        return replace(made_up, points=was.points, status=was.status, player_id=player_id, at=0)
    if newest and first_id > newest.sheet_id:
        return replace(unhurt, at=newest.at)
    return made_up


def is_gone(ctx: Context, found: Found) -> bool:
    """Say whether the row was exported for a character since erased or, here, struck off."""
    stamp, store = found.state.stamp, ctx.store
    if not stamp:
        return False
    character = store.characters.within(stamp.guild_id, stamp.character_id)
    if character and character.name_key is None:
        return stamp.guild_id == ctx.guild_id or character.name == ERASED_CHARACTER
    return stamp.guild_id != ctx.guild_id and erased_lately(ctx, stamp.player_id, found.sheet.name)


def update_for(
    ctx: Context,
    state: State,
    stamp: Stamp | None,
    existing: Character | None,
    members: Mapping[int, str],
) -> Update:
    """Work out how a row's `state` changes the character's wounds, status and player.

    Cells that still match the export's `stamp` change nothing. `members` holds names by user id.
    """
    state = _not_yet_applied(ctx, state, stamp) if stamp else state
    before = existing.condition if existing else Condition.unhurt(WOUND_POINTS)
    now = Status(before.dead, bool(existing and existing.retired))
    was, said = stamp.status if stamp else now, state.status
    dead = said.dead if said and said.dead != was.dead else now.dead
    retired = said.retired if said and said.retired != was.retired else now.retired
    points = before.points if state.points in (None, stamp and stamp.points) else state.points or 0
    after = Condition(0 if dead else points, before.maximum, dead)
    unused = (_DEAD,) if dead and now.dead and points else ()
    update = Update(before, after, None if retired == now.retired else retired, unused=unused)
    owner_id, to = existing.owner_id if existing else None, _player(ctx, state, members)
    named_id = to.id if to else state.player_id
    unchanged = stamp and named_id == stamp.player_id and (named_id or not state.player)
    name = state.player.rpartition(" (")[0]
    differs = named_id and name != (to and to.name)
    typed = _player(ctx, replace(state, player=name), {}) if differs else None
    if typed and typed.id != named_id and typed.name != (to and to.name):
        mixed = f"The player cell has {typed.name}'s name and another's id, so it is left out."
        return replace(update, unused=(*unused, f"{mixed} In the file, type the name alone."))
    if unchanged or not state.has_player_cell:
        return update
    if named_id and named_id == owner_id:
        return update
    abroad = _stamp_elsewhere(ctx, state)
    if named_id and abroad and abroad.player_id == named_id and not (to or owner_id):
        to, update = Player(named_id, name or "its player"), replace(update, to_absent=True)
    if state.player and not to:
        unknown = f"No player here is known as {state.player}, so that cell is left out."
        return replace(update, unused=(*unused, f"{unknown} /dossier transfer takes any member."))
    if named_id == owner_id or not (to or stamp):
        return update
    loses = question_for(ctx, existing, to) if existing else None
    return replace(update, changes_hands=True, to=to, loses=loses)


def _not_yet_applied(ctx: Context, state: State, stamp: Stamp) -> State:
    """Reset the cells that an earlier import has applied, so that no change counts twice."""
    for entry in ctx.store.ledger.imported_since(stamp.character_id, stamp.at):
        if entry.condition and entry.condition.points == state.points:
            state = replace(state, points=None)
        if state.status and entry.kind in (Kind.DEATH, Kind.REVIVAL):
            state = replace(state, status=replace(state.status, dead=stamp.status.dead))
        if state.status and entry.kind in (Kind.RETIRED, Kind.UNRETIRED):
            state = replace(state, status=replace(state.status, retired=stamp.status.retired))
        if entry.kind is Kind.TRANSFERRED:
            named = _player(ctx, state, {})
            if entry.to_user_id == (named.id if named else state.player_id):
                state = replace(state, player=str(stamp.player_id or ""))
    return state


def _player(ctx: Context, state: State, members: Mapping[int, str]) -> Player | None:
    """Find whom a row's player cell means: one of `members` by id, or a player by id or name.

    None unless exactly one person fits.
    """
    if (player_id := state.player_id) and player_id in members:
        return Player(player_id, members[player_id])
    played = ctx.store.characters.players(ctx.guild_id) if state.player else ()
    name = fold(state.player.removeprefix("@"))
    known = {
        Player(one.player_id, one.player_name)
        for one in played
        if one.player_id and one.player_name
        if one.player_id == player_id or fold(one.player_name) == name
    }
    return known.pop() if len(known) == 1 else None


def apply(ctx: Context, character: Character, update: Update, told: Announcement) -> None:
    """Make a row's changes to a character's wounds, status and player, and announce them."""
    retired = character.retired if update.retired is None else update.retired
    ownership.set_condition(character, update.condition, told)
    if update.retired is not None:
        told.add(Kind.RETIRED if retired else Kind.UNRETIRED, character)
    if update.changes_hands:
        ownership.hand_over(ctx, character, update.to, told, absent=update.to_absent)
    ownership.set_retired(ctx, character, retired=retired)


def _still_in_force(ctx: Context, imported: Entry) -> Iterator[tuple[Entry, Character]]:
    """List the entries that an import caused, each with its character, latest first.

    Left out are those already undone, those of erased or struck-off characters, and transfers that
    cannot go back.
    """
    for entry in reversed(ctx.store.ledger.caused_by(imported.id)):
        character = ctx.store.characters[entry.character_id]
        stays = entry.kind is Kind.TRANSFERRED and not _can_go_back(ctx, entry, character)
        if character.name_key and not (stays or ctx.store.ledger.taken_back(entry.id)):
            yield entry, character


def _former_player(entry: Entry) -> Player | None:
    return Player(entry.from_user_id, "its former player") if entry.from_user_id else None


def _notes_edited(ctx: Context, character: Character) -> bool:
    first, *later = (ownership.personal_notes(it.body) for it in ctx.store.sheets.of(character.id))
    return any(notes != first for notes in later)


def _can_go_back(ctx: Context, transfer: Entry, character: Character) -> bool:
    """Say whether a transfer can be undone.

    It cannot if the character has changed hands again, or if that would delete a portrait or hand
    personal notes to anyone but their writer. Notes that arrived with the player stay theirs.
    """
    if character.owner_id != transfer.to_user_id:
        return False
    asked = question_for(ctx, character, _former_player(transfer))
    arrived = transfer.sheet_id is None
    return not (asked and (asked.portrait or asked.to or arrived or _notes_edited(ctx, character)))


def take_back(ctx: Context, imported: Entry, undo: Entry) -> None:
    """Undo an import's changes to wounds, status and players, under the entry `undo`."""
    told = Announcement(ctx, undo)
    # Wounds first, since only a standing character can take over as a player's active one.
    in_force = sorted(_still_in_force(ctx, imported), key=lambda one: one[0].kind not in EFFECTS)
    for entry, character in in_force:
        retired = {Kind.RETIRED: False, Kind.UNRETIRED: True}.get(entry.kind, character.retired)
        if entry.kind in EFFECTS:
            write_effect(ctx, entry, Kind.UNDO, character, undo, refers_to=entry.id)
        elif entry.kind is Kind.TRANSFERRED:
            ownership.hand_back(ctx, character, _former_player(entry), told)
        elif retired != character.retired:
            told.add(Kind.RETIRED if retired else Kind.UNRETIRED, character)
        ownership.set_retired(ctx, character, retired=retired)
