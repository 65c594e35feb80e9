"""Slash commands, one cog per subject: read the options, call the game, show the result."""

from cogs.contests import Contests
from cogs.dossier import Dossier
from cogs.navigator import Navigator
from cogs.npc import Npc
from cogs.personal import Personal, Privacy
from cogs.practice import Practice, Tourney
from cogs.scene import Game, Scene
from cogs.server import Help, Setup

# /help and docs/commands.md list the commands in this order.
COGS = (
    Help,
    Dossier,
    Contests,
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
