"""A server with a long history, and the heaviest things that its people can ask for."""

from functools import cache
from io import BytesIO
from itertools import count
from random import Random

from PIL import Image

from bot import limits
from tests.bench.process import LONGEST_JOB, eventually
from tests.bench.seed import HIT
from tests.support.sheets import sheet
from tests.wire.duellists import DEFENDER, Duellists
from tests.wire.payloads import Upload
from tests.wire.people import controls, text, until


@cache
def photograph():
    """25 megapixels as a PNG, which cannot be decoded at a smaller size as a JPEG can."""
    data = BytesIO()
    Image.radial_gradient("L").resize((5000, 5000)).convert("RGBA").save(data, "PNG")
    return "portrait.png", data.getvalue()


def sheets(stem, edition=0):
    """As many as a file may hold."""
    numbers = range(1, limits.SHEETS_PER_FILE + 1)
    whole = "\n\n".join(sheet(f"{stem} {number}") for number in numbers)
    return f"{stem}.txt", whole.replace("Vocation: ", f"Vocation: Grade {edition} ").encode()


def has_file(message):
    return bool(message["attachments"])


def labelled(message, start):
    return next((c for c in controls(message) if c.get("label", "").startswith(start)), None)


async def answer(interaction, wanted=""):
    """The message that passes a test or holds some words, so not a refusal or a word of waiting."""
    record = await interaction
    test = wanted if callable(wanted) else lambda message: wanted in text(message)
    assert record.answered_at, "an interaction went unanswered"
    found = await until(record, lambda: next(filter(test, record.results), None), LONGEST_JOB)
    assert found, f"expected {wanted}, not {[text(message) for message in record.results]}"
    return found


async def confirm(person, interaction, label, wanted=""):
    question = await answer(interaction, lambda message: labelled(message, label))
    return await answer(person.use(question, labelled(question, label)), wanted)


class Campaign(Duellists):
    def __init__(self, discord, number):
        super().__init__(discord, number, Random(0))
        # Nobody may read a loopback channel's history, but a thread's scene is open to its people.
        self.place.thread = True
        self._edition = count()

    def order(self, name, wanted="", /, **options):
        return answer(self.navigator.run(self.place, name, **options), wanted)

    async def before_last_throw(self):
        """The defender's prompt, in a contest that `last_throw` makes a hit."""
        options = {"target": DEFENDER, "skill": "Saber", "weapon": "incapacitating"}
        declared = await self.attacker.run(self.place, "attack", **options)
        card, prompt = await until(declared, lambda: declared.results[1:] and declared.results, 60)
        await answer(self.attacker.press(prompt, HIT[0]))
        defence = await answer(self.defender.press(card, "Respond"))
        return await answer(self.defender.pick(defence, "Parry"))

    def last_throw(self, prompt):
        return answer(self.defender.press(prompt, HIT[1]))

    def undo(self, **options):
        asked = self.navigator.run(self.place, "navigator undo", **options)
        return confirm(self.navigator, asked, "Undo")

    def transcript(self):
        # A slow one is deferred, and then goes to the channel.
        return self.order("scene transcript", lambda m: has_file(m) or "Posted below" in text(m))

    def load_game(self):
        edition = next(self._edition)
        npcs = (
            f"### Extra {n}x\n```\nName: Extra {n}x\nVocation: Grade {edition}\nDodge - GOOD\n```"
            for n in range(limits.NPCS)
        )
        file = Upload("game.md", "\n".join(["# A crowd", "## NPCs", *npcs]).encode())
        asked = self.navigator.run(self.place, "game load", file=file)
        return confirm(self.navigator, asked, "Load", "Loaded")

    def save_game(self):
        return self.order("game save", has_file)

    def recap(self):
        return self.order("scene recap", "On deck")

    def export(self):
        return answer(self.defender.run(self.place, "privacy export"), has_file)

    def print_cards(self):
        return self.order("dossier print", has_file, everyone=True)

    def stats(self):
        return answer(self.defender.run(self.place, "stats"), has_file)

    def portrait(self):
        sent = self.discord.run_with_file(
            self.defender, self.place, "dossier portrait", "image", photograph()
        )
        return answer(sent, has_file)

    def import_club(self):
        """New characters the first time. After that the same ones are changed."""
        file = sheets("Member", next(self._edition))
        sent = self.discord.run_with_file(
            self.navigator, self.place, "dossier import", "file", file, club=True
        )
        return confirm(self.navigator, sent, "Save", "Member 1")

    def import_npcs(self):
        sent = self.discord.run_with_file(
            self.navigator, self.place, "npc import", "file", sheets("Officer")
        )
        return answer(sent, "Officer")

    async def backup(self, bot):
        """From the copy's first byte, since the bot looks only once a second."""
        for copy in bot.backups():
            copy.unlink()
        folder = bot.database.parent / "backups"
        await eventually(lambda: any(folder.glob(f"{bot.database.name}.daily-*")), 0.02)
        began = self.discord.world.now()
        await eventually(bot.backups)
        return began

    async def erase(self, bot):
        user = self.defender.id
        asked = self.defender.run(self.place, "privacy delete")
        await confirm(self.defender, asked, "Delete my data")
        await _gone(
            bot,
            f"characters WHERE owner_id = {user}",
            f"revealed_throws WHERE user_id = {user}",
            f"ledger WHERE guild_id = {self.guild_id} AND actor_id = {user}",
            f"sides WHERE thrown_by = {user}",
        )

    async def purge(self, bot):
        del self.discord.world.guilds[self.guild_id]
        await self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.guild_id)})
        rows = (
            f"{name} WHERE guild_id = {self.guild_id}" for name in ("ledger", "contests", "posts")
        )
        await _gone(bot, f"guilds WHERE id = {self.guild_id}", *rows)


async def _gone(bot, *rows):
    for some in rows:
        await eventually(lambda some=some: not bot.query(f"SELECT 1 FROM {some} LIMIT 1"), 0.2)
