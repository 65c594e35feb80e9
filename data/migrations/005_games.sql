-- How somebody said that a table's columns are to be read. With no user, the Navigators did.
CREATE TABLE column_choices (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER,
    headers INTEGER NOT NULL,
    uses TEXT NOT NULL
) STRICT;
CREATE INDEX column_choices_by_guild ON column_choices (guild_id, user_id);
CREATE INDEX column_choices_by_user ON column_choices (user_id);

-- What is prepared on a server. Its id is the server's.
CREATE TABLE games (
    id INTEGER PRIMARY KEY REFERENCES guilds ON DELETE CASCADE,
    title TEXT NOT NULL,
    briefing TEXT NOT NULL,
    scenes TEXT NOT NULL,
    channel_id INTEGER,
    scene_id INTEGER
) STRICT;

-- One of that game's cast or NPCs.
CREATE TABLE parts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    character_id INTEGER NOT NULL UNIQUE,
    as_loaded TEXT NOT NULL
) STRICT;
CREATE INDEX parts_by_guild ON parts (guild_id);

-- The recap of a scene that was played on another server.
CREATE TABLE past_scenes (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    title TEXT NOT NULL,
    began INTEGER NOT NULL,
    recap TEXT NOT NULL
) STRICT;
CREATE INDEX past_scenes_by_guild ON past_scenes (guild_id);

-- Who has been erased lately, as a hash, so that a restore can erase them again.
CREATE TABLE erased (
    -- It counts the erasures, so a backup holds those up to its own count.
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL,
    at INTEGER NOT NULL,
    -- Set by a restore, until they are erased again.
    user_id INTEGER
) STRICT;
