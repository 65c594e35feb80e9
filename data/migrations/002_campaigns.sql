-- A missed deadline becomes a state. Whether a contest is a group's, was reopened or has shown its
-- throws is read from its sides and the ledger.
CREATE TABLE new_contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    declarer_id INTEGER NOT NULL,
    weapon TEXT,
    action TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('gathering', 'open', 'overdue', 'settled', 'undone')),
    round_id INTEGER,
    challenge_id INTEGER,
    intent_id INTEGER,
    follows_id INTEGER,
    result_id INTEGER CHECK ((result_id IS NOT NULL) = (state = 'settled')),
    winner TEXT,
    secret INTEGER NOT NULL DEFAULT 0,
    -- A treatment that has a level to beat: whom it heals, and by how much.
    patient_id INTEGER,
    heals INTEGER NOT NULL DEFAULT 0,
    -- A friend who has offered to step in.
    shield_id INTEGER
) STRICT;

-- A portrait's id is its character's.
CREATE TABLE portraits (
    id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    jpeg BLOB NOT NULL
) STRICT;

CREATE TABLE drill_weeks (
    user_id INTEGER NOT NULL,
    began_at INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL CHECK (correct BETWEEN 0 AND asked),
    PRIMARY KEY (user_id, began_at)
) STRICT, WITHOUT ROWID;

INSERT INTO sqlite_sequence SELECT 'new_contests', seq FROM sqlite_sequence WHERE name = 'contests';
INSERT INTO new_contests (id, guild_id, channel_id, scene_id, declarer_id, weapon, action, state,
    round_id, challenge_id, intent_id, follows_id, result_id, winner)
SELECT id, guild_id, channel_id, scene_id, declarer_id, weapon, action,
    iif(state = 'open' AND overdue, 'overdue', state),
    round_id, challenge_id, intent_id, follows_id, result_id, winner
FROM contests;
DROP TABLE contests;
ALTER TABLE new_contests RENAME TO contests;
CREATE INDEX contests_by_guild ON contests (guild_id);
CREATE INDEX unsettled_contests ON contests (guild_id, channel_id)
    WHERE state IN ('gathering', 'open', 'overdue');
