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
