"""Recording, in the transaction that causes it, that a message must be posted or redrawn."""

from bot.core.context import Context, Place
from bot.features.challenges.tables import Challenges
from bot.features.killing.tables import Intents
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.posts import DM_KINDS, Post, PostKind, PostState

# A board gathers this many seconds of changes into one edit.
BOARD_DELAY = 10
CARD_AND_CALLS = (PostKind.CARD, PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE)


def post(
    ctx: Context, place: Place, kind: PostKind, subject_id: int, to: int | None = None
) -> None:
    latest = ctx.store.posts.latest_message_id
    owed = Post(
        guild_id=place.guild_id,
        destination=to or place.channel_id,
        kind=kind,
        subject_id=subject_id,
        created_at=ctx.now,
        due_at=ctx.now,
        after_id=ctx.actor.interaction_id or latest(place.guild_id) or place.channel_id,
    )
    ctx.after_commit.posted.append(ctx.store.posts.add(owed))
    ctx.after_commit.destinations.add(owed.destination)


def post_once(ctx: Context, place: Place, kind: PostKind, subject_id: int) -> None:
    """The contests of one round share a card, and so share its calls."""
    if not any(owed.undrawn for owed in ctx.store.posts.about(subject_id, kind)):
        post(ctx, place, kind, subject_id)


def redraw(ctx: Context, subject_id: int, *kinds: PostKind) -> None:
    for shown in ctx.store.posts.about(subject_id, *kinds):
        redraw_post(ctx, shown)


def redraw_post(ctx: Context, shown: Post) -> None:
    shown.revision += 1
    if shown.state is PostState.SHOWN and shown.message_id:
        delay = BOARD_DELAY if shown.kind is PostKind.BOARD else 0
        shown.state, shown.due_at = PostState.DUE, ctx.now + delay
        if delay:
            ctx.after_commit.wake_by(shown.due_at)
        else:
            ctx.after_commit.destinations.add(shown.destination)
    ctx.store.posts.save(shown)


def redraw_contest(ctx: Context, contest: Contest) -> None:
    card_id = ctx.store.rounds.card_of(contest)
    redraw(ctx, card_id, *CARD_AND_CALLS)
    redraw(ctx, contest.id, *DM_KINDS, PostKind.STEP_IN, PostKind.SECRET)
    # The board shows no contest, but in a turn one may spend an action or give it back.
    if contest.scene_id and ctx.store.scenes[contest.scene_id].turn:
        ctx.after_commit.scenes.add(contest.scene_id)
    if contest.challenge_id:
        redraw(ctx, contest.challenge_id, PostKind.CHALLENGE)
    if contest.intent_id:
        redraw_intent(ctx, contest.intent_id)


def redraw_intent(ctx: Context, intent_id: int) -> None:
    redraw(ctx, intent_id, PostKind.INTENT, PostKind.WINDOW, PostKind.BLOW)


def redraw_board(ctx: Context, scene_id: int) -> None:
    ctx.after_commit.scenes.add(scene_id)
    redraw(ctx, scene_id, PostKind.BOARD)


def redraw_boards(ctx: Context, character: Character) -> None:
    if character.hidden:
        return
    for scene_id in ctx.store.scenes.featuring(character.guild_id, character.id):
        redraw_board(ctx, scene_id)


def redraw_challenges(ctx: Context, character: Character) -> None:
    for challenge_id in ctx.store[Challenges].assisted_by(character.guild_id, character.id):
        redraw(ctx, challenge_id, PostKind.CHALLENGE)


def redraw_character(ctx: Context, character: Character) -> None:
    """Everything unfinished that shows the character's name, or counts on its help."""
    redraw_boards(ctx, character)
    redraw_challenges(ctx, character)
    for contest in ctx.store.contests.involving(character.guild_id, character.id):
        redraw_contest(ctx, contest)
    for intent in ctx.store[Intents].open(character.guild_id):
        if character.id in (intent.killer_id, intent.victim_id):
            redraw_intent(ctx, intent.id)
