"""One moment of a recap, in words."""

from bot.core.feature import EntryView
from bot.core.skills import ANY_DEFENCE
from bot.display.text import bold, escape, lines, prose
from bot.features.contests.actions.entries import contest_of
from bot.features.contests.actions.views import ContestView
from bot.features.contests.screens import outcomes, wording
from bot.features.story.actions.moments import Moment
from bot.features.story.screens.words import heading, in_full, quoted
from bot.store.ledger import Kind, Result
from bot.ui.notices import sentence


def told(moment: Moment) -> str:
    if moment.words:
        return in_full(moment.words) if moment.in_full else heading(moment.words)
    event = "🤫 " * moment.secret + _event(moment.view, moment) if moment.view else None
    title = f"{'🤫 ' * moment.secret}🔎 {bold(moment.title)}" if moment.title else None
    if moment.clue is None:
        return lines(title, event)
    finder, clue = moment.clue
    return lines(title, event, f"🔍 {bold(finder)} finds a clue.", quoted(clue))


def _event(view: EntryView, moment: Moment) -> str:
    entry, contest = view.entry, contest_of(view)
    if entry.kind is Kind.NOTE:
        return f"{view.type.icon} {escape(entry.note or '')}"
    if contest and entry.result:
        return _result(view, contest, entry.result, fell=moment.fell)
    if contest and entry.kind is Kind.DECLARED:
        words, state = contest.initiator.words, " It comes to nothing." if contest.void else ""
        state = " It is not settled yet." if contest.contest.unsettled else state
        return lines(
            f"{wording.opening(contest)}{state}",
            wording.action(contest),
            prose(words.text) if words else None,
        )
    fell = _out_cold(view) if moment.fell and entry.kind is Kind.WOUND else ""
    return f"{view.type.icon} {sentence(view)}{fell}"


def _out_cold(view: EntryView) -> str:
    return f" {bold(view.character.name)} is out cold." if view.character else ""


def _result(view: EntryView, contest: ContestView, result: Result, *, fell: bool) -> str:
    stances = [
        result.initiator.stance,
        result.defender.stance if contest.defender.character else None,
    ]
    skills = [
        wording.skill(one)
        for one in stances
        if one and one.skill not in (contest.defender.name, ANY_DEFENCE)
    ]
    helpers = wording.assisting(contest)
    return lines(
        f"{outcomes.icon(contest, result)} {wording.headline(contest, result.verdict)}"
        f"{f' ({against})' if (against := ' against '.join(skills)) else ''}."
        f"{_out_cold(view) if fell else ''}",
        f"-# {helpers}" if helpers else None,
        None if contest.initiator.words else wording.action(contest),
        *outcomes.described(contest, lambda words: words is contest.defender.words),
    )
