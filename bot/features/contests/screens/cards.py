"""The public messages of open contests: each kind of card, the calls, and offers to step in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.core.tasks import awaited_names
from bot.display.message import (
    DANGER,
    NOBODY,
    PRIMARY,
    Button,
    Frame,
    Menu,
    Message,
    Option,
    Panel,
    Pings,
)
from bot.display.presses import Press
from bot.display.text import bold, clip, counted, escape, lines, names, prose, relative, short, size
from bot.features.contests.actions.awaiting import Need, SecretCall
from bot.features.contests.actions.circumstances import describe
from bot.features.contests.actions.responding import Prompt
from bot.features.contests.actions.views import CardView, ContestView, GroupView, SideView
from bot.features.contests.screens import wording
from bot.rules.contest import Role
from bot.rules.sheet import Basis
from bot.store.contests import Round, StandIn, State

_TASKS = {Need.DEFEND: "defend", Need.DEFEND_AND_THROW: "defend and throw", Need.THROW: "throw"}
# What is left of a message beside the longest heading and 25 mentions.
_CHECK_ROOM = 3100


def card(view: CardView, frame: Frame) -> Message:
    """Draw the card of a check, a round, a gathering group or a single contest."""
    first = view.contests[0]
    if first.contest.is_check:
        return check_card(view, frame)
    if view.round:
        return _round_card(view, view.round, frame)
    return _group_card(first, frame) if first.group else _single_card(view, frame)


def _single_card(view: CardView, frame: Frame) -> Message:
    (contest,) = view.contests
    words = contest.initiator.words
    story = prose(words.text) if words and words.on_card else None
    if story and not contest.contest.under_way:
        undone = "Undone · " if contest.contest.state is State.UNDONE else ""
        ending = f"-# {'Void · ' if contest.void else undone}{view.mark}"
        won = wording.summary(contest) if contest.contest.winner and not view.told else None
        return Message(lines(wording.opening(contest), wording.action(contest), story, won, ending))
    if not contest.contest.under_way:
        # Who won is for the outcome to tell, if that could be posted.
        brief = wording.sides if contest.contest.winner and view.told else wording.summary
        return Message(f"-# {brief(contest, escape)} · {view.mark}", obsolete=view.told)
    first, second = sorted((contest.defender, contest.initiator), key=lambda side: not side.need)
    wanted = _status(first, frame.navigators) or ""
    content = lines(
        f"{wording.opening(contest)} {wanted}".strip(),
        wording.action(contest),
        story,
        wording.entered_for(contest, [role for role in Role if contest.side(role).spoken]),
        wording.assisting(contest),
        wording.matchup(contest),
        *wording.latest_rulings(contest.rulings, contest, wording.SHOWN_RULINGS),
        _status(second, frame.navigators),
        f"-# {_deadline_note([contest])}{view.mark}",
    )
    return Message(
        content, [[_respond_button(view.id), wording.more_button(view.id)]], pings=frame.pings
    )


def _status(side: SideView, navigators: Pings) -> str | None:
    if side.need:
        person = Pings.of(side.player_id) or navigators or "a Navigator"
        left = (
            ", since their player is not here" if side.character and side.character.absent else ""
        )
        return f"⏳ {escape(side.name)} to {_TASKS[side.need]} ({person}{left})"
    if side.thrown:
        return f"✅ {escape(side.name)} has thrown"
    return f"⚙️ The bot throws for {escape(side.name)}" if side.character else None


def _group_card(view: ContestView, frame: Frame) -> Message:
    contest_id = view.contest.id
    leave = [Button("Leave", Press.LEAVE(contest_id))] if view.assistants else []
    join = Button("Join", Press.JOIN(contest_id), PRIMARY)
    pings = frame.pings if view.group and view.group.invited else NOBODY
    buttons = [join, *leave, _lock_button(view), wording.more_button(contest_id)]
    return Message(group_text(view, pings), [buttons], pings=pings)


def private_group_card(seen: Prompt) -> Message:
    """Draw a gathering group in private, with Lock in and, if allowed, Describe as its buttons."""
    describe = (
        [wording.describe_button(seen.view.contest.id, seen.role)] if seen.may_describe else []
    )
    return Message(group_text(seen.view), [[_lock_button(seen.view), *describe]])


def _lock_button(view: ContestView) -> Button:
    return Button("Lock in", Press.LOCK_GROUP(view.contest.id))


def group_text(view: ContestView, pings: Pings = NOBODY) -> str:
    """Say who is in a gathering group, and how the group gets locked in."""
    declarer = view.initiator.character
    locks = f"Locks by itself {relative(view.deadline)} · " if view.deadline else ""
    locker = escape(declarer.name) if declarer and declarer.standing else "Any of the group"
    invited = names(one.name for one in view.group.invited) if view.group else ""
    # The lineup names the skill that leads, which may not be the declarer's.
    without_skill = replace(view, initiator=replace(view.initiator, stance=None))
    return lines(
        wording.opening(without_skill),
        wording.action(view),
        *(_lineup(view.group) if view.group else []),
        f"Invited to join again: {invited} {pings}".strip() if invited else None,
        f"-# {locker} or a Navigator presses Lock in when all are in.",
        f"-# {locks}{view.mark}",
    )


def _lineup(group: GroupView) -> list[str | None]:
    assistants, fallen = (names(c.name for c in some) for some in (group.assistants, group.fallen))
    steps = f", and the chain gives {counted(group.steps, 'step')}" if group.steps else ""
    return [
        f"⛓️ {escape(group.leader.name)} leads with {escape(group.skill)}{steps}.",
        f"Assisting: {assistants}" if assistants else "Nobody assists yet. Press Join to help.",
        f"Cannot help now: {fallen}" if fallen else None,
    ]


def _round_card(view: CardView, sent: Round, frame: Frame) -> Message:
    again = [Button("Again", Press.REPEAT_ROUND(sent.id))] if view.can_repeat else []
    attacks, ending = counted(len(view.contests), "attack"), view.mark
    if not view.unsettled:
        undone = all(contest.contest.state is State.UNDONE for contest in view.contests)
        text = f"-# A round of {attacks} is {'undone' if undone else 'over'} · {ending}"
        results = [] if view.told else map(_round_line, view.contests)
        return Message(lines(*results, text), [again], obsolete=view.told and not again)
    skills = Counter(wording.skill(one.initiator.stance) for one in view.contests)
    (used, _), *others = skills.most_common()
    pings, more = frame.pings, " and more" if others else ""
    wanted = f"Press Respond. {pings}" if pings else ""
    return Message(
        f"⚔️ **A round of {attacks}** with {used}{more}, {sent.weapon}. {wanted}".strip(),
        [[_respond_button(view.id), *again, wording.more_button(view.id, whole_card=True)]],
        Panel(
            lines(*(_round_line(one) + _number(one, view) for one in view.contests)),
            footer=_deadline_note(view.unsettled) + ending,
        ),
        pings,
    )


def _round_line(view: ContestView) -> str:
    if not view.contest.unsettled:
        return f"{'✅' if view.contest.winner else '➖'} {wording.summary(view, short)}"
    attacker = " (attacker to throw)" if view.initiator.need else ""
    helpers = f" and {len(view.assistants)} more" if view.assistants else ""
    return f"⏳ {short(view.initiator.name)}{helpers} → {short(view.defender.name)}{attacker}"


def _number(one: ContestView, view: CardView) -> str:
    return f" · {one.contest.number}" if len(view.contests) > 1 else ""


def check_card(view: CardView, frame: Frame) -> Message:
    """Draw a check's card, with a line for each character who meets the check."""
    first, ending = view.contests[0], view.mark
    skill, obstacle = first.defender.name, first.defender.stance
    if all(one.contest.state is State.UNDONE for one in view.contests):
        return Message(f"-# A check of {escape(skill)} is undone · {ending}", obsolete=True)
    pings = frame.pings
    level = f", {obstacle.level.label} to beat" if obstacle else ""
    wanted = f"Press Respond and throw. {pings}" if view.unsettled else ""
    title = first.terms.title
    lead = f"{bold(title)}: a" if title else "A"
    content = lines(f"🔎 {lead} check of {bold(skill)}{level}. {wanted}".strip(), _secrecy(first))
    buttons = [_respond_button(view.id)] if view.unsettled else []
    buttons += wording.clue_button(*view.contests)
    if not first.contest.secret:
        buttons.append(wording.more_button(view.id, whole_card=True))
    elif any(one.rulable for one in view.contests):
        buttons.append(wording.ruling_button(Press.RULE(view.id)))
    # An edge's reason is cut as far as it takes to show every result.
    for room in (60, 20, 0):
        body = lines(*(_check_line(one, room) for one in view.contests))
        if size(body) <= _CHECK_ROOM:
            break
    results = Panel(body, footer=_deadline_note(view.unsettled) + ending)
    return Message(content, [buttons], results, pings)


