"""Having the messages that show a contest edited."""

from bot.core.context import Context
from bot.core.outbox import redraw
from bot.features.challenges.tables import Challenges
from bot.features.story.tables import Passages
from bot.store.characters import Character
from bot.store.contests import Contest
from bot.store.ledger import Kind
from bot.store.posts import PostKind

CARD_AND_CALLS = (PostKind.CARD, PostKind.CALL, PostKind.REMINDER, PostKind.OVERDUE)


def redraw_contest(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's card, its calls, and the card of what it belongs to."""
    redraw(ctx, ctx.store.rounds.card_of(contest), *CARD_AND_CALLS)
    redraw(
        ctx, contest.id, PostKind.DM_PROMPT, PostKind.DM_SECRET, PostKind.STEP_IN, PostKind.SECRET
    )
    ctx.touch(contest)
    if contest.challenge_id:
        redraw(ctx, contest.challenge_id, PostKind.CHALLENGE)
    if contest.secret and (clue := ctx.store[Passages].clue(contest.challenge_id)):
        redraw(ctx, clue.id, PostKind.DM_WORDS)
    if contest.intent_id:
        redraw_intent(ctx, contest.intent_id)


def redraw_intent(ctx: Context, intent_id: int) -> None:
    redraw(ctx, intent_id, PostKind.INTENT, PostKind.WINDOW, PostKind.BLOW)


def redraw_challenges(ctx: Context, character: Character) -> None:
    """Redraw each open challenge that the character assists."""
    for challenge_id in ctx.store[Challenges].assisted_by(character.guild_id, character.id):
        redraw(ctx, challenge_id, PostKind.CHALLENGE)


def redraw_objections(ctx: Context, contest: Contest) -> None:
    """Redraw the contest's objections, which lose their buttons once they are answered."""
    for entry in ctx.store.ledger.of_contest(contest.id):
        if entry.kind is Kind.OBJECTION:
            redraw(ctx, entry.id, PostKind.ENTRY)
