-- Times are Unix seconds. Ids that appear in buttons use AUTOINCREMENT, so an old button can never
-- reach a new row. Every foreign key is indexed, so purging a server never scans another's rows.

CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    navigator_role_id INTEGER,
    kill_window_minutes INTEGER CHECK (kill_window_minutes > 0),
    needs_approval INTEGER NOT NULL,
    pace TEXT NOT NULL
) STRICT;

CREATE TABLE users (id INTEGER PRIMARY KEY, dms TEXT NOT NULL) STRICT;

CREATE TABLE characters (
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
    max_points INTEGER NOT NULL CHECK (max_points BETWEEN 1 AND 10),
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
    CHECK (NOT npc OR owner_id IS NULL),
    UNIQUE (guild_id, name_key)
) STRICT;
CREATE INDEX characters_by_owner ON characters (owner_id, guild_id) WHERE owner_id IS NOT NULL;
CREATE UNIQUE INDEX one_active_character ON characters (guild_id, owner_id) WHERE active;

-- An edit adds a row, so an open contest keeps the sheet that it began with.
CREATE TABLE sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX sheets_by_character ON sheets (character_id);

CREATE TABLE last_defences (
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    against TEXT NOT NULL,
    skill TEXT NOT NULL,
    PRIMARY KEY (character_id, against)
) STRICT, WITHOUT ROWID;

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX drafts_by_user ON drafts (guild_id, user_id);

CREATE TABLE scenes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    pace TEXT,
    started_by INTEGER,
    started_at INTEGER NOT NULL,
    ended_at INTEGER
) STRICT;
CREATE INDEX scenes_by_channel ON scenes (guild_id, channel_id);
CREATE UNIQUE INDEX one_running_scene ON scenes (channel_id) WHERE ended_at IS NULL;

CREATE TABLE scene_cast (
    scene_id INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    character_id INTEGER NOT NULL,
    PRIMARY KEY (scene_id, character_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    name TEXT NOT NULL,
    level INTEGER NOT NULL CHECK (level BETWEEN 0 AND 4),
    minutes INTEGER CHECK (minutes > 0),
    one_try INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    helper_ids TEXT NOT NULL
) STRICT;
CREATE INDEX challenges_by_scene ON challenges (guild_id, scene_id);

CREATE TABLE intents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    killer_id INTEGER NOT NULL,
    victim_id INTEGER NOT NULL CHECK (victim_id != killer_id),
    state TEXT NOT NULL,
    struck INTEGER NOT NULL,
    allowed INTEGER NOT NULL
) STRICT;
CREATE INDEX intents_by_state ON intents (guild_id, state);
CREATE UNIQUE INDEX one_open_intent ON intents (victim_id) WHERE state = 'open';

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    npc_ids TEXT NOT NULL,
    target_ids TEXT NOT NULL,
    skill TEXT,
    weapon TEXT NOT NULL,
    grouped INTEGER NOT NULL,
    card_id INTEGER,
    repeated_by INTEGER
) STRICT;
CREATE INDEX rounds_by_guild ON rounds (guild_id);

CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    declarer_id INTEGER NOT NULL,
    weapon TEXT,
    action TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('gathering', 'open', 'settled', 'undone')),
    grouped INTEGER NOT NULL,
    round_id INTEGER,
    challenge_id INTEGER,
    intent_id INTEGER,
    follows_id INTEGER,
    outcome_id INTEGER CHECK ((outcome_id IS NOT NULL) = (state = 'settled')),
    result_id INTEGER,
    winner TEXT,
    revealed INTEGER NOT NULL,
    reopened INTEGER NOT NULL,
    overdue INTEGER NOT NULL
) STRICT;
CREATE INDEX contests_by_guild ON contests (guild_id);
CREATE INDEX unsettled_contests ON contests (guild_id, channel_id)
    WHERE state IN ('gathering', 'open');
CREATE UNIQUE INDEX one_open_declaration ON contests (channel_id, declarer_id)
    WHERE state IN ('gathering', 'open') AND NOT reopened;
