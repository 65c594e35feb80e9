"""Retiring a character or changing its player, and deleting the last player's personal data."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from bot.core import lookup
from bot.core.announcements import Announcement
from bot.core.audience import only_visible
from bot.core.conditions import character_changed, forget_copies
from bot.core.context import Context, Refusal, Way
from bot.core.drafts import fingerprint
from bot.core.feature import FEATURES
from bot.core.outbox import redraw
from bot.core.withdrawal import withdraw
from bot.features.characters.actions import portraits, saving
from bot.features.characters.actions.dossiers import NO_LONGER_YOURS, manages
from bot.features.characters.tables import Portraits
from bot.features.club.tables import Claim, Claims
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.killing.actions import call_on_intent
from bot.features.killing.tables import Intents
from bot.names import fold
from bot.rules.sheet import Sheet
from bot.rules.wounds import Condition
from bot.sheets.vocabulary import is_about_character, names_player
from bot.store.characters import Character
from bot.store.ledger import Kind
from bot.store.posts import PostKind


class Player(NamedTuple):
    """The user id and display name of the member who is to get a character."""

    id: int
    name: str


class Consent(NamedTuple):
    """The go-ahead for a transfer: the `Question`'s fingerprint, and whether the notes stay."""

    fingerprint: int
    # The new player is the person who signed the character up.
    keeps_notes: bool = False


@dataclass(frozen=True)
class Question:
    """The notes and portrait that a transfer would delete, to be confirmed first."""

    character: Character
    to: Player | None
    # The labels of the notes that may be about a person.
    notes: list[str]
    portrait: bool
    # The character has no player yet, so its notes may be about the new player.
    may_keep_notes: bool
    # The players' names that its sheet has given, the latest first.
    signers: list[str]
    # Changes with anything that the question says, so that a stale answer is noticed.
    fingerprint: int
    # The claim that the answer confirms, if any.
    claim_id: int | None = None

    @property
    def fits_sign_up(self) -> bool:
        """Say whether the character is unclaimed, and all its sign-ups fit `to`'s name."""
        name = self.to and self.to.name
        return bool(self.signers) and all(_signed(one, name) for one in self.signers)

    @property
    def deleted_unasked(self) -> list[str]:
        """The labels of the notes that go if the transfer is made without this question."""
        return [] if self.fits_sign_up else self.notes


@dataclass(frozen=True)
class Retirement:
    """A character who has just been retired, and the actor's active character now."""

    character: Character
    was_active: bool
    active: Character | None
    own: bool
    # How many contests the retired character still has to play out.
    open_contests: int


def retire(ctx: Context, typed: str | None) -> Retirement:
    """Retire a character, for its player or a Navigator. Retiring another's is announced."""
    characters, character = ctx.store.characters, lookup.managed(ctx, typed)
    was_active, own = character.active, character.owner_id == ctx.actor.user_id
    if character.retired:
        raise Refusal(f"{character.name} is already retired. {lookup.way_back(character)}")
    told = Announcement(ctx)
    if not own:
        told.add(Kind.RETIRED, character)
    _take_out_of_play(ctx, character, told)
    contests = only_visible(ctx, ctx.store.contests.involving(ctx.guild_id, character.id))
    active = characters.active(ctx.guild_id, ctx.actor.user_id)
    return Retirement(character, was_active, active, own, len(contests))


def _take_out_of_play(ctx: Context, character: Character, told: Announcement) -> None:
    """Retire the character and refuse claims to it. If it was active, activate another."""
    was_active = character.active
    _refuse_claims(ctx, character, told)
    withdraw(ctx, character)
    if was_active:
        _activate_another(ctx, character.guild_id, character.owner_id)


def _activate_another(ctx: Context, guild_id: int, owner_id: int | None) -> None:
    """Make the player's newest standing character their active character."""
    theirs = ctx.store.characters.owned(guild_id, owner_id) if owner_id else []
    if standing := [one for one in theirs if one.standing]:
        standing[-1].active = True
        ctx.store.characters.save(standing[-1])


