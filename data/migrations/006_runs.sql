-- One group's playing of a prepared game.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER,
    party TEXT NOT NULL,
    postings TEXT NOT NULL,
    ended INTEGER NOT NULL
) STRICT;
CREATE INDEX runs_by_guild ON runs (guild_id, ended);

-- Who played in a run that has ended, and so may still read its recaps.
CREATE TABLE run_players (
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (run_id, user_id)
) STRICT;
CREATE INDEX run_players_by_user ON run_players (user_id);

ALTER TABLE scenes ADD COLUMN run_id INTEGER;
CREATE INDEX scenes_by_run ON scenes (run_id) WHERE run_id IS NOT NULL;

INSERT INTO runs (guild_id, channel_id, party, postings, ended)
SELECT games.id, channel_id, '{}', (
    SELECT json_group_array(json_object('scene', scene, 'thing', thing)) FROM (
        SELECT json_extract(value, '$.title') AS scene, '' AS thing
        FROM json_each(games.scenes) WHERE json_extract(value, '$.used')
        UNION ALL
        SELECT json_extract(scene.value, '$.title'),
            json_extract(thing.value, '$.kind') || ': ' || json_extract(thing.value, '$.title')
        FROM json_each(games.scenes) AS scene, json_each(scene.value, '$.things') AS thing
        WHERE json_extract(thing.value, '$.used'))
), FALSE FROM games;

-- A run's scenes are the latest under each title that is marked as played, and the running one.
UPDATE scenes SET run_id = (SELECT id FROM runs WHERE guild_id = scenes.guild_id)
WHERE id IN (
    SELECT max(played.id) FROM games, json_each(games.scenes) AS scene
    JOIN scenes AS played ON played.guild_id = games.id AND played.id <= games.scene_id
        AND played.name = json_extract(scene.value, '$.title')
    WHERE json_extract(scene.value, '$.used') GROUP BY games.id, played.name
) OR ended_at IS NULL AND id IN (SELECT scene_id FROM games);

UPDATE runs SET party = (
    SELECT json_group_object(character_id, json(iif(seated, 'true', 'false')))
    FROM scene_cast JOIN characters ON characters.id = character_id
    WHERE NOT npc AND scene_id = (SELECT max(id) FROM scenes WHERE run_id = runs.id));

ALTER TABLE games DROP COLUMN channel_id;
ALTER TABLE games DROP COLUMN scene_id;
ALTER TABLE games ADD COLUMN pace TEXT;

-- A part has no character while one of the server's own has its name.
CREATE TABLE new_parts (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    character_id INTEGER UNIQUE,
    person TEXT NOT NULL
) STRICT;
INSERT INTO new_parts SELECT * FROM parts;
DROP TABLE parts;
ALTER TABLE new_parts RENAME TO parts;
CREATE INDEX parts_by_guild ON parts (guild_id);

UPDATE parts SET person = json_set(person, '$.notes', json_extract(person, '$.brief'), '$.brief', '')
WHERE json_extract(person, '$.group') = 'NPCs';

-- A part that arrived with a player may have brought their photo into the script.
UPDATE parts SET person = json_set(person, '$.portrait', '') WHERE (
    SELECT coalesce((
        SELECT from_user_id NOT NULL FROM ledger
        WHERE character_id = characters.id AND kind = 'transferred' ORDER BY id LIMIT 1
    ), owner_id NOT NULL OR name_key IS NULL AND NOT npc)
    FROM characters WHERE id = parts.character_id);

-- The pictures in a game's texts. They stay for as long as the script or a passage shows them.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    digest TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (guild_id, digest)
) STRICT;
ALTER TABLE passages ADD COLUMN pictures TEXT NOT NULL DEFAULT '[]';
CREATE INDEX passages_with_pictures ON passages (guild_id) WHERE pictures != '[]';

-- What a prepared check is called.
ALTER TABLE challenges ADD COLUMN title TEXT;

-- The characters that a recap names: for each whole name, the first character that had it.
ALTER TABLE past_scenes ADD COLUMN character_ids TEXT NOT NULL DEFAULT '[]';
WITH firsts AS (
    SELECT guild_id, min(id) AS id, coalesce((
        SELECT note FROM ledger WHERE character_id = characters.id AND kind = 'renamed'
        ORDER BY id LIMIT 1), name) AS first_name
    FROM characters WHERE NOT npc AND guild_id IN (SELECT guild_id FROM past_scenes)
    GROUP BY guild_id, first_name
)
UPDATE past_scenes SET character_ids = (
    SELECT json_group_array(firsts.id) FROM firsts WHERE firsts.guild_id = past_scenes.guild_id
        AND ' ' || replace(recap, '\', '') || ' ' GLOB '*[^0-9A-Za-zÀ-ԯ]'
            || replace(replace(replace(first_name, '[', '[[]'), '*', '[*]'), '?', '[?]')
            || '[^0-9A-Za-zÀ-ԯ]*');

-- A preview that is waiting was read by other rules. Its button asks for the file again.
DELETE FROM drafts WHERE json_type(body, '$.game') NOT NULL;

-- Who has read an outcome that has no message of its own.
CREATE TABLE outcomes_read (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    entry_id INTEGER NOT NULL REFERENCES ledger ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    UNIQUE (entry_id, user_id)
) STRICT;
CREATE INDEX outcomes_read_by_guild ON outcomes_read (guild_id);
CREATE INDEX outcomes_read_by_user ON outcomes_read (user_id);

-- Why a sheet was returned, for whoever reviews the one that is sent back in its place.
ALTER TABLE characters ADD COLUMN was_returned_because TEXT;
