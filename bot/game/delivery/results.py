"""How a delivery went, and whether and when to try again."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game.core.context import Turn
from bot.game.core.outbox import BOARD_DELAY
from bot.game.core.pace import FIRST_RETRY, MINUTE
from bot.store.guilds import Dms
from bot.store.posts import Post, PostKind, PostState

SLOWEST_RETRY = 15 * MINUTE
# About a day of trying.
MOST_FAILURES = 100


class Delivery(Enum):
    SHOWN = auto()
    # Sent before, and perhaps out of date by now.
    FOUND = auto()
    # Never tried as an interaction's answer after all.
    RELEASED = auto()
    OBSOLETE = auto()
    FAILED = auto()
    IMPOSSIBLE = auto()


@dataclass(frozen=True)
class Receipt:
    post: Post
    delivery: Delivery
    message_id: int | None = None


def sign_for(turn: Turn, receipt: Receipt) -> bool:
    """Record how a delivery went. True if more is due at the same destination."""
    if post := turn.store.posts.get(receipt.post.id):
        post.message_id = receipt.message_id or post.message_id
        _advance(turn, post, receipt)
        turn.store.posts.save(post)
    return turn.store.posts.next_due(receipt.post.destination, turn.now) is not None


def _advance(turn: Turn, post: Post, receipt: Receipt) -> None:
    post.state = PostState.DUE
    match receipt.delivery:
        case Delivery.SHOWN | Delivery.FOUND:
            shown = receipt.post.revision if receipt.delivery is Delivery.SHOWN else 0
            post.failures = 0
            if post.revision == shown:
                post.state = PostState.SHOWN
            elif post.kind is PostKind.BOARD:
                _postpone(turn, post, BOARD_DELAY)
        case Delivery.RELEASED:
            post.tried_at = None
        case Delivery.OBSOLETE:
            post.state = PostState.SHOWN
        case Delivery.FAILED if post.failures < MOST_FAILURES:
            _postpone(turn, post, min(FIRST_RETRY * 2**post.failures, SLOWEST_RETRY))
            post.failures += 1
        case Delivery.FAILED | Delivery.IMPOSSIBLE:
            post.state = PostState.LOST
            unsent_dm = post.kind is PostKind.DM_PROMPT and not post.message_id
            if unsent_dm and turn.store.users.dms(post.destination) is Dms.ON:
                turn.store.users.set_dms(post.destination, Dms.BOUNCED)


def _postpone(turn: Turn, post: Post, seconds: int) -> None:
    post.due_at = turn.now + seconds
    turn.followup.wake_by(post.due_at)


def recover(turn: Turn) -> None:
    """The interactions that held posts back ended with the last process."""
    turn.store.posts.release_reserved()