def transfer(ctx: Context, typed: str, to: Player | None) -> Question | None:
    """Hand the named character to `to`, or leave it unclaimed, for its player or a Navigator.

    If notes or a portrait would be deleted, only return the `Question` to confirm.
    """
    return _transfer(ctx, lookup.managed(ctx, typed), to, None)


def confirm_transfer(
    ctx: Context, character_id: int, to: Player | None, consent: Consent
) -> Question | None:
    """Make a transfer that the actor has confirmed, or ask again if the losses have changed."""
    character = ctx.find(ctx.store.characters, character_id)
    if character.name_key is None or character.npc or not manages(ctx, character):
        raise Refusal(NO_LONGER_YOURS, Way.OWN_CHARACTERS)
    return _transfer(ctx, character, to, consent)


def _transfer(
    ctx: Context, character: Character, to: Player | None, consent: Consent | None
) -> Question | None:
    if character.owner_id == (to and to.id) and not character.retired:
        state = "already theirs" if to else "already unclaimed"
        raise Refusal(f"{character.name} is {state}. Name someone else to hand them to.")
    for feature in () if ctx.navigates else FEATURES:
        if why := feature.why_not_handed_on(ctx, character):
            raise Refusal(why)
    return hand_to(ctx, character, to, Announcement(ctx), consent)


def hand_to(
    ctx: Context,
    character: Character,
    to: Player | None,
    told: Announcement,
    consent: Consent | None = None,
) -> Question | None:
    """Change the character's player, or return the `Question` that must be answered first.

    Wounds and history stay with the character. Sealed throws, orders and personal data do not.
    """
    if to and not saving.has_room(ctx, to.id, 1):
        raise Refusal(
            f"{to.name} has {saving.MOST_PER_PLAYER} characters, and must retire one first."
        )
    asked = question_for(ctx, character, to)
    if asked and (consent is None or consent.fingerprint != asked.fingerprint):
        return asked
    if consent and not asked and character.owner_id != (to and to.id):
        raise Refusal(
            f"{character.name} has changed since that question, so nothing was done. "
            "Run the command again."
        )
    kept = asked is None or (asked.may_keep_notes and consent and consent.keeps_notes)
    removed = asked.notes if asked and not kept else []
    needs_review = removed and character.returned_because and not character.retired
    if removed:
        forget_copies(ctx, character)
        _remove_personal_notes(ctx, character)
    elif asked:
        removed = wipe_replaced_notes(ctx, character)
    to_id, name = to or (None, None)
    handed_id = character.sheet_id or character.proposed_sheet_id
    told.add(
        Kind.TRANSFERRED,
        character,
        sheet_id=None if character.owner_id == to_id else handed_id,
        from_user_id=character.owner_id,
        to_user_id=to_id,
        note=name,
        amount=len(removed),
    )
    if asked and asked.portrait:
        portraits.discard(ctx, character)
        told.add(Kind.PORTRAIT_REMOVED, character)
    _refuse_claims(ctx, character, told, granted_to=to_id)
    _change_player(ctx, character, to_id, name)
    if needs_review:
        saving.call_for_review(ctx, [character])
    return None


def _change_player(
    ctx: Context, character: Character, to_id: int | None, name: str | None = None
) -> None:
    """Store the character's new player, end its retirement and its standing orders.

    Its open contests and intents pass to that player, and it becomes active if they have no living
    active character and it is alive.
    """
    store, former_id = ctx.store, character.owner_id
    was_active, was_retired = character.active, character.retired
    rival = store.characters.active(character.guild_id, to_id) if to_id else None
    has_none = rival is None or rival is character or rival.dead
    character.active = bool(to_id and has_none and not character.dead)
    if character.active and rival and rival is not character:
        rival.active = False
        store.characters.save(rival)
    character.owner_id, character.absent, character.retired = to_id, False, False
    character.player_name = name
    character.standing_defence, character.auto_throw = None, False
    store.characters.save(character)
    if was_active and former_id != to_id:
        _activate_another(ctx, character.guild_id, former_id)
    if was_retired:
        saving.call_for_review(ctx, [character])
    for contest in store.contests.involving(character.guild_id, character.id):
        Referee(LoadedContest(ctx, contest)).change_hands(character)
    for intent in store[Intents].open(character.guild_id):
        if character.id in (intent.killer_id, intent.victim_id):
            call_on_intent(ctx, intent)
    character_changed(ctx, character)


