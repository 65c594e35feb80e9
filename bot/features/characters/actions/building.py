"""Building a character step by step. A person has at most one unfinished character in a server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.core import drafts
from bot.core.context import Context, Refusal, Way
from bot.core.drafts import fingerprint
from bot.features.characters.actions import choices as typed_choices
from bot.features.characters.actions import registering, saving
from bot.features.characters.actions.choices import Choices, Move, Offer, Step, Trade
from bot.features.characters.actions.registering import Answer, Saved, SavesAs, Submission
from bot.rules.sheet import Rank
from bot.sheets.writer import write_sheet

STEPS_BACK = 30
_MOVED_ON = "That was for an earlier step, so nothing changed."


@dataclass(frozen=True)
class Build:
    """An unfinished character, with the earlier choices to which Back returns."""

    name: str
    choices: Choices
    earlier: tuple[Choices, ...] = ()
    # Text that was refused at this step, which its form offers again.
    refused: str = ""


@dataclass(frozen=True)
class Progress:
    """An unfinished character at its present step, with the moves on offer."""

    build: Build
    step: Step
    offers: dict[Move, Offer]
    # Why the last input changed nothing.
    notice: str | None
    # Why the character cannot be saved: the name is taken, or the player has no room.
    why_not: str | None

    @property
    def version(self) -> int:
        """Fingerprint this step, so that a double or stale press can be recognised."""
        return fingerprint(repr((self.build.name, self.build.choices, self.step, self.offers)))


_BUILD = TypeAdapter(Build)


def _taken(ctx: Context, name: str) -> str | None:
    holder = saving.rival(ctx, name)
    return saving.taken(ctx, holder) if holder else None


def _progress(ctx: Context, build: Build, notice: str | None = None) -> Progress:
    taken = _taken(ctx, build.name)
    step = Step.NAME if taken else build.choices.step(require_traits=ctx.guild.require_traits)
    why_not = taken or saving.over_limit(ctx, 1, npc=False)
    return Progress(build, step, build.choices.offers(step), notice, why_not)


def _keep(ctx: Context, build: Build, notice: str | None = None) -> Progress:
    drafts.hold(ctx, build, _BUILD)
    return _progress(ctx, build, notice)


def _advance(ctx: Context, build: Build, choices: Choices) -> Progress:
    return _keep(ctx, Build(build.name, choices, (*build.earlier, build.choices)[-STEPS_BACK:]))


def begin(ctx: Context) -> Progress | None:
    """Load the actor's unfinished character. If none, give None, or refuse if they lack room."""
    if build := drafts.held(ctx, _BUILD):
        return _progress(ctx, build)
    if full := saving.over_limit(ctx, 1, npc=False):
        raise Refusal(full)
    return None


def current(ctx: Context) -> Progress:
    """Load the actor's unfinished character, or refuse if there is none."""
    if build := drafts.held(ctx, _BUILD):
        return _progress(ctx, build)
    raise Refusal("You have no unfinished character here.", Way.ACT)


def moved_on(progress: Progress) -> Progress:
    """Add the notice that a press was for an earlier step."""
    return replace(progress, notice=_MOVED_ON)


def name(ctx: Context, text: str, discarding: int | None = None) -> Progress:
    """Start the actor's unfinished character under the typed name, or rename the one they have.

    `discarding` starts over instead, if it is the version of the step that they are still at.
    """
    typed, build = typed_choices.name(text), drafts.held(ctx, _BUILD)
    if build and discarding is not None and discarding != (now := _progress(ctx, build)).version:
        return moved_on(now)
    if build and (taken := _taken(ctx, typed)) and not _taken(ctx, build.name):
        return _progress(ctx, build, taken)
    if build is None or discarding is not None:
        return _keep(ctx, Build(typed, Choices()))
    return _keep(ctx, replace(build, name=typed))


def choose(ctx: Context, version: int, move: Move, places: Sequence[int]) -> Progress:
    """Make a move in the actor's unfinished character, unless it has moved on from `version`.

    `places` are the indexes of the picked options. Too few or too many only bring a notice.
    """
    now = current(ctx)
    if version != now.version or move not in now.offers:
        return moved_on(now)
    offer = now.offers[move]
    picked = [option for place, option in enumerate(offer.options) if place in places]
    if not offer.least <= len(picked) <= offer.most:
        return replace(now, notice=f"Pick from {offer.least} to {offer.most} in that menu.")
    return _advance(ctx, now.build, now.build.choices.after(move, picked))


def type_skills(ctx: Context, rank: Rank, text: str) -> Progress:
    """Add typed skills to the actor's unfinished character, if it is still placing `rank`.

    Text that is refused is kept for the form, and the reason is given as a notice.
    """
    now = current(ctx)
    choices = now.build.choices
    if rank is not choices.placing or choices.trade == Trade(Rank.SUPERIOR):
        return moved_on(now)
    try:
        skills = typed_choices.skills(text, rank, choices)
    except Refusal as refusal:
        return _keep(ctx, replace(now.build, refused=text), str(refusal))
    return _advance(ctx, now.build, choices.after(Move.SKILLS, skills))


def type_weakness(ctx: Context, text: str) -> Progress:
    """Give the actor's unfinished character the typed weakness, if it is waiting for one.

    Text that is refused is kept for the form, and the reason is given as a notice.
    """
    now = current(ctx)
    if now.build.choices.trade != Trade(Rank.SUPERIOR):
        return moved_on(now)
    try:
        trade = Trade(Rank.SUPERIOR, typed_choices.weakness(text))
    except Refusal as refusal:
        return _keep(ctx, replace(now.build, refused=text), str(refusal))
    return _advance(ctx, now.build, now.build.choices.after(Move.TRADE, [trade]))


def back(ctx: Context, version: int) -> Progress:
    """Take back the last choice in the actor's build, if it is still at `version`."""
    now = current(ctx)
    if version != now.version or not now.build.earlier:
        return moved_on(now)
    *earlier, choices = now.build.earlier
    return _keep(ctx, Build(now.build.name, choices, tuple(earlier)))


def save(ctx: Context, version: int) -> Answer | Progress:
    """Save the actor's build as a character, if it is complete and still at `version`.

    Otherwise, or if its name is taken or they have no room, give its present step.
    """
    now = current(ctx)
    if now.why_not:
        return now
    if version != now.version or now.step is not Step.READY:
        return moved_on(now)
    sheet = now.build.choices.sheet(now.build.name)
    answer = registering.submit(ctx, Submission(write_sheet(sheet), SavesAs.NEW))
    if isinstance(answer, Saved):
        drafts.release(ctx)
    return answer
