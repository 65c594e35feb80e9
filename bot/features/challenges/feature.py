"""What challenges and checks add to the game."""

from bot.core.feature import EntryType, Feature, PostType
from bot.features.challenges import handlers, screens
from bot.features.challenges.actions import challenges
from bot.features.challenges.tables import POLICIES, Challenges
from bot.features.contests.actions.redrawing import redraw_challenges
from bot.store.ledger import Kind
from bot.store.posts import PostKind

FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.CHALLENGE: PostType(
            lambda ctx, post: challenges.challenge_view(
                ctx, ctx.store[Challenges][post.subject_id]
            ),
            lambda view, _: screens.card(view),
        )
    },
    entries={Kind.CHALLENGE: EntryType("{actor} sets a challenge: {note}.", "🔧")},
    routes=[handlers.handles],
    character_changed=lambda ctx, character, _: redraw_challenges(ctx, character),
    scene_started=challenges.join_scene,
    contest_ended=challenges.void_other_attempts,
)
