-- The kind of club's file that wrote a version, if one did.
ALTER TABLE sheets ADD COLUMN source TEXT;

-- A Navigator's draft can hold other people's sheets and the game's secrets.
ALTER TABLE drafts ADD COLUMN as_navigator INTEGER NOT NULL DEFAULT FALSE;
UPDATE drafts SET as_navigator = TRUE WHERE NOT held AND (
    (guild_id, user_id) IN (SELECT guild_id, user_id FROM navigators)
    OR json_extract(body, '$.saves_as') = 'club' OR json_type(body, '$.game_file') NOT NULL);

CREATE INDEX handed_on ON ledger (from_user_id) WHERE kind = 'transferred';

-- No record says which sheet these handed over, and only the present one is surely the player's.
UPDATE ledger SET sheet_id = (
    SELECT coalesce(sheet_id, proposed_sheet_id) FROM characters WHERE id = character_id)
WHERE id IN (
    SELECT given.id FROM ledger AS given INDEXED BY handed_on
    LEFT JOIN ledger AS cause ON cause.id = given.cause_id
    WHERE given.kind = 'transferred' AND given.sheet_id IS NULL AND cause.kind IS NOT 'undo'
        AND given.to_user_id IS NOT given.from_user_id);
