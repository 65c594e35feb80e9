"""After an erasure, nothing that the person wrote, or that a file said about them, remains.

Whatever a person types carries a tag, and is theirs unless docs/privacy.md says that it stays.
The tags of a club's sheet become those of the first person to play its character.
"""

from pathlib import Path

from bot.display.presses import Press
from tests.random_play.checks.base import Check
from tests.random_play.words import TAG

_SHEETS = """SELECT character_id, owner_id, body FROM sheets
             JOIN characters ON characters.id = character_id"""


class ErasedDataIsGone(Check):
    def __init__(self, game):
        super().__init__(game)
        # The characters that each person has played.
        self._played = {}
        # What must stay gone of each erased person, until they are heard of again.
        self._erased = {}

    def after(self, step):
        named = [getattr(value, "id", None) for value in step.options.values()]
        for user_id in (step.person and step.person.id, *named):
            self._erased.pop(user_id, None)
        if step.name == Press.ERASE and not step.refusal:
            self._judge(step.person.id)
        elif step.wrote:
            self._note_players()

    def _note_players(self):
        game, words = self.game, self.game.words
        for user_id, character_id in game.query(
            "SELECT owner_id, id FROM characters WHERE owner_id"
        ):
            played = self._played.setdefault(user_id, set())
            if character_id not in played:
                played.add(character_id)
                bodies = game.column("SELECT body FROM sheets WHERE character_id = ?", character_id)
                theirs = words.from_club.intersection(TAG.findall(str(bodies)))
                words.personal[user_id] |= theirs
                words.from_club -= theirs

    def _judge(self, user_id):
        game, words = self.game, self.game.words
        tags, played = words.personal.pop(user_id, set()), self._played.pop(user_id, set())
        # The club takes them out of its file.
        words.club = {
            n: text for n, text in words.club.items() if tags.isdisjoint(TAG.findall(text))
        }
        for character_id, _, body in game.query(_SHEETS):
            # One that was handed on keeps its name and skills. A copy belongs to the server.
            tags -= set(TAG.findall(body)) - (words.private if character_id in played else set())
        texts = self._erased[user_id] = [str(user_id), *sorted(tags), *sorted(map(str.lower, tags))]
        path = game.table.settings.aester_database
        stored = path.read_bytes() + Path(f"{path}-wal").read_bytes()
        for trace in [user_id.to_bytes(8), *map(str.encode, texts)]:
            if trace in stored:
                self.report(
                    f"erased data remains in {self._columns_with(texts) or 'no row'}", trace
                )

    async def sweep(self):
        for texts in self._erased.values():
            if columns := self._columns_with(texts):
                self.report(f"erased data is still or again in {columns}")

    def _columns_with(self, texts):
        game, found = self.game, []
        for table in game.column("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            names = game.column("SELECT name FROM pragma_table_info(?)", table)
            columns = map(str, zip(*game.query(f"SELECT * FROM {table}"), strict=True))
            for name, values in zip(names, columns, strict=False):
                if any(text in values for text in texts):
                    found.append(f"{table}.{name}")
        return ", ".join(found)
