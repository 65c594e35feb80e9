"""However a club edits its sheets and reuses its files, nobody reads another player's notes."""

import csv
import json
import re
from io import BytesIO, StringIO
from itertools import count
from random import Random

import pytest
from openpyxl import load_workbook

from bot.sheets.columns import STAMP
from tests.play.games.test_saving import far_away
from tests.play.imports.test_states import apply, claimed, edited, export, saves, signed_up
from tests.sheets.support import LISTS

PLAYER, LABELS = "Discord player", ("Phone", "Allergies", "Diet")
HELD = """SELECT name, owner_id, body FROM characters JOIN sheets ON character_id = characters.id
          WHERE owner_id IS NOT NULL"""


class Club:
    """Three players and two servers' Navigators. Each personal note holds its person's id."""

    def __init__(self, table, organiser, seed):
        self.table, self.navigators, self.random = table, [table.nav, organiser], Random(seed)
        self.players, self.files, self.serial = [table.ada, table.bob, table.cy], [], count()
        self.notes_imported, far = 0, organiser.channel.guild
        self.members = {(table.guild.id, one.id): one.member for one in self.players}
        self.members |= {(far.id, one.id): far.add_member(one.user) for one in self.players}

    def note(self, user_id):
        return f"about{user_id}n{next(self.serial)}"

    def character(self, navigator):
        sql = "SELECT name, owner_id FROM characters WHERE guild_id = ? ORDER BY id"
        return self.random.choice(
            self.table.query(sql, navigator.channel.guild.id) or [(None, None)]
        )

    async def write(self):
        name, owner_id = self.character(self.table.nav)
        for player in (one for one in self.players if one.id == owner_id):
            form, label = await player.run("dossier edit", character=name), self.label()
            text = re.sub(rf"(?m)^{label}: .*$", "", form.text)
            await player.submit(form, f"{text}\n{label}: {self.note(owner_id)}")

    def label(self):
        return self.random.choice(LABELS)

    async def transfer(self):
        navigator, to = self.random.choice(self.navigators), self.random.choice(self.players)
        if name := self.character(navigator)[0]:
            member = self.members[navigator.channel.guild.id, to.id]
            member = {"to": member} if self.random.random() < 0.8 else {}
            asked = await navigator.run("dossier transfer", character=name, **member)
            for label in (one for one in asked.labels if "delete" in one.lower()):
                await navigator.press(asked, label)

    async def export(self):
        navigator = self.random.choice(self.navigators)
        navigator = navigator if self.character(navigator)[0] else self.table.nav
        data = await (await navigator.run("dossier export", everyone=True)).data()
        headers, *rows = load_workbook(BytesIO(data)).active.values
        rows = [dict(zip(headers, row, strict=True)) for row in rows]
        if self.random.random() < 0.3:
            rows.append(self.random.choice(rows) | {"Name": f"Copy {next(self.serial)}"})
        lost = self.random.choice([None, None, STAMP, PLAYER])
        for row in rows:
            self.edit(row, may_hand_on=lost != PLAYER)
            row.pop(lost, None)
        self.files.append(rows)

    def edit(self, row, *, may_hand_on):
        if may_hand_on and self.random.random() < 0.3:
            row[PLAYER] = self.random.choice([*(str(one.id) for one in self.players), ""])
        if (named := re.search(r"\d{15,}", row[PLAYER] or "")) and self.random.random() < 0.4:
            row[f"Note ({self.label()})"] = self.note(named[0])

    async def upload(self):
        navigator, rows = self.random.choice(self.navigators), self.random.choice(self.files)
        headers = sorted({header for row in rows for header in row})
        writer = csv.DictWriter(file := StringIO(), headers)
        writer.writeheader()
        writer.writerows(rows)
        before = self.notes()
        shown = await navigator.run(
            "dossier import", file=("club.csv", file.getvalue().encode()), club=True
        )
        for verb in ["Apply"] * self.random.randrange(3) + ["Save"]:
            if labels := [one for one in shown.labels if one.startswith(verb)]:
                shown = await navigator.press(shown, labels[-1])
        self.notes_imported += len(self.notes() - before)

    def notes(self):
        return {
            (name, owner_id, int(about), serial)
            for name, owner_id, body in self.table.query(HELD)
            for about, serial in re.findall(r"about(\d+)n(\d+)", body)
        }


@pytest.mark.parametrize("seed", [0, 1, 46, 96])
async def test_a_characters_personal_notes_are_always_its_own_players(table, seed):
    organiser, _ = await far_away(table)
    club = Club(table, organiser, seed)
    steps = [club.write, club.transfer, club.export, club.upload, club.upload]
    for step in [*[club.write] * 4, club.export, *club.random.choices(steps, k=25)]:
        await step()
        assert [note for note in club.notes() if note[1] != note[2]] == []
    assert club.notes_imported


@pytest.mark.parametrize(("player", "reads_it"), [("cy", False), ("Dora Wood", True)])
async def test_an_edit_that_names_another_player_drops_the_signers_notes(table, player, reads_it):
    await signed_up(table, "Dora Finch", "nuts")
    form = await table.nav.run("dossier edit", character="Wren")
    shown = await table.nav.submit(form, f"{form.text.replace('Dora Finch', player)}\nPhone: 555")
    if not reads_it:
        assert "its player: Allergies." in shown
        await table.nav.press(shown, "Save")
    notes = json.loads(table.query("SELECT body FROM sheets ORDER BY id DESC")[0][0])["notes"]
    assert (notes["Player"], "Phone" in notes, "Allergies" in notes) == (player, True, reads_it)


@pytest.mark.parametrize("by_spreadsheet", [False, True])
async def test_an_export_starts_with_the_sheet_that_was_handed_over(table, by_spreadsheet):
    await signed_up(table, "cy", "nuts")
    if by_spreadsheet:
        cells = {PLAYER: "cy", "Note (Background)": "Baker"}
        await apply(table.nav, edited(await export(table), Wren=cells))
    else:
        form = await table.nav.run("dossier edit", character="Wren")
        await table.nav.submit(form, form.text.replace("Sailor", "Baker"))
        await claimed(table, table.cy)
    form = await table.cy.run("dossier edit", character="Wren")
    await table.cy.submit(form, form.text.replace("Baker", "Cook"))
    data = (await (await table.cy.run("privacy export")).data()).decode()
    assert [job for job in ("Sailor", "Baker", "Cook") if job in data] == ["Baker", "Cook"]


@pytest.mark.parametrize("both_rows", [False, True])
async def test_a_longer_name_with_other_skills_is_somebody_else(table, both_rows):
    await signed_up(table, "cy", "nuts")
    await claimed(table, table.cy)
    others = re.sub(r"(?<=[:,] )", "Old ", LISTS)
    rows = [f'Wren,cy,nuts,"{LISTS}"'] * both_rows + [f'Wren,Cy Brook,bees,"{others}"']
    file = "form.csv", "\n".join(["Character name,Player,Allergies,Skills", *rows]).encode()
    shown = await table.nav.run("dossier import", file=file, club=True)
    assert (f"as it is ({len(rows)})" in shown, saves(shown)) == (True, [])
