"""What becomes of a character's contests on a knockout, a death, a removal or an erasure."""

from collections.abc import Iterable

from bot.core.context import Context
from bot.core.entries import consequences
from bot.core.ledger import write_entry
from bot.core.outbox import redraw
from bot.features.contests.actions.awaiting import redraw_contest
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.transitions import Move, why_not_moved
from bot.store.characters import Character
from bot.store.ledger import Entry, Kind, Voided
from bot.store.posts import PostKind

_LIFTED = (Voided.SIDE_GONE, Voided.KNOCKED_OUT, Voided.TAKEN_OUT)


def contests_to_void(ctx: Context, character: Character) -> list[LoadedContest]:
    """List the unsettled contests in which the character is initiator, defender or patient."""
    contests = ctx.store.contests.involving(character.guild_id, character.id)
    return [
        loaded
        for loaded in (LoadedContest(ctx, contest) for contest in contests)
        if character.id
        in (loaded.initiator.character_id, loaded.defender.character_id, loaded.contest.patient_id)
    ]


def review_contests(ctx: Context, character: Character, cause: Entry | None) -> None:
    """Redraw a changed character's unsettled contests, and void those that cannot be played.

    A gone character voids each that it leads, defends or is treated in; an unconscious one, each
    where its defence is unnamed. Its offers to step in lapse once it is not standing.
    """
    contests = ctx.store.contests.involving(character.guild_id, character.id)
    for contest in contests:
        if contest.shield_id == character.id and not character.standing:
            contest.shield_id = None
            ctx.store.contests.save(contest)
        redraw_contest(ctx, contest)
    if character.gone:
        if result_id := ctx.store.contests.latest_result(character.id):
            # It is the outcome whose Again and Strike back people would still reach for.
            redraw(ctx, result_id, PostKind.ENTRY)
        if character.npc and (attack := ctx.store.contests.latest_round(character.id)):
            redraw(ctx, ctx.store.rounds.card_of(attack), PostKind.CARD)
        why, ended = Voided.SIDE_GONE, contests_to_void(ctx, character)
    else:
        everyone = (LoadedContest(ctx, contest) for contest in contests)
        aimed = (one for one in everyone if one.defender.character_id == character.id)
        why, ended = Voided.KNOCKED_OUT, [one for one in aimed if one.defender_out_cold]
    for loaded in ended:
        # The contest whose result is being written settles itself.
        if loaded.contest.unsettled and not (cause and cause.contest_id == loaded.contest.id):
            Referee(loaded).void(why, cause)
            # Whoever erased the character could not open the outcome that a prompt would offer.
            if loaded.contest.secret and character.name_key is None and not character.npc:
                ctx.after_commit.handed_on.add(loaded.contest.id)


def lift_voids(ctx: Context, revised: Iterable[Entry], cause: Entry) -> None:
    """Undo the voids that the `revised` (undone or corrected) entries caused, and reopen each.

    Only voids for a knockout or a departure are lifted, and only if the contest can now be played.
    """
    for void in [caused for entry in revised for caused in consequences(ctx, entry)]:
        if void.kind is not Kind.RULING or void.note not in _LIFTED:
            continue
        loaded = LoadedContest.of(ctx, void.contest_id)
        still_void = loaded.void and loaded.ruling_entries[-1] is void
        if still_void and not (why_not_moved(loaded, Move.REOPEN) or loaded.defender_out_cold):
            write_entry(ctx, void, Kind.UNDO, cause, refers_to=void.id, contest_id=void.contest_id)
            Referee(loaded).withdraw_ruling(void, cause)
