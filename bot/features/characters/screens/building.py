"""The builder's message and forms: the choices so far, what is left to place, and the next step."""

from collections.abc import Iterable
from dataclasses import replace

from bot import limits
from bot.display.message import PRIMARY, Button, Menu, Message, Option, Row
from bot.display.presses import Press
from bot.display.text import bold, clip, counted, escape, lines, size
from bot.features.characters.actions.building import Progress
from bot.features.characters.actions.choices import Choices, Move, Offer, Step, Trade
from bot.rules.sheet import Rank, Skill, Trait
from bot.ui.views import Form

_LONGEST_MESSAGE = 2000
_RANK_ADVICE = {
    Rank.SUPERIOR: "Keep it narrow: Revolver, not Guns. It plays as GREAT until approved.",
    Rank.GLOBAL: "Name a broad field. Any unlisted skill of your Primary trait plays as FAIR.",
    Rank.GREAT: "These are what your character is known for.",
    Rank.GOOD: "A defence such as Dodge or Parry is worth having.",
    Rank.FAIR: "Whatever is not on the sheet plays as No Skill.",
}
# Room for six of the longest skills, and for a list that turns out too long.
_SKILLS_TEXT = 600


def draw(progress: Progress, *, resumed: bool = False) -> Message:
    rename = Button("Rename", Press.BUILD_RENAME())
    restart = [Button("Start over", Press.BUILD_RESTART())] if resumed else []
    if progress.step is Step.NAME:
        rename = Button("Choose another name", rename.custom_id, PRIMARY)
        kept = "Your skills are kept." if progress.build.choices.skills else None
        return Message(
            lines(progress.why_not and escape(progress.why_not), kept), [[rename, *restart]]
        )
    menus = [_menu(progress, move) for move, offer in progress.offers.items() if offer.options]
    back = [Button("Back", Press.BUILD_BACK(progress.version))] if progress.build.earlier else []
    rows: list[Row] = [*menus, _onward(progress), [*back, rename, *restart]]
    # Long names are cut only as far as the message needs.
    texts = (_text(progress, room, resumed=resumed) for room in (500, 60, 20))
    return Message(next(text for text in texts if size(text) <= _LONGEST_MESSAGE), rows)


def _text(progress: Progress, room: int, *, resumed: bool) -> str:
    choices = progress.build.choices
    left = ", ".join(f"{left} {rank}" for rank, left in choices.left.items())
    weakness = choices.trade.weakness
    return lines(
        "You have an unfinished character. Carry on, or start over.\n" if resumed else None,
        bold(progress.build.name),
        *_held(choices, room),
        f"Weakness: {escape(clip(weakness, room))}" if weakness else None,
        f"Left to place: {left}" if left else None,
        "",
        progress.notice and f"⚠ {escape(progress.notice)}",
        _instruction(progress, room),
    )


def _held(choices: Choices, room: int) -> list[str]:
    def by_rank(skills: list[Skill]) -> Iterable[str]:
        for rank in Rank:
            if names := [escape(clip(s.name, room)) for s in skills if s.rank is rank]:
                yield f"{rank}: {', '.join(names)}"

    if not choices.within(Trait.TERTIARY):
        return list(by_rank(choices.within(None)))
    return [
        lines(f"__{trait or 'Left to place'}__", *by_rank(skills))
        for trait in (*Trait, None)
        if (skills := choices.within(trait))
    ]


def _instruction(progress: Progress, room: int) -> str:
    choices = progress.build.choices
    if progress.step is Step.WEAKNESS:
        return "**Type the weakness** that balances your SUPERIOR skill."
    if rank := choices.placing:
        more = "more " if choices.at(rank) else ""
        wanted = counted(choices.left[rank], f"{more}{rank} skill")
        return f"**Choose {wanted}.** {_RANK_ADVICE[rank]}"
    if progress.step is Step.TERTIARY:
        return (
            "**Choose your Tertiary skills.** Traits sort skills into three groups, such as "
            "mind, body and charm, and Tertiary is your weakest."
        )
    if progress.step is Step.SECONDARY:
        first = escape(clip(choices.skills[0].name, room))
        return f"**Choose your Secondary skills.** The rest go to Primary, with {first}."
    if progress.why_not:
        return f"{escape(progress.why_not)} Then `/dossier build` brings you back here."
    return "**Ready to save.** Afterwards, `/dossier edit` can add a vocation or change anything."


