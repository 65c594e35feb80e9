"""States that the game is never in, each as a query that finds it."""

UNSETTLED = "state IN ('gathering', 'open', 'overdue')"
AWAITED = "role IS NOT NULL AND (NOT committed OR (throw IS NULL AND stand_in IS NULL))"


def _with_a_side(who):
    return f"""SELECT contest_id FROM contests JOIN sides ON contests.id = contest_id
               JOIN characters ON characters.id = character_id
               WHERE {UNSETTLED} AND role IS NOT NULL AND {who}"""


BROKEN_STATES = {
    "an open contest has an erased side": _with_a_side("name_key IS NULL AND NOT npc"),
    "an open contest has a dead side": _with_a_side("dead"),
    "an open contest has a removed NPC": _with_a_side("npc AND retired"),
    "an ended scene has an open contest": f"""SELECT contests.id FROM contests
        JOIN scenes ON scenes.id = scene_id WHERE {UNSETTLED} AND ended_at""",
    "an open contest awaits nobody": f"""SELECT id FROM contests WHERE state IN ('open', 'overdue')
        AND id NOT IN (SELECT contest_id FROM sides WHERE {AWAITED})""",
    "an open contest holds both throws": f"""SELECT contest_id FROM contests
        JOIN sides ON contests.id = contest_id WHERE {UNSETTLED} AND committed
        GROUP BY contest_id HAVING count(throw) = 2""",
    "a finished contest has a deadline": f"""SELECT subject_id FROM deadlines
        JOIN contests ON contests.id = subject_id
        WHERE kind IN ('contest', 'reminder') AND NOT {UNSETTLED}""",
    "a secret contest has a message in its channel": """SELECT contests.id FROM contests
        JOIN posts ON destination = contests.channel_id LEFT JOIN ledger ON ledger.id = subject_id
        WHERE contests.secret AND contests.id = iif(posts.kind = 'entry', contest_id, subject_id)
        AND posts.kind IN ('entry', 'card', 'call', 'reminder', 'overdue')""",
    "a fallen healer waits for an answer": """SELECT treatments.id FROM treatments
        JOIN characters ON characters.id = healer_id WHERE state = 'asked' AND NOT points""",
    "an ended scene has turns": "SELECT id FROM scenes WHERE ended_at AND turn",
    "an intent stands against someone awake or dead": """SELECT intents.id FROM intents
        JOIN characters ON characters.id = victim_id WHERE state = 'open' AND (points OR dead)""",
}
