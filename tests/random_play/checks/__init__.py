"""What must hold in every game. A check is made for a game, and reports to its record."""

from tests.random_play.checks.agency import OnlyPlayersAct
from tests.random_play.checks.awaited import AwaitedAreTold
from tests.random_play.checks.books import BooksBalance
from tests.random_play.checks.confirmations import ConfirmationsHold
from tests.random_play.checks.erasure import ErasedDataIsGone
from tests.random_play.checks.pending import PendingIsComplete
from tests.random_play.checks.replies import RepliesAreSound
from tests.random_play.checks.secrets import LeaversAreNotTold, SecretsAreKept, WordsAreKept
from tests.random_play.checks.throws import OnlyRevealedThrowsShow
from tests.random_play.checks.turns import TurnsAreFair

CHECKS = (
    RepliesAreSound,
    AwaitedAreTold,
    OnlyPlayersAct,
    OnlyRevealedThrowsShow,
    SecretsAreKept,
    WordsAreKept,
    LeaversAreNotTold,
    ErasedDataIsGone,
    BooksBalance,
    ConfirmationsHold,
    TurnsAreFair,
    # It asks the model of turns who has yet to act.
    PendingIsComplete,
)
