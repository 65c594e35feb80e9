"""Recording, in the transaction that causes it, that a message must be posted or redrawn."""

from bot.game.core.context import Place, Turn
from bot.store.posts import Post, PostKind, PostState

# A board gathers this many seconds of changes into one edit.
BOARD_DELAY = 10


def post(turn: Turn, place: Place, kind: PostKind, subject_id: int, to: int | None = None) -> None:
    owed = Post(
        guild_id=place.guild_id,
        destination=to or place.channel_id,
        kind=kind,
        subject_id=subject_id,
        created_at=turn.now,
        due_at=turn.now,
    )
    turn.followup.posted.append(turn.store.posts.add(owed))
    turn.followup.destinations.add(owed.destination)


def post_once(turn: Turn, place: Place, kind: PostKind, subject_id: int) -> None:
    """The contests of one round share a card, and so share its reminder."""
    earlier = turn.store.posts.about(kind, subject_id)
    if not any(owed.state is PostState.DUE and not owed.message_id for owed in earlier):
        post(turn, place, kind, subject_id)


def redraw(turn: Turn, kind: PostKind, subject_id: int) -> None:
    delay = BOARD_DELAY if kind is PostKind.BOARD else 0
    for shown in turn.store.posts.about(kind, subject_id):
        shown.revision += 1
        if shown.state is PostState.SHOWN:
            shown.state, shown.due_at = PostState.DUE, turn.now + delay
            if delay:
                turn.followup.wake_by(shown.due_at)
            else:
                turn.followup.destinations.add(shown.destination)
        turn.store.posts.save(shown)


def involve(turn: Turn, place: Place, *character_ids: int | None) -> None:
    """Put characters on the scene's board, if there is a scene."""
    if place.scene_id:
        for character_id in filter(None, character_ids):
            turn.store.scenes.enter(place.scene_id, character_id)
        redraw(turn, PostKind.BOARD, place.scene_id)
