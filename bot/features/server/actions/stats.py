"""One person's record, throws, races and drills."""

from dataclasses import dataclass

from bot.core.context import Context
from bot.features.contests.tables import RevealedThrows
from bot.features.practice.actions import habits
from bot.features.practice.tables import DrillWeek, DrillWeeks
from bot.features.tourneys.actions import standings
from bot.features.tourneys.tables import Entrant, Entrants

_SHOWN_WEEKS = 6


@dataclass(frozen=True)
class Stats:
    contests: tuple[int, int]
    practice: tuple[int, int]
    spread: dict[int, int]
    throws_short: int
    habit: habits.Reading | None
    # Finished races only, since a race marks no answer until then.
    races: list[Entrant]
    drill_weeks: list[DrillWeek]


def stats(ctx: Context) -> Stats:
    """Gather the actor's own statistics."""
    store, who = ctx.store, (ctx.actor.guild_id, ctx.actor.user_id)
    records = [store.contests.record(character.id) for character in store.characters.owned(*who)]
    history = store[RevealedThrows].latest(*who, habits.REMEMBERED_THROWS)
    reading = habits.strongest(history)
    return Stats(
        contests=(sum(won for won, _ in records), sum(lost for _, lost in records)),
        practice=store[RevealedThrows].practice_record(*who),
        spread=store[RevealedThrows].spread(*who),
        # A habit is judged on each throw that has two before it.
        throws_short=max(habits.ENOUGH_FOR_A_HABIT + 2 - len(history), 0),
        habit=reading if reading and reading.beyond_chance else None,
        races=list(filter(standings.finished, store[Entrants].of_person(*who))),
        drill_weeks=store[DrillWeeks].latest(ctx.actor.user_id, _SHOWN_WEEKS),
    )
