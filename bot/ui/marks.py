"""The words that end each owed message, where no user's text can stand.

A retry finds a message that has already arrived by its mark, so a released mark never changes.
"""

from bot.store.posts import PostKind

_MARKS = {
    PostKind.CARD: "Contest {}",
    PostKind.CALL: "Call to contest {}",
    PostKind.REMINDER: "Reminder for contest {}",
    PostKind.OVERDUE: "Deadline of contest {}",
    PostKind.ENTRY: "Record {}",
    PostKind.CHALLENGE: "Challenge {}",
    PostKind.INTENT: "Intent {}",
    PostKind.WINDOW: "Window of intent {}",
    PostKind.BLOW: "Blow of intent {}",
    PostKind.POINTER: "Pointer {}",
    PostKind.TREATMENT: "Treatment {}",
    PostKind.STEP_IN: "Offer in contest {}",
    PostKind.SECRET: "Secret {}",
    PostKind.BOARD: "Scene {}",
    PostKind.TOURNEY: "Tourney {}",
    PostKind.TOURNEY_CALL: "Call to tourney {}",
}
_MARKS[PostKind.DM_PROMPT] = _MARKS[PostKind.CARD]
_MARKS[PostKind.DM_SECRET] = _MARKS[PostKind.SECRET]
_MARKS[PostKind.TURN] = _MARKS[PostKind.ENTRY]


def mark(kind: PostKind, subject_id: int) -> str:
    return _MARKS[kind].format(subject_id)