def _secrecy(view: ContestView) -> str | None:
    if not view.contest.secret:
        return None
    clue = " Those who succeed get the clue, and no word of the check." if view.clue_id else ""
    return f"🤫 Secret: the bot has thrown, and nobody else is told.{clue}"


def _check_line(view: ContestView, room: int) -> str:
    name, result = short(view.initiator.name), view.outcome.result if view.outcome else None
    if view.contest.unsettled:
        return f"⏳ {name}{' is choosing a skill' * (view.initiator.need is Need.BRING)}"
    if result is None or result.verdict.winner is None:
        return f"➖ {name}: no result"
    verdict, stance, edge = result.verdict, result.initiator.stance, result.initiator.edge
    details = []
    if stance and (stance.skill != view.defender.name or stance.basis is Basis.GLOBAL):
        brought = replace(stance, skill=clip(stance.skill, room or 8))
        details.append(wording.with_level(brought, verdict.levels and verdict.levels.initiator))
    elif stance and verdict.levels:
        details.append(wording.level(stance, verdict.levels.initiator))
    details += ["entered by a Navigator"] if result.initiator.spoken else []
    details += ["thrown by the bot"] if result.initiator.stand_in is StandIn.DEADLINE else []
    reason = clip(edge.reason, room) if edge and edge.reason and room else None
    details += [f"edge {escape(describe(edge.levels, reason))}"] if edge else []
    details += [" + ".join(map(str, verdict.throws))] if verdict.throws else []
    told = f"✅ {name} succeeds" if verdict.winner is Role.INITIATOR else f"❌ {name} fails"
    return lines(told, f"-# {' · '.join(details)}" if details else None)


