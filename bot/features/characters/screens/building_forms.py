"""The forms of /dossier build."""

from dataclasses import replace

from bot import limits
from bot.display.presses import Press
from bot.display.text import bold, counted
from bot.features.characters.actions.building import Progress
from bot.features.characters.actions.choices import Step
from bot.ui.form import Form

# Room for six of the longest skills, and for a list that turns out too long.
_SKILLS_TEXT = 600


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
