"""A small game file, and the presses that load and seat one."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.sheets import sheet

GAME = f"""# The Key

Only the Navigator reads this.

## Cast

### Wren

> A locksmith.

```
{sheet("Wren")}```

#### Brief

You lost it.

### Kit

```
{sheet("Kit")}```

## NPCs

### Shadow

It has the key.

```
Name: Shadow
Dodge - GOOD
Hidden: yes
```

## Scenes

### The Hall

- NPC: Shadow

> The door is locked.

#### Check: Look

- Skill: Dodge
- Level: FAIR

A glint under the mat.

#### Handout: A letter

- To: Wren

Come alone.

#### Clue: A cough

- Reveals: Shadow

Behind the curtain.

### The Yard
"""

PAST = "\n## Recaps\n\n### Before\n\n- Began: 2025-03-14 19:30:00 +0000\n\n```\nIt rained.\n```\n"


async def preview(navigator, file=GAME):
    file = ("game.md", file.encode()) if isinstance(file, str) else file
    return await navigator.run("game load", file=file)


async def load(navigator, file=GAME):
    return await navigator.press(await preview(navigator, file), "Load")


async def all_pages(person, message, label="Next page"):
    """Give the text of a message, and of every page after it."""
    texts = [message.text]
    while label in message.labels:
        message = await person.press(message, label)
        texts.append(message.text)
    return "\n".join(texts)


async def finish(navigator, how="Reset"):
    panel = await navigator.run("game run")
    if "Briefing" in panel.labels:
        panel = await navigator.press(panel, "Briefing")
    return await navigator.press(await navigator.press(panel, "Reset or clear away"), how)


async def shipped(table):
    """Load the scenario, give three parts away and open its first scene. Gives the panel."""
    panel = await table.nav.press(await table.nav.run("game load"), "Load")
    await table.nav.press(panel, "Post the cast card")
    card, parts = table.last, ("Tamsin Rudd", "Jory Fenn", "Philippa Quoin")
    for person, part in zip((table.ada, table.bob, table.cy), parts, strict=True):
        await person.press(card, f"Take {part}")
    return await table.nav.press(panel, "Open: Thirteen O'Clock")


def zipped(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


async def save(navigator):
    answer = await navigator.run("game save")
    return answer.attachments[0].filename, await answer.data()


async def seated(table):
    """Load the small game, give Wren to Ada, and open its first scene. Gives the card and panel."""
    panel = await table.nav.press(await load(table.nav), "Post the cast card")
    card = table.last
    await table.ada.press(card, "Take Wren")
    return card, await table.nav.press(panel, "Open: The Hall")
