"""The public card of a contest, a group or a round, and the calls that point back to it."""

from collections import Counter

from bot.game.parcels import Navigators
from bot.game.views import CardView, ContestView, SideView
from bot.rules.chain import chain, next_step
from bot.rules.levels import Level
from bot.store.contests import State
from bot.ui.message import DANGER, PRIMARY, Button, Message, embed
from bot.ui.presses import Press
from bot.ui.screens import wording
from bot.ui.text import bold, counted, escape, lines, mentions, names, relative, short

SHOWN_RULINGS = 2


def respond_button(card_id: int) -> Button:
    return Button("Respond", Press.RESPOND(card_id), PRIMARY)


def rule_button(card_id: int) -> Button:
    return Button("Rule", Press.RULE(card_id))


def _owners(views: list[ContestView], *, declarers: bool = True) -> list[int]:
    """Players who are awaited. Whoever has just declared needs no ping."""
    return list(
        dict.fromkeys(
            side.owner_id
            for view in views
            for side in view.awaited
            if side.character
            and side.owner_id
            and (declarers or side.character.id != view.contest.declarer_id)
        )
    )


def _due(views: list[ContestView]) -> str:
    deadlines = [view.deadline for view in views if view.deadline]
    if deadlines:
        return f"Deadline {relative(min(deadlines))} · "
    return "Past its deadline · " if any(view.contest.overdue for view in views) else ""


def card(view: CardView, navigators: Navigators) -> Message:
    if view.round:
        return _round(view, navigators)
    (contest,) = view.contests
    if contest.contest.state is State.GATHERING:
        return group(contest)
    if contest.contest.state is not State.OPEN:
        return Message(f"-# {wording.summary(contest, escape)} · Contest {view.id}")
    content = lines(
        f"{wording.icon(contest)} {wording.declared(contest)}",
        wording.action(contest),
        wording.assisting(contest),
        wording.matchup(contest),
        _rulings(contest),
        *(_status(side, navigators) for side in (contest.initiator, contest.defender)),
    )
    return Message(
        _with_footer(content, f"{_due([contest])}Contest {view.id}"),
        [[respond_button(view.id), rule_button(view.id)]],
        pings=[*_owners([contest], declarers=False), *navigators.users],
        role_pings=navigators.roles,
    )


def _with_footer(content: str, footer: str) -> str:
    """Only the longest names with every mark escaped can overflow; the last lines matter most."""
    kept = content.split("\n")
    while len("\n".join(kept)) + len(footer) > 1990:
        del kept[1]
    return lines(*kept, f"-# {footer}")


def _rulings(view: ContestView) -> str | None:
    shown = [f"⚖️ {wording.ruled(entry, view)}" for entry in view.rulings[-SHOWN_RULINGS:]]
    return lines(*shown) or None


def _status(side: SideView, navigators: Navigators) -> str | None:
    if side.awaited:
        person = mentions([side.owner_id]) if side.owner_id else navigator_mention(navigators)
        task = "throw" if side.stance else "defend" if side.stand_in else "defend and throw"
        return f"⏳ {escape(side.name)} to {task} ({person})"
    if side.thrown:
        return f"✅ {escape(side.name)} has thrown"
    return f"⚙️ The bot throws for {escape(side.name)}" if side.character else None


def navigator_mention(navigators: Navigators) -> str:
    roles = [f"<@&{role_id}>" for role_id in navigators.roles]
    return " ".join([*roles, mentions(navigators.users)]).strip() or "a Navigator"


def group(view: ContestView) -> Message:
    contest_id = view.contest.id
    content = lines(
        f"{wording.icon(view)} {wording.declared(view)}",
        wording.action(view),
        wording.assisting(view) or "Nobody assists yet. Press Join to help.",
        _chain(view),
        f"-# {escape(view.initiator.name)} or a Navigator presses Lock in when all are in.",
    )
    buttons = [
        Button("Join", Press.JOIN(contest_id), PRIMARY),
        Button("Leave", Press.LEAVE(contest_id)),
        Button("Lock in", Press.LOCK_GROUP(contest_id)),
        rule_button(contest_id),
    ]
    locks = f"Locks by itself {relative(view.deadline)} · " if view.deadline else ""
    return Message(_with_footer(content, f"{locks}Contest {contest_id}"), [buttons])


