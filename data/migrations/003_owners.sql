-- What people see and type is a number counted on its own server. Until now that was the row's id.
ALTER TABLE contests ADD COLUMN number INTEGER;
ALTER TABLE ledger ADD COLUMN number INTEGER;
ALTER TABLE challenges ADD COLUMN number INTEGER;
ALTER TABLE intents ADD COLUMN number INTEGER;
ALTER TABLE scenes ADD COLUMN number INTEGER;
ALTER TABLE tourneys ADD COLUMN number INTEGER;
UPDATE contests SET number = id;
UPDATE ledger SET number = id;
UPDATE challenges SET number = id;
UPDATE intents SET number = id;
UPDATE scenes SET number = id;
UPDATE tourneys SET number = id;
CREATE INDEX contests_by_number ON contests (guild_id, number);
DROP INDEX contests_by_guild;
CREATE INDEX ledger_by_number ON ledger (guild_id, number) WHERE number IS NOT NULL;
ALTER TABLE guilds ADD COLUMN last_number INTEGER NOT NULL DEFAULT 0;
UPDATE guilds SET last_number = max(
    (SELECT coalesce(max(number), 0) FROM contests WHERE guild_id = guilds.id),
    (SELECT coalesce(max(number), 0) FROM ledger WHERE guild_id = guilds.id AND number NOT NULL),
    (SELECT coalesce(max(number), 0) FROM challenges WHERE guild_id = guilds.id),
    (SELECT coalesce(max(number), 0) FROM intents WHERE guild_id = guilds.id));

-- Format 1 could leave a contest open with a side who is dead, removed or erased. Each is voided.
CREATE TEMP TABLE stranded AS
SELECT id, guild_id, channel_id, scene_id, round_id,
    (SELECT seq FROM sqlite_sequence WHERE name = 'ledger') + 2 * row_number() OVER () AS result_id
FROM contests WHERE state IN ('gathering', 'open', 'overdue') AND EXISTS (
    SELECT 1 FROM sides JOIN characters ON characters.id = character_id
    WHERE contest_id = contests.id AND role NOT NULL AND (dead OR name_key IS NULL));
INSERT INTO ledger (id, guild_id, channel_id, scene_id, at, kind, contest_id, amount, ruling, note)
SELECT result_id - 1, guild_id, channel_id, scene_id, strftime('%s'), 'ruling', id, 0, 'void',
    'side_gone'
FROM stranded;
INSERT INTO ledger (
    id, guild_id, channel_id, scene_id, at, kind, contest_id, cause_id, amount, result)
SELECT result_id, guild_id, channel_id, scene_id, strftime('%s'), 'outcome', id, result_id - 1, 0,
    json_set((
        SELECT json_group_object(role, json_object(
            'stance', json(iif(skill NOT NULL AND (committed OR role = 'initiator'),
                json_object('skill', skill, 'level', level, 'basis', basis), NULL)),
            'by_orders', by_orders, 'stand_in', NULL))
        FROM sides WHERE contest_id = stranded.id AND role NOT NULL),
        '$.verdict', json_object('winner', NULL, 'ruling', 'void'),
        '$.ruling_ids', json_array(result_id - 1))
FROM stranded;
UPDATE contests SET state = 'settled', result_id = stranded.result_id
FROM stranded WHERE contests.id = stranded.id;
DELETE FROM deadlines
WHERE kind IN ('contest', 'reminder') AND subject_id IN (SELECT id FROM stranded);
UPDATE posts SET state = 'due', revision = revision + 1
WHERE state = 'shown' AND message_id NOT NULL
    AND kind IN ('card', 'call', 'reminder', 'overdue', 'dm_prompt')
    AND subject_id IN (
        SELECT coalesce(card_id, stranded.id) FROM stranded LEFT JOIN rounds ON rounds.id = round_id);
INSERT INTO posts (
    guild_id, destination, kind, subject_id, created_at, due_at, state, revision, failures, after_id)
SELECT guild_id, channel_id, 'entry', result_id, strftime('%s'), 0, 'due', 0, 0,
    coalesce((SELECT max(message_id) FROM posts WHERE guild_id = stranded.guild_id), channel_id)
FROM stranded;
DROP TABLE stranded;

-- From here on ids are spaced out, with room for secret rows between those that everyone may see.
UPDATE sqlite_sequence SET seq = (seq + 65535) / 65536 * 65536
WHERE name IN ('challenges', 'characters', 'contests', 'drafts', 'ledger', 'posts', 'rounds', 'sheets');

-- The first entry of a scene's ending. Format 1, which has no `points_before`, began with its heals.
ALTER TABLE scenes ADD COLUMN ending_id INTEGER;
UPDATE scenes SET ending_id = (
    SELECT coalesce((
        SELECT min(id) FROM ledger WHERE scene_id = ending.scene_id AND id < ending.id
            AND kind = 'heal' AND at = ending.at AND points_before IS NULL), id)
    FROM ledger AS ending WHERE scene_id = scenes.id AND kind = 'scene_ended'
    ORDER BY id DESC LIMIT 1);

-- A character that has left a scene stays in its cast, for the recap, without a seat.
ALTER TABLE scene_cast DROP COLUMN played;
ALTER TABLE scene_cast ADD COLUMN seated INTEGER NOT NULL DEFAULT 1;

-- `roll` lists who was seated as the turn began. `told` is whom its messages last named.
ALTER TABLE scenes ADD COLUMN roll TEXT NOT NULL DEFAULT '[]';
ALTER TABLE scenes ADD COLUMN told TEXT NOT NULL DEFAULT '[0, 0]';
UPDATE scenes SET roll = (
    SELECT json_group_array(character_id) FROM scene_cast WHERE scene_id = scenes.id)
WHERE turn;
ALTER TABLE turn_actions RENAME COLUMN treatment_id TO entry_id;
ALTER TABLE turn_actions ADD COLUMN player_id INTEGER;
UPDATE turn_actions SET player_id = (SELECT owner_id FROM characters WHERE id = character_id);

-- The contest that used up an edge, which alone can give it back.
ALTER TABLE edges ADD COLUMN used_by INTEGER;
UPDATE edges SET used_by = coalesce((
    SELECT max(contest_id) FROM sides
    WHERE character_id = edges.character_id AND json_extract(edge, '$.id') = edges.id), -1)
WHERE used;
ALTER TABLE edges DROP COLUMN used;

-- The contests that a character's standing orders have answered since its player last moved.
ALTER TABLE characters ADD COLUMN orders_answered TEXT NOT NULL DEFAULT '[]';

CREATE INDEX objections ON ledger (guild_id, at) WHERE kind = 'objection';

-- Where a bout between friends is shown, and when it was last played, for /pending to lead to it.
ALTER TABLE bouts ADD COLUMN channel_id INTEGER;
ALTER TABLE bouts ADD COLUMN message_id INTEGER;
ALTER TABLE bouts ADD COLUMN played_at INTEGER;
CREATE INDEX friendly_bouts ON bouts (played_at) WHERE played_at IS NOT NULL;

-- A club's preview holds other people's sheets, so it now lasts a day.
INSERT INTO deadlines (guild_id, kind, subject_id, set_at, due_at)
SELECT guild_id, 'preview', id, strftime('%s'), strftime('%s') + 86400
FROM drafts WHERE json_type(body, '$.sheets') NOT NULL;

-- Messages that are already posted are layouts, or become so at their next edit.
ALTER TABLE posts ADD COLUMN layout INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET layout = 1 WHERE message_id NOT NULL;
