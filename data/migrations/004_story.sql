-- Words of the story: speech, whispers, descriptions of a side of a contest, and clues.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    text TEXT NOT NULL,
    writer_id INTEGER,
    character_id INTEGER,
    entry_id INTEGER,
    contest_id INTEGER,
    challenge_id INTEGER,
    with_outcome INTEGER NOT NULL,
    yield_id INTEGER
) STRICT;
CREATE INDEX passages_by_guild ON passages (guild_id);
CREATE INDEX passages_by_writer ON passages (writer_id) WHERE writer_id IS NOT NULL;
CREATE INDEX passages_by_entry ON passages (entry_id) WHERE entry_id IS NOT NULL;
CREATE INDEX passages_by_contest ON passages (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX passages_by_challenge ON passages (challenge_id) WHERE challenge_id IS NOT NULL;

-- Whom a whisper or a clue has reached.
CREATE TABLE readers (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    passage_id INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    user_id INTEGER,
    character_id INTEGER,
    contest_id INTEGER,
    at INTEGER NOT NULL,
    read INTEGER NOT NULL
) STRICT;
CREATE INDEX readers_by_guild ON readers (guild_id, user_id, at);
CREATE INDEX readers_by_passage ON readers (passage_id);
CREATE INDEX readers_by_user ON readers (user_id);

-- A Navigator declared, defended or threw for the side's player, who spoke aloud.
ALTER TABLE sides ADD COLUMN spoken INTEGER NOT NULL DEFAULT 0;

CREATE INDEX stalemates ON ledger (guild_id, at) WHERE ruling = 'stalemate' AND note IS NULL;
DROP INDEX scene_notes;