def _chain(view: ContestView) -> str:
    """Told in steps, so that nothing hints at the defender's level."""
    members = [
        (side, side.stance.level) for side in (view.initiator, *view.assistants) if side.stance
    ]
    leader, base = max(members, key=lambda member: member[1])
    assistants = len(view.assistants)
    raised, lowered = chain(base, assistants)
    reached = base.shifted(raised)
    so_far = f"{base.label} → {reached.label}" if raised else base.label
    down = f", and the defence drops {counted(lowered, 'level')}" if lowered else ""
    effect = f"makes it {reached.shifted(1).label}"
    if reached is Level.SUPERIOR:
        effect = "drops the defence a level"
    more = f"{next_step(base, assistants)} more {effect}."
    last = "More would change nothing." if lowered >= Level.SUPERIOR else more
    return f"⛓️ {escape(leader.name)} leads at {so_far}{down}. {last}"


def _round(view: CardView, navigators: Navigators) -> Message:
    again = Button("Again", Press.REPEAT_ROUND(view.round.id if view.round else None))
    attacks = counted(len(view.contests), "attack")
    if not view.unsettled:
        undone = all(contest.contest.state is State.UNDONE for contest in view.contests)
        text = f"-# A round of {attacks} is {'undone' if undone else 'over'} · Contest {view.id}"
        return Message(text, [[again]])
    owners = _owners(view.unsettled)
    (used, _), *others = Counter(
        wording.skill(c.initiator.stance) for c in view.contests
    ).most_common()
    weapon = view.contests[0].contest.weapon
    navigator = navigator_mention(navigators) if navigators.roles or navigators.users else ""
    return Message(
        lines(
            f"⚔️ **A round of {attacks}** with {used}{' and more' if others else ''}, {weapon}.",
            f"{mentions(owners)} {navigator}".strip() or None,
            f"-# {_due(view.unsettled)}Contest {view.id}",
        ),
        [[respond_button(view.id), again, rule_button(view.id)]],
        embed(lines(*map(_round_line, view.contests))),
        [*owners, *navigators.users],
        navigators.roles,
    )


def _round_line(view: ContestView) -> str:
    if not view.contest.unsettled:
        return f"✅ {wording.summary(view, short)}"
    helpers = f" and {len(view.assistants)} more" if view.assistants else ""
    return f"⏳ {short(view.initiator.name)}{helpers} → {short(view.defender.name)}"


def call(view: CardView, navigators: Navigators, mark: str) -> Message | None:
    """One line that alerts those awaited. None once there is nobody left to alert."""
    first = next(iter(view.unsettled), None)
    if first is None:
        return None
    footer = f"{_due(view.unsettled)}{mark}"
    if first.contest.state is State.GATHERING:
        owners = [first.initiator.owner_id] if first.initiator.owner_id else []
        waiting = f"⏳ The group of {bold(first.initiator.name)} waits to be locked in."
        buttons = [Button("Lock in", Press.LOCK_GROUP(view.id), PRIMARY)]
    else:
        owners = _owners(view.unsettled)
        awaited = dict.fromkeys(side.name for contest in view.unsettled for side in contest.awaited)
        waiting, buttons = f"⏳ Waiting on {names(awaited)}.", [respond_button(view.id)]
    navigator = navigator_mention(navigators) if navigators.roles or navigators.users else ""
    content = lines(f"{waiting} {mentions(owners)} {navigator}".strip(), f"-# {footer}")
    return Message(content, [buttons], None, [*owners, *navigators.users], navigators.roles)


def overdue(view: CardView, navigators: Navigators) -> Message:
    late = [contest for contest in view.unsettled if contest.contest.overdue]
    mark = f"Deadline of contest {view.id}"
    if not late:
        return Message(f"-# Dealt with · {mark}")
    absent = names(dict.fromkeys(contest.defender.name for contest in late))
    buttons = [Button("Name the defence", Press.RULE(view.id), PRIMARY)]
    if len(late) == 1:
        contest_id = late[0].contest.id
        buttons = [
            Button("Name the defence", Press.RULE_ON(contest_id), PRIMARY),
            Button("No Skill", Press.NAME_NO_SKILL(contest_id)),
            Button("Void", Press.VOID(contest_id), DANGER),
        ]
    content = lines(
        f"⏰ The deadline passed with no defence from {absent}. "
        f"It is for {navigator_mention(navigators)} to settle.",
        f"-# {mark}",
    )
    return Message(content, [buttons], pings=navigators.users, role_pings=navigators.roles)
