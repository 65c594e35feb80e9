"""The one list of the features."""

from bot.core.feature import FEATURES
from bot.features.act.feature import FEATURE as ACT
from bot.features.care.feature import FEATURE as CARE
from bot.features.challenges.feature import FEATURE as CHALLENGES
from bot.features.characters.feature import FEATURE as CHARACTERS
from bot.features.club.feature import FEATURE as CLUB
from bot.features.contests.feature import FEATURE as CONTESTS
from bot.features.games.feature import FEATURE as GAMES
from bot.features.groups.feature import FEATURE as GROUPS
from bot.features.imports.feature import FEATURE as IMPORTS
from bot.features.killing.feature import FEATURE as KILLING
from bot.features.npcs.feature import FEATURE as NPCS
from bot.features.practice.feature import FEATURE as PRACTICE
from bot.features.privacy.feature import FEATURE as PRIVACY
from bot.features.rulings.feature import FEATURE as RULINGS
from bot.features.scenes.feature import FEATURE as SCENES
from bot.features.server.feature import FEATURE as SERVER
from bot.features.story.feature import FEATURE as STORY
from bot.features.tourneys.feature import FEATURE as TOURNEYS
from bot.features.turns.feature import FEATURE as TURNS


def register_features() -> None:
    """Give the core its features. `Feature` says which of its hooks depend on this order."""
    FEATURES.register(
        TURNS,
        CARE,
        KILLING,
        CHALLENGES,
        GROUPS,
        CONTESTS,
        RULINGS,
        NPCS,
        CHARACTERS,
        IMPORTS,
        CLUB,
        SCENES,
        STORY,
        GAMES,
        PRACTICE,
        TOURNEYS,
        PRIVACY,
        SERVER,
        ACT,
    )
