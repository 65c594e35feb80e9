"""Opening a prepared scene for a run's party, and what the Navigator must first agree to."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.core import seats
from bot.core.context import Context
from bot.core.drafts import fingerprint
from bot.features.contests.actions.views import ContestView
from bot.features.games.actions import table
from bot.features.games.actions.running import Desk, desk, post_opening
from bot.features.games.tables import Parts
from bot.features.scenes.actions import ending, scenes
from bot.features.turns.actions import flow
from bot.store.characters import Character
from bot.store.ledger import RECENT_ENTRIES
from bot.store.scenes import Posting, Run, Scene


@dataclass(frozen=True)
class Opening:
    """What opening a scene would do, for a Navigator to agree to first."""

    desk: Desk
    place: int
    channel_id: int
    # The scene that is running in that channel, and its open contests.
    ends: Scene | None
    contests: list[ContestView]
    # The run's scene that would go on in another channel, with some of the party gone to this one.
    goes_on: Scene | None
    # With no scene running, the other channel in which the game was set out.
    set_out_in: int | None
    # The characters among whom the Navigator has to choose the scene's players.
    choices: list[Character]
    # The scene opens where the game is played, and not where the Navigator pressed.
    there: bool = False

    @property
    def expected(self) -> int | None:
        """The index in the script of the scene that would normally come next."""
        return self.desk.next_after(self.ends.name if self.ends else self.desk.latest)

    @property
    def passed(self) -> list[Scene]:
        """The running scenes that the script puts between the scene that ends and the new one."""
        after = self.desk.place_of(self.ends.name) if self.ends else None
        between = range(0) if after is None else range(after + 1, self.place)
        return [one for place in between if (one := self.desk.running_at(place))]

    @property
    def answer(self) -> int:
        scene_ids = [one and one.id for one in (self.ends, self.goes_on)]
        contest_ids = [one.contest.id for one in self.contests]
        down = [name for name, _ in self.desk.down(self.place)]
        times = self.desk.times[self.desk.scenes[self.place].title, ""]
        return fingerprint((self.channel_id, scene_ids, contest_ids, down, times))


def open_scene(
    ctx: Context,
    version: int,
    place: int,
    agreed: int,
    after_id: int,
    there: bool,
    chosen: Collection[int],
) -> Opening | None:
    """Open the script's scene at index `place` for a Navigator, or give a question to answer first.

    `agreed` is that question's `answer`, and `chosen` the ids of the characters picked in it.
    `after_id` is the running scene on whose panel they pressed. The new one opens in their channel
    or, with `there` or from the Navigators' channel, where that scene or the game is played.
    """
    seen = desk(ctx, version)
    if seen.running_at(place):
        return None
    after = next((one for one in seen.running if one.id == after_id), None)
    if there or seats.in_office(ctx):
        ctx = table.at_table(ctx, after)
    table.require_players_channel(ctx)
    asked = _opening(ctx, seen, place)
    is_plain = asked.ends is after and place == asked.expected and not seen.down(place)
    is_plain &= not (
        asked.passed or asked.contests or asked.goes_on or asked.set_out_in or asked.choices
    )
    players = [one for one in asked.choices if one.id in chosen]
    if not is_plain and (agreed != asked.answer or len(players) < len(chosen)):
        return replace(asked, there=there)
    _open(ctx, asked, players)
    return None


def _opening(ctx: Context, seen: Desk, place: int) -> Opening:
    store, run, channel_id = ctx.store, table.loaded(ctx)[1], ctx.actor.channel_id
    ends = store.scenes.running(channel_id)
    goes_on = seen.at_hand if ends not in seen.running else None
    has_cast = any(not part.person.npc for part in store[Parts].of(run.guild_id))
    members = _party(ctx, run)
    choices = members if goes_on else []
    if not (has_cast or members):
        choices = _candidates(ctx, channel_id)
    set_out_in = None if seen.running else table.at_table(ctx).actor.channel_id
    return Opening(
        seen,
        place,
        channel_id,
        ends,
        table.open_contests(ctx, [ends] if ends else []),
        goes_on,
        None if set_out_in == channel_id else set_out_in,
        choices,
    )


def _open(ctx: Context, asked: Opening, chosen: list[Character]) -> None:
    store, (script, run) = ctx.store, table.loaded(ctx)
    prepared, earlier = script.scenes[asked.place], store.scenes.of_run(run.id)
    last = next((it for it in reversed(earlier) if it.channel_id == asked.channel_id), None)
    players = chosen if asked.goes_on or asked.choices else _carrying_on(ctx, run, last)
    if asked.ends:
        ending.close(ctx, asked.ends, ending.Ending.THROW, [])
    before = asked.goes_on or last or next(reversed(earlier), None)
    pace = (before and before.pace) or script.pace
    scene = scenes.begin(ctx, prepared.title, pace, run.id)
    for character in (*players, *table.characters_by_name(ctx, prepared.npcs)):
        seats.seat(ctx, scene, character)
    seats.involve(ctx, scene, *(one.id for one in table.characters_by_name(ctx, prepared.reveals)))
    if prepared.opening:
        post_opening(ctx, scene, prepared)
    if prepared.turns:
        flow.begin_next(ctx, scene)
    if not any(one.channel_id == run.channel_id for one in asked.desk.running):
        run.channel_id = scene.channel_id
    run.postings.append(Posting(prepared.title, scene_id=scene.id))
    store.runs.save(run)


def _party(ctx: Context, run: Run) -> list[Character]:
    """List the run's taken parts and joiners, less any taken out, gone, retired or absent."""
    parts = {one.id: True for _, one in table.cast_of(ctx, run.guild_id)}
    members = (ctx.store.characters[one] for one, is_in in (parts | run.party).items() if is_in)
    return [
        one
        for one in members
        if not (one.gone or one.retired or one.absent) and (one.owner_id or one.id not in parts)
    ]


def _candidates(ctx: Context, channel_id: int) -> list[Character]:
    """List living, approved active characters, first those whose players lately acted here."""
    lately = {
        one.actor_id for one in ctx.store.ledger.latest(ctx.guild_id, channel_id, RECENT_ENTRIES)
    }
    everyone = ctx.store.characters.in_play(ctx.guild_id)
    active = (one for one in everyone if one.active and one.player_id and one.sheet_id)
    return sorted((one for one in active if not one.dead), key=lambda it: it.owner_id not in lately)


def _carrying_on(ctx: Context, run: Run, last: Scene | None) -> list[Character]:
    """List the party, except those who are not seated in `last` and sit in a running scene.

    `last` is the run's latest scene in the channel. With none, the whole party is listed.
    """
    sat = ctx.store.scenes.cast(last.id) if last else []
    return [
        one
        for one in _party(ctx, run)
        if last is None or one.id in sat or not seats.scenes_of(ctx, one)
    ]