def _onward(progress: Progress) -> list[Button]:
    version, choices = progress.version, progress.build.choices
    labels = {Move.ADD_TRAITS: "Add traits", Move.SORT: "Sort them for me"}
    if Move.SWAP_GREATS in progress.offers:
        labels[Move.SWAP_GREATS] = f"Keep {clip(choices.skills[1].name, 20)} in Primary instead"
    buttons = [
        Button(label, Press.BUILD_CHOOSE(version, move))
        for move, label in labels.items()
        if move in progress.offers
    ]
    match progress.step:
        case Step.WEAKNESS:
            return [Button("Type the weakness", Press.BUILD_TYPE(version), PRIMARY)]
        case Step.SKILLS:
            return [Button("Type my own", Press.BUILD_TYPE(version))]
        case Step.READY if not progress.why_not:
            return [Button("Save", Press.BUILD_SAVE(version), PRIMARY), *buttons]
    return buttons


def _menu(progress: Progress, move: Move) -> Menu:
    offer, version = progress.offers[move], progress.version
    # Values carry the version, since Discord keeps the ticks of values that the last step also had.
    options = [_option(f"{version}.{at}", option, move) for at, option in enumerate(offer.options)]
    custom_id = Press.BUILD_CHOOSE(version, move)
    placeholder = _placeholder(progress.build.choices, move, offer)
    return Menu(placeholder, custom_id, options, between=(offer.least, offer.most))


def _placeholder(choices: Choices, move: Move, offer: Offer) -> str:
    number = f"{offer.least} to {offer.most}" if offer.least < offer.most else offer.most
    traded = choices.trade.rank is not Rank.GREAT
    return {
        Move.SKILLS: f"Pick {counted(offer.most, f'{choices.placing} skill')}",
        Move.TRADE: "Or choose something else" if traded else "Or one GLOBAL or SUPERIOR",
        Move.REPLACE: "Replace some skills",
        Move.TERTIARY_GOOD: "First, one GOOD skill if you like",
        Move.TERTIARY: f"Pick {number} FAIR skills for Tertiary",
        Move.SECONDARY: f"Pick {number} skills for Secondary",
    }[move]


def _option(value: str, option: Skill | Trade, move: Move) -> Option:
    if isinstance(option, Skill):
        mixed = move in (Move.REPLACE, Move.SECONDARY)
        return Option(option.name, value, option.rank if mixed else None)
    if option.rank is Rank.GREAT:
        return Option("Two GREAT skills", value, "No trade")
    if option.rank is Rank.GLOBAL:
        return Option("GLOBAL", value, "FAIR in a whole trait, for both GREATs")
    label = f"SUPERIOR, with {option.weakness or 'my own weakness'}"
    return Option(label, value, "One narrow skill and a weakness, for both GREATs")


def name(present: str = "") -> Form:
    return Form(
        title="Build a character",
        custom_id=Press.BUILD_NAME(),
        label="Your character's name",
        max_length=limits.NAME,
        text=present,
    )


def starting_over(progress: Progress) -> Form:
    return replace(
        name(),
        title="Start over",
        custom_id=Press.BUILD_NAME(progress.version),
        help=f"Submitting this discards the unfinished {bold(progress.build.name)}.",
    )


def own_words(progress: Progress) -> Form:
    build = progress.build
    if progress.step is Step.WEAKNESS:
        return Form(
            title="Weakness",
            custom_id=Press.BUILD_WEAKNESS(),
            label="Your character's weakness",
            max_length=limits.WEAKNESS,
            text=build.refused,
            placeholder="Cannot refuse a wager",
        )
    rank, left = next(iter(build.choices.left.items()))
    return Form(
        title=f"Your own {rank} skills",
        custom_id=Press.BUILD_SKILLS(rank),
        label=f"Up to {counted(left, 'skill')}, one a line" if left > 1 else "The skill",
        max_length=_SKILLS_TEXT,
        text=build.refused,
        long=True,
    )
