"""A Navigator's rulings on a contest, open or settled."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.audience import only_visible
from bot.core.context import Context, NotOnRecord, Refusal, Way
from bot.core.entries import entry_view
from bot.core.feature import EntryView
from bot.core.ledger import post_entry
from bot.core.numbering import take_number
from bot.core.seats import involve
from bot.core.skills import repertoire_in_contest
from bot.features.contests.actions.awaiting import Need, need_of, redraw_objections
from bot.features.contests.actions.departures import lift_voids
from bot.features.contests.actions.loaded import LoadedContest
from bot.features.contests.actions.referee import Referee
from bot.features.contests.actions.responding import defences
from bot.features.contests.actions.transitions import Move, why_not_moved
from bot.features.contests.actions.views import ContestView, contest_view
from bot.features.rulings.actions.rehearsal import Effects, rehearse
from bot.names import fold
from bot.rules.contest import Role
from bot.rules.rulings import DECISIVE, REMARKS, THROWS_FOR, YIELDS, Ruling
from bot.rules.sheet import Basis, Stance
from bot.store.characters import Superior
from bot.store.contests import Contest, State
from bot.store.ledger import RECENT_ENTRIES, Entry, Kind

RECENT_CONTESTS = 25


@dataclass(frozen=True)
class RulingMenu:
    """A contest and the rulings that can be made on it."""

    view: ContestView
    rulings: list[Ruling]
    # Changes with each ruling or undo, so a double press cannot rule twice.
    version: int
    # Each side's name and weakness, where it has one that is not suspended.
    weaknesses: list[tuple[str, str]]
    # The result of a secret contest, which has no message of its own.
    secret_outcome: EntryView | None


@dataclass(frozen=True)
class DefenceMenu:
    """A contest and the defences that a Navigator can name for its defender."""

    view: ContestView
    defences: list[Stance]
    version: int


@dataclass(frozen=True)
class ContestMenu:
    """The contests from which a Navigator picks one to rule on."""

    views: list[ContestView]
    # The ruling to make as soon as a contest is chosen.
    ruling: Ruling | None = None


@dataclass(frozen=True)
class RulingPreview:
    """A ruling and its effects, which wait to be confirmed.

    Shown if it changes wounds, reopens a contest, ends an intent or lets unseen throws decide.
    """

    view: ContestView
    ruling: Ruling
    version: int
    effects: Effects
    outdated: bool


Asked = RulingMenu | DefenceMenu | ContestMenu | RulingPreview


def _applies(loaded: LoadedContest, ruling: Ruling) -> bool:
    defender, made = loaded.defender, loaded.rulings
    defended = defender.committed and defender.character_id is not None
    match ruling:
        case Ruling.NAME_DEFENCE:
            return loaded.contest.under_way and not defender.committed
        case Ruling.THROW_FOR_INITIATOR | Ruling.THROW_FOR_DEFENDER:
            return need_of(loaded, THROWS_FOR[ruling]) in (Need.THROW, Need.DEFEND_AND_THROW)
        case Ruling.NONSENSICAL:
            return defended
        case Ruling.NO_SKILL:
            return defended and ruling not in made
        case Ruling.INITIATOR_NO_SKILL:
            return ruling not in made
        case Ruling.IN_FULL:
            struck = Ruling.INITIATOR_NO_SKILL in made
            return loaded.initiator.basis is Basis.SUBSTITUTE and ruling not in made and not struck
        case Ruling.NO_RETRY:
            contest = loaded.contest
            repeatable = loaded.audience.public and not (
                contest.round_id or contest.intent_id or contest.patient_id
            )
            return repeatable and contest.winner is Role.DEFENDER and ruling not in made
        case Ruling.SKILL_STANDS:
            return bool(loaded.unanswered_objections)
        case Ruling.DENY_INITIATOR_GLOBAL:
            return loaded.initiator.basis is Basis.GLOBAL and ruling not in made
        case Ruling.DENY_DEFENDER_GLOBAL:
            return defended and defender.basis is Basis.GLOBAL and ruling not in made
        case _:
            return ruling not in YIELDS.values()


def _fitting(loaded: LoadedContest) -> list[Ruling]:
    if loaded.final:
        return []
    if not loaded.initiator.committed:
        return [Ruling.VOID]
    rulings = [ruling for ruling in Ruling if _applies(loaded, ruling)]
    if decisive := [ruling for ruling in loaded.rulings if ruling in DECISIVE]:
        return [r for r in rulings if r in (*DECISIVE, *REMARKS) and r is not decisive[-1]]
    return rulings


def _cannot_reopen(loaded: LoadedContest, ruling: Ruling) -> str | None:
    reopens = loaded.contest.state is State.SETTLED and not loaded.verdict(ruling)
    return why_not_moved(loaded, Move.REOPEN) if reopens else None


def _available(loaded: LoadedContest) -> list[Ruling]:
    return [ruling for ruling in _fitting(loaded) if not _cannot_reopen(loaded, ruling)]


def _version(loaded: LoadedContest) -> int:
    return sum(entry.kind in (Kind.RULING, Kind.UNDO) for entry in loaded.history)


def _rulable(ctx: Context, contest_id: int) -> LoadedContest:
    ctx.require_navigator()
    loaded = LoadedContest.find(ctx, contest_id)
    if loaded.final:
        raise Refusal(
            f"{loaded.contest.title.capitalize()} no longer counts, so there is nothing to rule on."
        )
    return loaded


def _open_to(ctx: Context, contest_id: int, ruling: Ruling, version: int | None) -> LoadedContest:
    loaded = _rulable(ctx, contest_id)
    if version not in (None, _version(loaded)):
        raise Refusal("That contest has been ruled on since. Press More for a fresh menu.")
    if ruling not in _fitting(loaded):
        raise Refusal(
            f"That ruling does not fit {loaded.contest.title} as it stands. "
            "/navigator rule with no ruling lists those that do."
        )
    if why := _cannot_reopen(loaded, ruling):
        raise Refusal(
            f"That ruling would need throws, and {loaded.contest.title} cannot reopen: {why}. "
            "You can still name a winner, or void it."
        )
    return loaded


def ruling_menu(ctx: Context, contest_id: int) -> RulingMenu:
    """List the rulings that a Navigator can make on a contest."""
    loaded = _rulable(ctx, contest_id)
    result_id = loaded.contest.result_id
    result = ctx.store.ledger[result_id] if result_id and not loaded.audience.public else None
    return RulingMenu(
        view=contest_view(loaded),
        rulings=_available(loaded),
        version=_version(loaded),
        weaknesses=list(_weaknesses(loaded)),
        secret_outcome=entry_view(ctx, result) if result else None,
    )


def _weaknesses(loaded: LoadedContest) -> Iterator[tuple[str, str]]:
    for side in map(loaded.side, Role):
        character = loaded.character(side)
        if character is None or character.superior is Superior.RELEGATED:
            continue
        if weakness := repertoire_in_contest(loaded.ctx, side).sheet.weakness:
            yield character.name, weakness


def ruling_menu_for_card(ctx: Context, card_id: int) -> RulingMenu | ContestMenu:
    """Offer a Navigator the rulings on a card's contest, or a choice among its contests."""
    ctx.require_navigator()
    # A secret check's first contest may be hidden from a Navigator who can see the others.
    contests = LoadedContest(ctx, ctx.find(ctx.store.contests, card_id)).on_same_card()
    rulable = [loaded for loaded in contests if loaded.visible and not loaded.final] or contests[:1]
    if len(rulable) == 1:
        return ruling_menu(ctx, rulable[0].contest.id)
    return ContestMenu(list(map(contest_view, rulable)))


