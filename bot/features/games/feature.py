"""Registers the cast cards, controls and hooks of prepared games."""

from bot.core.feature import EntryType, Feature, PostType
from bot.features.games import handlers
from bot.features.games.actions import cast, loading
from bot.features.games.screens.cast import card
from bot.features.games.tables import POLICIES
from bot.store.ledger import Kind
from bot.store.posts import PostKind

FEATURE = Feature(
    policies=POLICIES,
    posts={
        PostKind.CAST: PostType(cast.posted_card, card),
        PostKind.UNCLAIMED: PostType(
            lambda ctx, post: cast.club_card(ctx, post.guild_id),
            card,
            replaces=(PostKind.UNCLAIMED,),
        ),
    },
    entries={Kind.GAME: EntryType("{actor} sets out {note}.", "🎭", in_transcript=False)},
    routes=handlers.handles,
    character_changed=cast.character_changed,
    why_not_handed_on=cast.why_not_handed_on,
    claimed=cast.claimed,
    forget_copies=loading.forget_copies,
)