def _signed(signer: str, name: str | None) -> bool:
    """Say whether a sign-up's `signer` has each word of a member's name."""
    signed, named = (set(map(fold, re.findall(r"[^\W_]+", it or ""))) for it in (signer, name))
    return bool(named) and named <= signed


def fits_one_signer(ctx: Context, name: str) -> bool:
    """Say whether a member's name, such as “Bob”, fits only one of those who signed up here."""
    characters = ctx.store.characters.players(ctx.guild_id)
    everyone = {signer for one in characters for signer in signers(ctx, one)}
    return sum(_signed(one, name) for one in everyone) == 1


def signature(sheet: Sheet) -> str:
    """Give the player's name from a sheet's notes, or ""."""
    return ", ".join(text for label, text in personal_notes(sheet).items() if names_player(label))


def signed_by(sheet: Sheet, *names: str | None) -> bool:
    """Say whether a sheet's notes give one of the `names` as its player's."""
    return any(_signed(signature(sheet), name) for name in names)


def personal_notes(sheet: Sheet) -> dict[str, str]:
    """Pick the sheet's notes that may be about a person."""
    return {k: text for k, text in sheet.notes.items() if text and not is_about_character(k)}


def with_personal_notes(sheet: Sheet, personal: dict[str, str]) -> Sheet:
    """Give the sheet with its notes about the character, and otherwise only the `personal` ones."""
    kept = {k: v for k, v in sheet.notes.items() if k in personal or is_about_character(k)}
    return replace(sheet, notes=kept | personal)


def _personal_labels(ctx: Context, character: Character) -> list[str]:
    """List the labels of the notes that may be about a person, in any version, wiped or not."""
    labels = (label for one in ctx.store.sheets.of(character.id) for label in one.body.notes)
    return [label for label in dict.fromkeys(labels) if not is_about_character(label)]


def signers(ctx: Context, character: Character) -> list[str]:
    """List the players' names in the versions of the character's sheet, the latest first."""
    names = (signature(version.body) for version in reversed(ctx.store.sheets.of(character.id)))
    return list(dict.fromkeys(filter(None, names)))


def question_for(ctx: Context, character: Character, to: Player | None) -> Question | None:
    """Work out which personal notes and portrait handing the character to `to` would delete.

    None if nothing would go, or if the player stays the same.
    """
    if character.owner_id == (to and to.id):
        return None
    played = character.owner_id is not None
    notes = _personal_labels(ctx, character)
    # A Navigator wrote that to the player.
    notes += ["Returned because"] * bool(
        character.returned_because or character.was_returned_because
    )
    # A played character's portrait may be a photo of the player.
    jpeg = ctx.store[Portraits].jpeg(character.id) if played else None
    if not (notes or jpeg):
        return None
    names = [] if played else signers(ctx, character)
    seen = fingerprint(repr((character.owner_id, notes, ", ".join(names), jpeg and crc32(jpeg))))
    return Question(character, to, notes, jpeg is not None, not played, names, seen)


def _remove_personal_notes(ctx: Context, character: Character) -> None:
    """Delete the notes that may be about a person from every version of the character's sheet.

    So goes any reason why it was returned, and the sheet then awaits review again.
    """
    character.returned_because = character.was_returned_because = None
    ctx.store.characters.save(character)
    for version in ctx.store.sheets.of(character.id):
        # People type their own name for the character's, and an earlier version keeps it.
        if version.id != character.proposed_sheet_id and signed_by(version.body, version.body.name):
            version.body = replace(version.body, name=character.name)
        version.body = with_personal_notes(version.body, {})
        ctx.store.sheets.save(version)


def wipe_replaced_notes(ctx: Context, character: Character) -> list[str]:
    """Wipe the personal notes that only a sheet's earlier versions have, since no export has those.

    Their labels stay, so that no file brings them back. Give those that somebody else may have
    signed.
    """
    in_use = (character.sheet_id, character.proposed_sheet_id)
    now, others = ctx.store.sheets[in_use[0] or in_use[1]].body, dict[str, str]()
    for version in ctx.store.sheets.of(character.id):
        was = version.body
        wiped = {k: "" for k, text in personal_notes(was).items() if now.notes.get(k) != text}
        if wiped and version.id not in in_use:
            others |= {} if signed_by(now, signature(was)) else wiped
            version.body = replace(was, notes=was.notes | wiped)
            ctx.store.sheets.save(version)
    return list(others)


