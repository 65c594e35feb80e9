"""The sentences and buttons that a contest's cards, prompts, outcomes and transcripts share."""

from collections.abc import Callable, Sequence

from bot.display.message import PRIMARY, Button
from bot.display.presses import Press
from bot.display.text import bold, counted, escape, lines, names
from bot.features.contests.actions.circumstances import describe
from bot.features.contests.actions.views import ContestView
from bot.rules.contest import Mode, Reason, Role, Throws, favoured, mode, winner
from bot.rules.contest import reason as contest_reason
from bot.rules.levels import Level, Levels
from bot.rules.rulings import YIELDS, Ruling, Verdict
from bot.rules.sheet import Basis, Stance
from bot.store.contests import Edge, State
from bot.store.ledger import Entry, Voided

SHOWN_RULINGS = 2
HOW_TO_WIN = (
    "Add the two throws. The better skill wins on an odd total or a tie, and outright from two "
    "levels up. At equal levels, whoever began wins on an odd total."
)
_UNTIL = "until one is assisted or gets an edge"
# {i} is the initiator and {d} the defender.
_RULINGS = {
    Ruling.NAME_DEFENCE: "name the defence for {d}",
    Ruling.THROW_FOR_INITIATOR: "the bot throws for {i}",
    Ruling.THROW_FOR_DEFENDER: "the bot throws for {d}",
    Ruling.NONSENSICAL: "the defence is nonsensical",
    Ruling.NO_SKILL: "the defence counts as No Skill",
    Ruling.INITIATOR_NO_SKILL: "the skill of {i} counts as No Skill",
    Ruling.IN_FULL: "the skill of {i} counts in full",
    Ruling.NO_RETRY: "{i} cannot try this again",
    Ruling.SKILL_STANDS: "the skill stands",
    Ruling.DENY_INITIATOR_GLOBAL: "the GLOBAL claim of {i} is denied",
    Ruling.DENY_DEFENDER_GLOBAL: "the GLOBAL claim of {d} is denied",
    Ruling.INITIATOR_UP: "a level up for {i}",
    Ruling.INITIATOR_DOWN: "a level down for {i}",
    Ruling.DEFENDER_UP: "a level up for {d}",
    Ruling.DEFENDER_DOWN: "a level down for {d}",
    Ruling.INITIATOR_WINS: "{i} wins by roleplay",
    Ruling.DEFENDER_WINS: "{d} wins by roleplay",
    Ruling.STALEMATE: "stalemate, and nobody is harmed",
    Ruling.VOID: "the contest is void",
    Ruling.INITIATOR_YIELDS: "{i} yields",
    Ruling.DEFENDER_YIELDS: "{d} yields",
}
_VOIDED = {
    Voided.SIDE_GONE: "a side has died or left the game",
    Voided.KNOCKED_OUT: "the defender was knocked out first",
    Voided.SCENE_ENDED: "its scene has ended",
    Voided.TAKEN_OUT: "somebody whom it awaited was taken out of the scene",
    Voided.CHALLENGE_OVER: "another attempt has ended the challenge",
}
_UNEQUAL = {
    Reason.ODD: "odd, so the higher skill wins",
    Reason.TIE: "a tie, so the higher skill wins",
    Reason.EVEN: "even and no tie, so the lower skill wins",
}


def ruling_phrase(ruling: Ruling, initiator: str, defender: str) -> str:
    template = _RULINGS[ruling]
    return (template[0].upper() + template[1:]).format(i=initiator, d=defender)


def opponent(view: ContestView) -> str:
    """Name the defending side in a ruling. A check is “the check”, since its name is a skill."""
    return "the check" if view.contest.is_check else view.defender.name


def who(entry: Entry) -> str:
    """Name the person who made the entry, or the bot."""
    return escape(entry.actor_name) if entry.actor_name else "the bot"