CREATE INDEX secret_contests ON contests (guild_id) WHERE secret;
CREATE INDEX contests_by_round ON contests (round_id) WHERE round_id IS NOT NULL;
CREATE INDEX contests_by_challenge ON contests (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE INDEX contests_by_intent ON contests (intent_id) WHERE intent_id IS NOT NULL;
CREATE INDEX contests_by_forerunner ON contests (follows_id) WHERE follows_id IS NOT NULL;

ALTER TABLE sides ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;
UPDATE sides SET stand_in = NULL WHERE stand_in = 'deadline' AND role = 'defender'
    AND contest_id IN (SELECT id FROM contests WHERE state = 'overdue');

ALTER TABLE rounds ADD COLUMN skills TEXT NOT NULL DEFAULT '{}';
ALTER TABLE deadlines ADD COLUMN failures INTEGER NOT NULL DEFAULT 0;

-- An entry names its cause, and keeps the whole condition that was announced with it. For older
-- entries the character's present maximum is the best that is known.
DROP TRIGGER ledger_is_not_rewritten;
ALTER TABLE ledger ADD COLUMN cause_id INTEGER;
ALTER TABLE ledger ADD COLUMN points_before INTEGER;
ALTER TABLE ledger ADD COLUMN maximum INTEGER;
ALTER TABLE ledger ADD COLUMN dead INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ledger ADD COLUMN secret INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ledger ADD COLUMN healing INTEGER NOT NULL DEFAULT 0;
UPDATE ledger SET cause_id = (
    SELECT id FROM ledger AS cause NOT INDEXED
    WHERE cause.id < ledger.id AND cause.kind IN ('ruling', 'undo') AND NOT cause.caused
    ORDER BY id DESC LIMIT 1
) WHERE caused;
UPDATE ledger SET maximum = max(points, (SELECT max_points FROM characters WHERE id = character_id))
WHERE points IS NOT NULL;
UPDATE ledger SET dead = coalesce((
    SELECT turning.kind = 'death' FROM ledger AS turning
    WHERE turning.character_id = ledger.character_id AND turning.id <= ledger.id
        AND turning.kind IN ('death', 'revival') AND NOT EXISTS (
            SELECT 1 FROM ledger AS undo WHERE undo.refers_to = turning.id
                AND undo.kind IN ('undo', 'reopened') AND undo.id <= ledger.id)
    ORDER BY id DESC LIMIT 1
), FALSE)
WHERE points = 0 AND character_id IN (SELECT character_id FROM ledger WHERE kind = 'death');
ALTER TABLE ledger DROP COLUMN caused;
CREATE INDEX ledger_by_cause ON ledger (cause_id) WHERE cause_id IS NOT NULL;
CREATE INDEX renamings ON ledger (character_id) WHERE kind = 'renamed';

CREATE TRIGGER ledger_is_not_rewritten
BEFORE UPDATE OF id, guild_id, channel_id, scene_id, at, kind, character_id, other_id, contest_id,
    refers_to, cause_id, amount, points_before, points, maximum, dead, secret, healing, ruling,
    result ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- People who were Navigators when they last acted. Discord does not list a server's members.
CREATE TABLE navigators (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    seen_at INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) STRICT, WITHOUT ROWID;
INSERT INTO navigators
SELECT guild_id, started_by, max(started_at) FROM scenes WHERE started_by IS NOT NULL GROUP BY 1, 2;

-- An NPC may have more Wound Points, and be hidden. `absent` says that a player has left the server.
CREATE TABLE new_characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    owner_id INTEGER,
    npc INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT,
    band TEXT,
    sheet_id INTEGER,
    proposed_sheet_id INTEGER,
    returned_because TEXT,
    superior TEXT,
    max_points INTEGER NOT NULL CHECK (max_points > 0),
    points INTEGER NOT NULL CHECK (points BETWEEN 0 AND max_points),
    dead INTEGER NOT NULL CHECK (NOT dead OR points = 0),
    retired INTEGER NOT NULL,
    active INTEGER NOT NULL CHECK (NOT (active AND retired)),
    manual INTEGER NOT NULL,
    standing_defence TEXT,
    auto_throw INTEGER NOT NULL,
    last_skill TEXT,
    last_basis TEXT NOT NULL,
    last_weapon TEXT,
    absent INTEGER NOT NULL,
    hidden INTEGER NOT NULL CHECK (npc OR NOT hidden),
    -- Its player's display name on this server, when they last acted.
    player_name TEXT CHECK (player_name IS NULL OR owner_id IS NOT NULL),
    CHECK (NOT npc OR owner_id IS NULL),
    UNIQUE (guild_id, name_key)
) STRICT;
INSERT INTO sqlite_sequence
SELECT 'new_characters', seq FROM sqlite_sequence WHERE name = 'characters';
INSERT INTO new_characters SELECT *, FALSE, FALSE, NULL FROM characters;
DROP TABLE characters;
ALTER TABLE new_characters RENAME TO characters;
CREATE INDEX characters_by_owner ON characters (owner_id, guild_id) WHERE owner_id IS NOT NULL;
CREATE UNIQUE INDEX one_active_character ON characters (guild_id, owner_id) WHERE active;

CREATE TABLE deleted_channels (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE
) STRICT;
CREATE INDEX deleted_channels_by_guild ON deleted_channels (guild_id);

-- A Discord id from before the post was first sent, where a search for it begins. For a post that
-- is already owed it is made from the time, with a day's room for a fast clock.
ALTER TABLE posts ADD COLUMN after_id INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET after_id = max(created_at - 86400 - 1420070400, 0) * 1000 << 22
WHERE state IN ('reserved', 'due');

ALTER TABLE guilds ADD COLUMN require_traits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE guilds ADD COLUMN navigator_channel_id INTEGER;

-- A purge and an erasure go in steps, and carry on after a restart.
ALTER TABLE guilds ADD COLUMN purging INTEGER NOT NULL DEFAULT 0;
CREATE INDEX guilds_being_purged ON guilds (id) WHERE purging;
DROP TRIGGER ledger_goes_only_with_its_server;
CREATE TRIGGER ledger_goes_only_with_its_server BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM guilds WHERE id = OLD.guild_id AND NOT purging)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- One row for each table that has yet to be gone through, from last_id down.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    characters TEXT NOT NULL,
    table_name TEXT NOT NULL,
    last_id INTEGER NOT NULL
) STRICT;

-- Format 1 could leave the wrong wounds after one of these.
CREATE INDEX old_reopenings ON ledger (character_id)
    WHERE kind = 'reopened' AND points_before IS NULL;

-- The players between whom a character passes, and the sheet that an edit replaced.
ALTER TABLE ledger ADD COLUMN from_user_id INTEGER;
ALTER TABLE ledger ADD COLUMN to_user_id INTEGER;
ALTER TABLE ledger ADD COLUMN sheet_id INTEGER;

-- A claim that awaits a Navigator. Its id is that of its ledger entry.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    UNIQUE (guild_id, character_id, user_id)
) STRICT;