CREATE INDEX contests_by_round ON contests (round_id) WHERE round_id IS NOT NULL;
CREATE INDEX contests_by_challenge ON contests (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE INDEX contests_by_intent ON contests (intent_id) WHERE intent_id IS NOT NULL;
CREATE INDEX contests_by_forerunner ON contests (follows_id) WHERE follows_id IS NOT NULL;

-- An initiator, a defender and any assistants (no role). A challenge's side has no character.
CREATE TABLE sides (
    id INTEGER PRIMARY KEY,
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    role TEXT CHECK (role IN ('initiator', 'defender')),
    character_id INTEGER,
    sheet_id INTEGER,
    superior_approved INTEGER NOT NULL,
    skill TEXT,
    level INTEGER NOT NULL CHECK (level BETWEEN 0 AND 4),
    basis TEXT NOT NULL,
    committed INTEGER NOT NULL CHECK (NOT committed OR skill IS NOT NULL),
    by_orders INTEGER NOT NULL,
    stand_in TEXT,
    throw INTEGER CHECK (throw BETWEEN 0 AND 5),
    thrown_by INTEGER,
    UNIQUE (contest_id, role)
) STRICT;
CREATE INDEX sides_by_character ON sides (character_id);

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    scene_id INTEGER,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    actor_id INTEGER,
    actor_name TEXT,
    character_id INTEGER,
    other_id INTEGER,
    contest_id INTEGER,
    refers_to INTEGER,
    caused INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    points INTEGER,
    ruling TEXT,
    note TEXT,
    result TEXT
) STRICT;
CREATE INDEX ledger_by_channel ON ledger (guild_id, channel_id);
CREATE INDEX ledger_by_character ON ledger (character_id) WHERE character_id IS NOT NULL;
CREATE INDEX ledger_by_contest ON ledger (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX ledger_by_scene ON ledger (scene_id) WHERE scene_id IS NOT NULL;
CREATE UNIQUE INDEX undone_once ON ledger (refers_to) WHERE kind IN ('undo', 'reopened');

-- Only who acted and what they wrote can change, so that a person's data can be erased.
CREATE TRIGGER ledger_is_not_rewritten
BEFORE UPDATE OF id, guild_id, channel_id, scene_id, at, kind, character_id, other_id, contest_id,
    refers_to, caused, amount, points, ruling, result ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER ledger_goes_only_with_its_server BEFORE DELETE ON ledger
WHEN EXISTS (SELECT 1 FROM guilds WHERE id = OLD.guild_id)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

-- Every message that the bot owes or keeps current. It is drawn from the state when delivered.
CREATE TABLE posts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    destination INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('reserved', 'due', 'shown', 'lost')),
    message_id INTEGER,
    revision INTEGER NOT NULL,
    tried_at INTEGER,
    failures INTEGER NOT NULL
) STRICT;
CREATE INDEX posts_by_guild ON posts (guild_id);
CREATE INDEX posts_by_subject ON posts (subject_id, kind);
CREATE INDEX owed_posts ON posts (destination) WHERE state IN ('reserved', 'due');
CREATE INDEX lost_posts ON posts (guild_id, created_at) WHERE state = 'lost';

CREATE TABLE deadlines (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject_id INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    UNIQUE (subject_id, kind)
) STRICT;
CREATE INDEX deadlines_by_guild ON deadlines (guild_id);
CREATE INDEX deadlines_by_time ON deadlines (due_at);

-- A throw that a person made, added once everyone can see it. Practice in a DM has no server.
CREATE TABLE revealed_throws (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    fingers INTEGER NOT NULL CHECK (fingers BETWEEN 0 AND 5),
    won_practice INTEGER
) STRICT;
CREATE INDEX throws_by_guild ON revealed_throws (guild_id);
CREATE INDEX throws_by_user ON revealed_throws (user_id);

CREATE TABLE bouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER REFERENCES guilds ON DELETE CASCADE,
    host_id INTEGER NOT NULL,
    friend_id INTEGER,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX bouts_by_guild ON bouts (guild_id);

CREATE TABLE drills (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
