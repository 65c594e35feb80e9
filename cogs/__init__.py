"""Slash commands, one cog per subject: read the options, call the game, show the result."""

from cogs.contests import Contests
from cogs.dossier import Dossier
from cogs.game import Game
from cogs.help import Help
from cogs.navigator import Navigator
from cogs.npc import Npc
from cogs.personal import Personal
from cogs.practice import Practice
from cogs.privacy import Privacy
from cogs.scene import Scene
from cogs.setup import Setup
from cogs.story import Story
from cogs.tourney import Tourney

COGS = (
    Help,
    Dossier,
    Contests,
    Story,
    Personal,
    Practice,
    Tourney,
    Npc,
    Navigator,
    Scene,
    Game,
    Setup,
    Privacy,
)