def _refuse_claims(
    ctx: Context, character: Character, told: Announcement, granted_to: int | None = None
) -> None:
    """Close every claim to the character, and tell each claimant except `granted_to`."""
    for claim in ctx.store[Claims].waiting(character.guild_id):
        if claim.character_id == character.id:
            if claim.user_id != granted_to:
                tell_refusal(ctx, character, claim, told)
            close_claim(ctx, claim)


def tell_refusal(ctx: Context, character: Character, claim: Claim, told: Announcement) -> None:
    """Announce to a claimant that their claim is refused."""
    # `from_user_id` is pinged, and a note is erased with `to_user_id`.
    who, name = claim.user_id, ctx.store.ledger[claim.id].actor_name
    told.add(Kind.CLAIM_REFUSED, character, from_user_id=who, to_user_id=who, note=name)


def close_claim(ctx: Context, claim: Claim) -> None:
    """Delete a claim, and have its notice redrawn without the buttons."""
    ctx.store[Claims].delete(claim)
    redraw(ctx, claim.id, PostKind.ENTRY)


def set_condition(character: Character, wanted: Condition, told: Announcement) -> None:
    """Wound, heal, slay or revive the character, to bring about the `wanted` condition."""
    if wanted.dead and not character.dead:
        told.add(Kind.DEATH, character)
    elif character.dead and not wanted.dead:
        told.add(Kind.REVIVAL, character, amount=wanted.points)
    elif change := wanted.points - character.points:
        told.add(Kind.HEAL if change > 0 else Kind.WOUND, character, amount=abs(change))


def set_retired(ctx: Context, character: Character, *, retired: bool) -> None:
    """Retire the character or bring it back, unless it is so already. No entry records that."""
    if retired == character.retired:
        return
    if retired:
        _take_out_of_play(ctx, character, Announcement(ctx))
        return
    character.retired = False
    give(ctx, character, character.owner_id, active=True)
    character_changed(ctx, character)


def give(ctx: Context, character: Character, player_id: int | None, *, active: bool) -> None:
    """Set the character's player directly, with no announcement and nothing deleted.

    It becomes their active character only if `active` is set and they have none.
    """
    characters = ctx.store.characters
    character.active = bool(
        active and player_id and not characters.active(character.guild_id, player_id)
    )
    character.owner_id = player_id
    characters.save(character)


def hand_over(
    ctx: Context,
    character: Character,
    to: Player | None,
    told: Announcement,
    *,
    absent: bool = False,
) -> None:
    """Transfer a character without asking about the portrait and notes that this deletes.

    An unclaimed character's notes stay if its sign-up names the new player. An `absent` player is
    not on the server.
    """
    asked = question_for(ctx, character, to)
    consent = Consent(asked.fingerprint, asked.fits_sign_up) if asked else None
    hand_to(ctx, character, to, told, consent)
    if absent:
        character.absent = True
        ctx.store.characters.save(character)
        character_changed(ctx, character)


def hand_back(ctx: Context, character: Character, to: Player | None, told: Announcement) -> None:
    """Give the character back to its former player `to`, or to nobody, and announce it.

    Its notes and portrait stay as they are.
    """
    to_id, name = to or (None, None)
    told.add(
        Kind.TRANSFERRED, character, from_user_id=character.owner_id, to_user_id=to_id, note=name
    )
    _change_player(ctx, character, to_id)


def strike_off(ctx: Context, character: Character, told: Announcement) -> None:
    """Take a character from its player and out of play for good, and free its name."""
    if character.owner_id:
        hand_over(ctx, character, None, told)
    # Nobody could claim it any more, to export or erase a sign-up's notes.
    _remove_personal_notes(ctx, character)
    _refuse_claims(ctx, character, told)
    character.name_key = None
    withdraw(ctx, character)
