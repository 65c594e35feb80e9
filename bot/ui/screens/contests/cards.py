"""A contest's public card, and the pieces that other cards share with it."""

from bot.game.contests.views import CardView, ContestView, SideView
from bot.game.delivery.owed import Navigators
from bot.store.contests import State
from bot.ui.core.message import PRIMARY, Button, Message
from bot.ui.core.presses import Press
from bot.ui.core.text import escape, lines, mentions, relative
from bot.ui.screens.contests import wording

SHOWN_RULINGS = 2


def respond_button(card_id: int) -> Button:
    return Button("Respond", Press.RESPOND(card_id), PRIMARY)


def rule_button(card_id: int) -> Button:
    return Button("Rule", Press.RULE(card_id))


def awaited_players(views: list[ContestView], *, declarers: bool = True) -> list[int]:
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


def deadline(views: list[ContestView]) -> str:
    deadlines = [view.deadline for view in views if view.deadline]
    if deadlines:
        return f"Deadline {relative(min(deadlines))} · "
    return "Past its deadline · " if any(view.contest.overdue for view in views) else ""


def card(view: CardView, navigators: Navigators) -> Message:
    (contest,) = view.contests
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
        with_footer(content, f"{deadline([contest])}Contest {view.id}"),
        [[respond_button(view.id), rule_button(view.id)]],
        pings=[*awaited_players([contest], declarers=False), *navigators.users],
        role_pings=navigators.roles,
    )


def with_footer(content: str, footer: str) -> str:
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


def navigator_mention(navigators: Navigators, otherwise: str = "a Navigator") -> str:
    roles = [f"<@&{role_id}>" for role_id in navigators.roles]
    return " ".join([*roles, mentions(navigators.users)]).strip() or otherwise