ALTER TABLE drafts ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- A round with no weapon is a check.
ALTER TABLE rounds RENAME COLUMN weapon TO required_weapon;
ALTER TABLE rounds ADD COLUMN weapon TEXT;
UPDATE rounds SET weapon = required_weapon;
ALTER TABLE rounds DROP COLUMN required_weapon;

ALTER TABLE challenges ADD COLUMN skill TEXT;
ALTER TABLE sides ADD COLUMN edge TEXT;

-- `turn_id` is the ledger entry that opened the turn, or that handed it to the NPCs.
ALTER TABLE scenes ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scenes ADD COLUMN turn_id INTEGER;
ALTER TABLE scenes ADD COLUMN idle_turns INTEGER NOT NULL DEFAULT 0;
-- `played` is when its own player last acted with it there, or 0.
ALTER TABLE scene_cast ADD COLUMN played INTEGER NOT NULL DEFAULT 0;

-- What each character has done in its scene's present turn.
CREATE TABLE turn_actions (
    id INTEGER PRIMARY KEY,
    scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    contest_id INTEGER,
    challenge_id INTEGER,
    treatment_id INTEGER
) STRICT;
CREATE INDEX turn_actions_by_scene ON turn_actions (scene_id);

-- An edge's id, like a treatment's, is that of its ledger entry.
CREATE INDEX forbidden_retries ON ledger (guild_id, channel_id) WHERE ruling = 'no_retry';

CREATE TABLE edges (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    scene_id INTEGER,
    character_id INTEGER NOT NULL,
    levels INTEGER NOT NULL CHECK (levels BETWEEN -2 AND 2),
    reason TEXT,
    once INTEGER NOT NULL,
    used INTEGER NOT NULL
) STRICT;
CREATE INDEX edges_by_character ON edges (guild_id, character_id);

CREATE TABLE treatments (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    healer_id INTEGER NOT NULL,
    patient_id INTEGER NOT NULL,
    stance TEXT,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX treatments_by_state ON treatments (guild_id, state);

-- The channel above a public thread, whose permissions say who may read the scene's recap.
ALTER TABLE scenes ADD COLUMN parent_id INTEGER;
CREATE INDEX scene_notes ON ledger (scene_id) WHERE kind = 'note';

-- Each character as its scene ended. For a scene that is already over, as last announced before the
-- healing that came with its ending.
ALTER TABLE scene_cast ADD COLUMN final_points INTEGER;
ALTER TABLE scene_cast ADD COLUMN final_maximum INTEGER;
ALTER TABLE scene_cast ADD COLUMN final_dead INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scene_cast ADD COLUMN final_hidden INTEGER NOT NULL DEFAULT 0;
UPDATE scene_cast SET (final_points, final_maximum, final_dead) = (
    SELECT coalesce(told.points, max_points), coalesce(told.maximum, max_points), told.dead IS TRUE
    FROM characters LEFT JOIN ledger AS told ON told.id = (
        SELECT max(id) FROM ledger
        WHERE character_id = scene_cast.character_id AND points IS NOT NULL AND id < ending.id
            AND NOT (kind = 'heal' AND at = ending.at AND scene_id IS ending.scene_id))
    WHERE characters.id = scene_cast.character_id
) FROM ledger AS ending WHERE ending.kind = 'scene_ended' AND ending.scene_id = scene_cast.scene_id;

CREATE TABLE tourneys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    starter_id INTEGER,
    event TEXT NOT NULL,
    round INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    questions TEXT NOT NULL
) STRICT;
CREATE INDEX tourneys_by_guild ON tourneys (guild_id);
CREATE UNIQUE INDEX one_tourney_a_channel ON tourneys (channel_id) WHERE NOT ended;

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tourney_id INTEGER NOT NULL REFERENCES tourneys ON DELETE CASCADE,
    user_id INTEGER,
    name TEXT NOT NULL,
    dropped INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    byes INTEGER NOT NULL,
    answers TEXT NOT NULL,
    answered_at INTEGER,
    place INTEGER,
    UNIQUE (tourney_id, user_id)
) STRICT;
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX racing_entrants ON entrants (answered_at) WHERE answered_at IS NOT NULL;

-- A pairing with no second entrant is a bye.
CREATE TABLE pairings (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tourney_id INTEGER NOT NULL REFERENCES tourneys ON DELETE CASCADE,
    round INTEGER NOT NULL,
    first_id INTEGER NOT NULL,
    second_id INTEGER,
    character_ids TEXT NOT NULL,
    bout TEXT,
    finish TEXT,
    winner_id INTEGER
) STRICT;
CREATE INDEX pairings_by_round ON pairings (tourney_id, round);
