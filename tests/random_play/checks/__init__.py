"""What must hold after every step. A check is made for a game, and reports to its record."""

from tests.random_play.checks.awaited import AwaitedAreTold
from tests.random_play.checks.books import BooksBalance
from tests.random_play.checks.erasure import ErasedDataIsGone
from tests.random_play.checks.replies import RepliesAreSound
from tests.random_play.checks.secrets import SecretsAreKept
from tests.random_play.checks.throws import OnlyRevealedThrowsShow

CHECKS = (
    RepliesAreSound,
    AwaitedAreTold,
    OnlyRevealedThrowsShow,
    SecretsAreKept,
    ErasedDataIsGone,
    BooksBalance,
)