def rulable_contests(ctx: Context, ruling: Ruling | None = None, name: str = "") -> ContestMenu:
    """List what a Navigator can rule on, keeping only contests that `ruling` fits if one is given.

    Open contests come first, then this channel's recently settled ones, then recent secrets. Part
    of a character's `name` adds older secrets.
    """
    ctx.require_navigator()
    store, channel_id = ctx.store, ctx.actor.channel_id
    unsettled = store.contests.unsettled(ctx.guild_id)
    unsettled.sort(key=lambda contest: (contest.channel_id != channel_id, -contest.id))
    entries = store.ledger.latest(ctx.guild_id, channel_id, RECENT_ENTRIES)
    recent = dict.fromkeys(e.contest_id for e in entries if e.contest_id and e.result)
    contest_ids = list(recent)[:RECENT_CONTESTS]
    for name_key in dict.fromkeys(("", fold(name))):
        contest_ids += store.contests.settled_secrets(ctx.guild_id, name_key, RECENT_CONTESTS)
    found = (store.contests[contest_id] for contest_id in dict.fromkeys(contest_ids))
    settled = [contest for contest in found if contest.state is State.SETTLED]
    views = [
        contest_view(loaded)
        for loaded in (LoadedContest(ctx, contest) for contest in unsettled + settled)
        if loaded.visible and not loaded.final and (ruling is None or ruling in _available(loaded))
    ]
    return ContestMenu(views, ruling)


def typed_as(contest: Contest) -> int:
    """Give autocomplete's value for a contest: its number, or minus its id if a check or secret."""
    return contest.number if contest.number and not contest.is_check else -contest.id