def ruled(entry: Entry, view: ContestView) -> str:
    """Word a ruling with who made it, or else a yield or a void or stalemate of the bot's own."""
    initiator, defender = escape(view.initiator.name), escape(opponent(view))
    if entry.ruling is None:
        raise ValueError(f"entry {entry.id} is no ruling")
    if entry.ruling in YIELDS.values():
        return f"{ruling_phrase(entry.ruling, initiator, defender)}, as agreed in roleplay."
    if entry.ruling is Ruling.STALEMATE and entry.note:
        return f"The stalemate of {initiator} and {defender} lasts, {_UNTIL}."
    if entry.ruling is Ruling.VOID and entry.note:
        return f"The contest is void, because {_VOIDED[Voided(entry.note)]}."
    phrase = _RULINGS[entry.ruling].format(i=initiator, d=defender)
    if entry.ruling is Ruling.NAME_DEFENCE and entry.note:
        phrase = f"{defender} defends with {escape(entry.note)}"
    if entry.ruling is Ruling.STALEMATE and view.contest.weapon:
        phrase += f". It lasts {_UNTIL}"
    return f"Ruling by {who(entry)}: {phrase}."


def latest_rulings(rulings: Sequence[Entry], view: ContestView, most: int) -> list[str]:
    """Word the last `most` rulings, a line each, after a count of the earlier ones."""
    earlier = [f"⚖️ {counted(len(rulings) - most, 'earlier ruling')}, and:"] * (len(rulings) > most)
    return [*earlier, *(f"⚖️ {ruled(entry, view)}" for entry in rulings[-most:])]


def icon(view: ContestView) -> str:
    return view.purpose.icon or ("⚔️" if view.contest.weapon else "🎭")


def skill(stance: Stance | None) -> str:
    if stance is None:
        return "no skill named"
    return escape(stance.skill) + (" (GLOBAL claim)" if stance.basis is Basis.GLOBAL else "")


def _filled(template: str, view: ContestView, name: Callable[[str], str]) -> str:
    other = view.patient if view.patient is not view.initiator.character else None
    patient = name(other.name) if other else "their own wounds"
    return template.format(i=name(view.initiator.name), d=name(view.defender.name), p=patient)


def declared(view: ContestView) -> str:
    contest = view.contest
    weapon = f", {contest.weapon}" if contest.weapon else ""
    # Erasure takes the skill of an initiator whose group was never locked.
    using = f" with {skill(view.initiator.stance)}" if view.initiator.stance else ""
    return f"{_filled(view.purpose.declared, view, bold)}{using}{weapon}."


def opening(view: ContestView) -> str:
    """Write the first line of a message about a contest that has no outcome yet."""
    return f"{icon(view)} {declared(view)}"


def action(view: ContestView) -> str | None:
    """Quote the action that the declarer typed, if any."""
    return f"*“{escape(view.action)}”*" if view.action else None


def entered_for(view: ContestView, roles: Sequence[Role]) -> str | None:
    whom = " and ".join(escape(view.side(role).name) for role in roles)
    return f"🗣️ Entered for {whom} by a Navigator." if roles else None


def assisting(view: ContestView) -> str | None:
    return f"Assisting: {names(side.name for side in view.assistants)}" if view.assistants else None


def level(stance: Stance, effective: Level) -> str:
    """Name the level played, as “original → effective” if the two differ."""
    if effective is not stance.level:
        return f"{stance.level.label} → {effective.label}"
    return effective.label


def with_level(stance: Stance | None, effective: Level | None) -> str:
    if stance is None or effective is None:
        return skill(stance)
    if stance.skill == stance.level.label:
        return level(stance, effective)
    return f"{skill(stance)} {level(stance, effective)}"


def matchup(view: ContestView, *, with_stakes: bool = True) -> str | None:
    """Word both sides' skills, levels and edges and, `with_stakes`, which totals win.

    None until the defence is named, or while it is hidden from the viewer.
    """
    if view.levels is None:
        return None
    initiator = with_level(view.initiator.stance, view.levels.initiator)
    defender = with_level(view.defender.stance, view.levels.defender)
    orders = " (standing orders)" if view.defender.by_orders else ""
    wins_on = "an odd total" if mode(view.levels) is Mode.EQUAL else "an odd total or a tie"
    ahead = escape(view.side(favoured(view.levels)).name)
    if view.contest.is_check:
        # A check's obstacle is named after the skill, and must not read as a character.
        defender = f"a {view.levels.defender.label} check"
        ahead = ahead if favoured(view.levels) is Role.INITIATOR else "the check"
    stakes = f"{mode(view.levels).name}: {ahead} wins on {wins_on}."
    held = edges(view, view.initiator.edge, view.defender.edge)
    return lines(f"{initiator} against {defender}{orders}.", held, stakes if with_stakes else None)


