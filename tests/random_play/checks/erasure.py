"""After an erasure, the database's files hold neither the person's id nor what they wrote."""

from pathlib import Path

from bot.ui.presses import Press

# A character that was handed on keeps its name and sheets.
_HANDED_ON = """SELECT body FROM sheets WHERE character_id IN (
                    SELECT character_id FROM ledger WHERE kind = 'transferred')"""


class ErasedDataIsGone:
    def __init__(self, game):
        self._game = game

    def after(self, step):
        if step.name != Press.ERASE or step.refusal:
            return
        game, user_id = self._game, step.person.id
        path = game.table.settings.aester_database
        stored = path.read_bytes() + Path(f"{path}-wal").read_bytes()
        handed_on = str(game.column(_HANDED_ON))
        tags = sorted(tag for tag in game.words.personal[user_id] if tag not in handed_on)
        texts = [str(user_id), *tags, *map(str.lower, tags)]
        for trace in [user_id.to_bytes(8), *map(str.encode, texts)]:
            if trace in stored:
                tables = self._tables_with(texts)
                game.record.report(f"erased data remains in {tables or 'no row'}", trace)

    def _tables_with(self, texts):
        game = self._game
        return ", ".join(
            table
            for table in game.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
            if any(text in str(game.query(f"SELECT * FROM {table}")) for text in texts)
        )