def call(view: CardView, frame: Frame) -> Message | None:
    """Draw the call or reminder that pings the card's awaited characters. None without any."""
    awaited = view.players_awaited
    if not awaited:
        return None
    if awaited[0].need is Need.LOCK:
        waiting = f"⏳ The group of {bold(awaited_names(awaited)[0])} waits to be locked in."
        button = Button("Lock in", Press.LOCK_GROUP(awaited[0].subject_id), PRIMARY)
    else:
        waiting, button = (
            f"⏳ Waiting on {names(awaited_names(awaited))}.",
            _respond_button(view.id),
        )
    orphaned = [task for task in awaited if task.character and task.character.absent]
    absent = names(awaited_names(orphaned))
    left = f"The player of {absent} is not on the server, so a Navigator responds."
    content = lines(
        f"{_call_subject(view)} {waiting} {frame.pings}".strip(),
        left if absent else None,
        f"-# {_deadline_note(view.unsettled)}{frame.mark}",
    )
    return Message(content, [[button]], pings=frame.pings)


def _call_subject(view: CardView) -> str:
    first, *others = view.contests
    if not others:
        return wording.opening(first)
    if first.contest.is_check:
        return f"{wording.icon(first)} A check of {bold(first.defender.name)}."
    return f"{wording.icon(first)} A round of {counted(len(view.contests), 'attack')}."


def overdue(view: CardView, frame: Frame) -> Message | None:
    """Draw the call for a Navigator to settle the card's overdue defences. None without any."""
    late = [contest for contest in view.contests if contest.contest.state is State.OVERDUE]
    if not late:
        return None
    absent = names(dict.fromkeys(contest.defender.name for contest in late))
    against = names(dict.fromkeys(contest.initiator.name for contest in late))
    buttons = [Button("Name the defence", Press.RULE(view.id), PRIMARY)]
    if len(late) == 1:
        contest_id = late[0].contest.id
        buttons = [
            Button("Name the defence", Press.ASK_DEFENCE(contest_id), PRIMARY),
            Button("No Skill", Press.NAME_NO_SKILL(contest_id)),
            Button("Void", Press.VOID(contest_id), DANGER),
        ]
    content = lines(
        f"⏰ The deadline passed with no defence from {absent} against {against}. "
        f"It is for {frame.pings or 'a Navigator'} to settle.",
        f"-# {frame.mark}",
    )
    return Message(content, [buttons], pings=frame.pings)


def secret(seen: SecretCall, frame: Frame) -> Message | None:
    """Draw the call to a secret contest for the Navigators' channel. None once none is needed."""
    told = lines(f"🤫 A secret waits on a Navigator. {frame.pings}".strip(), f"-# {frame.mark}")
    button = Button("See what waits", Press.PENDING(), PRIMARY)
    return Message(told, [[button]], pings=frame.pings) if seen.tasks else None


def secret_by_dm(seen: SecretCall, frame: Frame) -> Message | None:
    """Draw the DM that sends a Navigator to /pending for a secret. None once none is needed."""
    told = f"🤫 A secret waits on a Navigator in {bold(frame.server)}. Run `/pending` there."
    return Message(lines(told, f"-# {frame.mark}")) if seen.tasks else None


def offer(view: ContestView, frame: Frame) -> Message | None:
    """Draw a friend's offer to step in. None once it is answered or has lapsed."""
    if view.shield is None:
        return None
    pings, contest_id = frame.pings, view.contest.id
    content = lines(
        f"🛡️ {bold(view.shield.name)} offers to step in for {bold(view.defender.name)}, "
        f"and face {bold(view.initiator.name)} instead. {pings}".strip(),
        f"-# {frame.mark}",
    )
    buttons = [
        Button("Accept", Press.ANSWER_OFFER(contest_id, view.shield.id, True), PRIMARY),
        Button("Decline", Press.ANSWER_OFFER(contest_id, view.shield.id, False)),
    ]
    return Message(content, [buttons], pings=pings)


def step_in_menu(card_id: int, attacks: Sequence[ContestView]) -> Message:
    """Ask which of a round's attacks a friend steps into."""
    options = [
        Option(view.defender.name, view.contest.id, f"attacked by {view.initiator.name}")
        for view in attacks
    ]
    menu = Menu("Choose", Press.STEP_IN_ROUND(card_id), options)
    return Message("For whom do you step in?", [menu])


def _respond_button(card_id: int) -> Button:
    return Button("Respond", Press.RESPOND(card_id), PRIMARY)


def _deadline_note(views: list[ContestView]) -> str:
    deadlines = [view.deadline for view in views if view.deadline]
    if deadlines:
        return f"Deadline {relative(min(deadlines))} · "
    return "Past its deadline · " if any(v.contest.state is State.OVERDUE for v in views) else ""