def what_wins(view: ContestView, role: Role) -> str:
    """Say which totals win for a side, or only the general rule while the levels are hidden."""
    if view.levels is None:
        return HOW_TO_WIN
    ahead, equal = favoured(view.levels) is role, mode(view.levels) is Mode.EQUAL
    if ahead:
        return f"You win on an odd total{'' if equal else ' or a tie'}."
    return f"You win on an even total{'' if equal else ' that is no tie'}."


def edges(view: ContestView, initiators: Edge | None, defenders: Edge | None) -> str | None:
    told = [
        f"↕️ {escape(side.name)} has an edge of {escape(describe(edge.levels, edge.reason))}."
        for side, edge in ((view.initiator, initiators), (view.defender, defenders))
        if edge
    ]
    return lines(*told) or None


def why(levels: Levels, throws: Throws | None, *, obstacle: bool = False) -> str:
    """Say why a contest came out as it did: the gap in levels, or the total of the throws.

    With `obstacle`, equal levels are worded as an attempt that succeeds or fails.
    """
    if throws is None or (found := contest_reason(levels, throws)) is Reason.GAP:
        return "Two or more levels apart, so the higher skill wins without a throw"
    total = f"{throws.initiator} + {throws.defender}"
    if mode(levels) is Mode.EQUAL:
        won = winner(levels, throws)
        attempt = f"attempt {'succeeds' if won is Role.INITIATOR else 'fails'}"
        return (
            f"Equal levels and {total} is {found}, so the {attempt if obstacle else f'{won} wins'}"
        )
    return f"{total} is {_UNEQUAL[found]}"


def headline(view: ContestView, verdict: Verdict, name: Callable[[str], str] = bold) -> str:
    """Say who won or yielded the contest, or that it is void or a stalemate."""
    initiator, defender = name(view.initiator.name), name(view.defender.name)
    won = verdict.winner is Role.INITIATOR
    if verdict.winner is None:
        ending = "void" if verdict.ruling is Ruling.VOID else "stalemate"
        return f"{initiator} against {defender}: {ending}"
    if verdict.ruling in YIELDS.values() and view.defender.character:
        return f"{defender} yields to {initiator}" if won else f"{initiator} yields to {defender}"
    return _filled(view.purpose.won if won else view.purpose.lost, view, name)


def summary(view: ContestView, name: Callable[[str], str] = bold) -> str:
    """Sum a contest up in a few words: its result, or that it is open or undone."""
    if view.outcome and view.outcome.result:
        return headline(view, view.outcome.result.verdict, name)
    state = "undone" if view.contest.state is State.UNDONE else "open"
    return f"{sides(view, name)}: {state}"


def sides(view: ContestView, name: Callable[[str], str] = bold) -> str:
    return f"{name(view.initiator.name)} against {name(view.defender.name)}"


def versus(levels: Levels) -> str:
    return f"{levels.initiator.label} against {levels.defender.label}"


def more_button(contest_id: int, *, whole_card: bool = False) -> Button:
    return Button("More", Press.MORE(contest_id, whole_card or None))


def describe_button(contest_id: int, role: Role) -> Button:
    return Button("Describe", Press.DESCRIBE(contest_id, role))


def ruling_button(custom_id: str) -> Button:
    return Button("Make a ruling", custom_id, PRIMARY)


def clue_button(*contests: ContestView) -> list[Button]:
    """Offer Read for the clue, once somebody has succeeded in a public check or challenge."""
    earned = [one for one in contests if one.contest.winner is Role.INITIATOR and one.clue_id]
    public = earned and not earned[0].contest.secret
    return [Button("Read", Press.READ(earned[0].clue_id), PRIMARY)] if public else []