def rule_typed(ctx: Context, number: int | None, ruling: Ruling | None) -> Entry | Asked:
    """Rule for a Navigator on the numbered contest, or ask which contest or ruling is meant.

    With no number, take this channel's only open contest, or else its only recent one.
    """
    ctx.require_navigator()
    if number is None:
        views = rulable_contests(ctx).views
        if not views:
            raise Refusal("There is no contest to rule on here.", Way.ACT)
        here = [v.contest for v in views if v.contest.channel_id == ctx.actor.channel_id]
        meant = [contest for contest in here if contest.unsettled] or here
        if len(meant) != 1:
            return _which_contest(ctx, ruling)
    elif len(meant := _bearing(ctx, number)) > 1:
        everyone = [LoadedContest(ctx, contest) for contest in meant]
        fitting = [one for one in everyone if not one.final and ruling in (None, *_available(one))]
        if fitting:
            return ContestMenu(list(map(contest_view, fitting)), ruling)
    return rule_or_ask(ctx, meant[0].id, ruling)


def _bearing(ctx: Context, number: int) -> list[Contest]:
    """List the visible contests with that number, and that of the record with it. Refuse if none.

    A negative number is a contest's id, from autocomplete.
    """
    store = ctx.store
    if number < 0:
        return [LoadedContest.find(ctx, -number).contest]
    found = store.contests.numbered(ctx.guild_id, number)
    record = store.ledger.numbered(ctx.guild_id, number)
    if record and record.contest_id and store.contests[record.contest_id] not in found:
        found.append(store.contests[record.contest_id])
    if found := only_visible(ctx, found):
        return found
    if record and not record.contest_id:
        raise Refusal(f"Record {number} is not about a contest. Leave the number out to pick one.")
    raise NotOnRecord


def _which_contest(ctx: Context, ruling: Ruling | None) -> ContestMenu:
    menu = rulable_contests(ctx, ruling)
    if not menu.views:
        raise Refusal("That ruling fits no recent contest. Leave it out to see those that do.")
    return menu


def rule_or_ask(
    ctx: Context,
    contest_id: int,
    ruling: Ruling | None,
    version: int | None = None,
    confirmed: int | None = None,
) -> Entry | Asked:
    """Make a Navigator's ruling, or first ask for the ruling, a defence or a confirmation.

    `version` is the menu's, and refused if outdated. `confirmed` is the fingerprint of the effects
    that they agreed to, and is asked for again if those have changed.
    """
    if ruling is None:
        return ruling_menu(ctx, contest_id)
    loaded = _open_to(ctx, contest_id, ruling, version)
    if ruling is Ruling.NAME_DEFENCE:
        return DefenceMenu(contest_view(loaded), defences(loaded), _version(loaded))
    # Having the bot throw only makes the move that an absent player would.
    if ruling not in THROWS_FOR:
        effects = rehearse(ctx, lambda trial: rule(trial, contest_id, ruling))
        weighty = effects.lasting or confirmed is not None
        if weighty and confirmed != effects.version:
            outdated = confirmed is not None
            return RulingPreview(contest_view(loaded), ruling, _version(loaded), effects, outdated)
    return rule(ctx, contest_id, ruling, version)


def rule(
    ctx: Context,
    contest_id: int,
    ruling: Ruling,
    version: int | None = None,
    defence: int | None = None,
) -> Entry | RulingMenu:
    """Make a Navigator's ruling at once, and give its entry or, for a secret, a fresh menu.

    `version` is the menu's, and refused if outdated. `defence` is the index of the defence to name.
    """
    loaded = _open_to(ctx, contest_id, ruling, version)
    if ruling is not Ruling.NAME_DEFENCE:
        entry = Referee(loaded).rule(ruling)
    elif defence is None:
        raise Refusal("Choose the defence from the menu.")
    else:
        entry = Referee(loaded).rule(ruling, defences(loaded)[defence])
    redraw_objections(ctx, loaded.contest)
    # A result that the ruling brought about is the message that tells of both.
    told = next((one for one in ctx.store.ledger.caused_by(entry.id) if one.result), entry)
    lift_voids(ctx, [one for one in loaded.history if one.id < entry.id], told)
    return entry if loaded.audience.public or loaded.final else ruling_menu(ctx, contest_id)


def void_unsettled(ctx: Context, contest_id: int) -> Entry | RulingMenu:
    """Void a stuck contest for a Navigator, unless it has settled since the button was posted."""
    ctx.require_navigator()
    if not ctx.find(ctx.store.contests, contest_id).unsettled:
        raise Refusal("That contest has been settled since. Press More on its outcome instead.")
    return rule(ctx, contest_id, Ruling.VOID)


def reveal(ctx: Context, contest_id: int) -> None:
    """Make a settled secret contest public, for a Navigator: number it and post its outcome."""
    loaded = _rulable(ctx, contest_id)
    contest = loaded.contest
    if loaded.audience.public or contest.is_check or not contest.result_id:
        raise Refusal("That contest has no secret outcome to reveal.", Way.PENDING)
    contest.secret, contest.number = False, contest.number or take_number(ctx, contest)
    ctx.store.contests.save(contest)
    involve(ctx, contest, *(side.character_id for side in loaded.sides))
    post_entry(ctx, ctx.store.ledger[contest.result_id])
