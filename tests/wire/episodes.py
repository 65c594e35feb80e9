"""What a party plays in the fault run. Each episode returns how many contests it settled."""

import asyncio
import re
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

from bot.store.remnants import MOST_BYTES_IN_PLAY
from tests.support.sheets import sheet
from tests.wire.duellists import Violation, persist
from tests.wire.party import NAMES, SECRET, contest_of, control, throws_in
from tests.wire.payloads import Upload
from tests.wire.people import Person, button, controls, text

HIT = 3
SHEETS = 3
# About 90 seconds. An erasure is many steps, and waits out each locked database and full disk.
ERASURE_TRIES = 300
# As long as a real id, so that its bytes are in the database by no accident.
FIRST_GUEST = 0x0B5E_7A11_0000_0000


async def _judge(party, name, way, defence, attack=None):
    """Between equal levels an odd total hits. A throw by the bot is taken as told."""
    told = await party.outcome(party.players[name], way)
    throws = throws_in(told)
    if len(throws) != 2 or throws[1] != defence or attack not in (None, throws[0]):
        raise Violation(f"threw {attack} and {defence}, but told {text(told)}")
    hit = sum(throws) % 2 == 1
    party.points[name] -= HIT * hit
    return told, hit


def _record(message):
    return text(message).rpartition("-# ")[2].rpartition(" · ")[2]


def _number(message):
    return int(text(message).rpartition(" ")[2])


async def npc_round(party):
    navigator, targets = party.navigator, party.rng.sample(NAMES, 2)
    panel = await party.command(
        navigator, "npc attack", "Attackers", weapon="incapacitating", npcs="Thug"
    )
    menu = next(c for c in controls(panel) if c.get("placeholder") == "Choose targets")
    chosen = [option["value"] for option in menu["options"] if option["label"] in targets]
    panel = await party.press(navigator, panel, menu, r"Targets:\*\* (?!choose)", *chosen)
    send = button(panel, "Send singly")
    await party.once(
        "round",
        lambda: navigator.use(dict(panel), send),
        "(?i)round of 2|Sent 2",
        partial(party.awaited, party.players[targets[0]]),
    )
    for name in targets:
        told, hit = await _judge(party, name, *await party.throw(party.players[name]))
        _expect_outcome(party, name, told, hit)
    party.expect("A round of 2 attacks is over")
    return 2


def _expect_outcome(party, name, told, hit):
    left = f" {party.points[name]}/10" if hit else "fends off"
    party.expect(rf"(?s){name}.*{left}.*{_record(told)}$")


async def _attack(party, skill, **options):
    attacker, ally, target = party.rng.sample(NAMES, 3)
    terms = {"target": target, "skill": skill, "weapon": "incapacitating", **options}
    # Repeated in the same channel, an attack that did go through is refused by number.
    await party.command(party.players[attacker], "attack", r"[Cc]ontest \d+", **terms)
    return party.players[attacker], party.players[ally], target


async def group(party):
    attacker, ally, target = await _attack(party, "Brawling", group=True)
    card = await party.card("Join")
    join, lock = button(card, "Join"), button(card, "Lock in")
    await party.press(ally, card, join, "has joined|already in this contest")
    await party.press(attacker, card, lock, "Throw 0 to 5|no longer gathering")
    _, attack = await party.throw(attacker)
    way, defence = await party.throw(party.players[target])
    told, hit = await _judge(party, target, way, defence, attack)
    if not re.search(r"FAIR\W+→\W+GOOD", text(told)):
        raise Violation(f"a group lost an acknowledged assistant: {text(told)}")
    _expect_outcome(party, target, told, hit)
    party.expect(rf"Contest {_number(told)}$", times=0)
    return 1


async def check(party):
    names, navigator = party.rng.sample(NAMES, 2), party.navigator
    terms = {"skill": "Dodge", "level": "good", "characters": ", ".join(names)}
    await party.once(
        "check",
        lambda: navigator.run(party.place, "check", **terms),
        "A check of",
        partial(party.awaited, party.players[names[0]]),
    )
    for name in names:
        way, fingers = await party.throw(party.players[name])
        throws = throws_in(await party.outcome(party.players[name], way))
        if throws[0] != fingers:
            raise Violation(f"threw {fingers} in a check, but told {throws}")
        result = "succeeds" if sum(throws) % 2 else "fails"
        party.expect(rf"{name}\W* {result}\n.* {fingers} \+ {throws[1]}")
    party.expect("A check of")
    return 2


async def ruling(party):
    """An outcome is reversed, and the ruling is then undone."""
    navigator = party.navigator
    attacker, _, target = await _attack(party, "Dodge")
    _, attack = await party.throw(attacker)
    way, defence = await party.throw(party.players[target])
    first, hit = await _judge(party, target, way, defence, attack)
    await party.check_wounds("an attack")

    async def corrected():
        told = await party.outcome(party.players[target], way)
        return "⚖️" in text(told) and told

    terms = {"contest": _number(first), "ruling": "defender_wins" if hit else "initiator_wins"}
    asked = await party.command(navigator, "navigator rule", "Rule this", **terms)
    confirm = button(asked, "Confirm")
    second = await party.once(
        "ruling", lambda: navigator.use(dict(asked), confirm), "Ruled", corrected
    )
    change = HIT if hit else -HIT
    party.points[target] += change
    await party.check_wounds("a ruling")
    party.expect(rf"(?s)No longer stands.*{_record(first)}$")
    party.expect(rf"{_record(second)}$")
    asked = await party.command(navigator, "navigator undo", "Undo this")
    await party.press(navigator, asked, button(asked, "Undo"), "^Undone|already")
    party.points[target] -= change
    await party.check_wounds("an undo")
    party.expect("undoes this")
    return 1


async def turns(party):
    """Everyone passes in turn 1, and Next turn is pressed twice in turn 2."""
    navigator, witness = party.navigator, party.players[NAMES[0]]

    async def in_turn(number, person=witness):
        page = await party.pending(person)
        if f"Turn {number} in" not in text(page):
            raise Violation(f"it should be turn {number}: {text(page)}")
        return page

    async def started():
        return "Turn" in text(await party.pending(witness))

    async def ended():
        return not await started()

    async def end():
        return await navigator.use(dict(panel), button(panel, "End the scene"))

    terms = {"name": "Watch", "turns": True, "characters": ", ".join(NAMES)}
    start = partial(navigator.run, party.place, "scene start", **terms)
    await party.once("scene", start, r"Scene \d+", started)
    for person in party.players.values():
        page = await in_turn(1, person)

        async def passed(person=person):
            return "Turn 1 in" not in text(await party.pending(person))

        await party.once("pass", partial(person.use, page, control(page, "pass")), "Passed", passed)
    await in_turn(2)
    card = await party.card("Next turn", r"\*\*Turn 2:")
    onward = button(card, "Next turn")
    await party.press(navigator, card, onward, "Turn 2 is over|[Tt]urn [4-9]")
    await in_turn(3)
    panel = await party.command(navigator, "scene end", "Watch")
    await party.once("scene's end", end, "has ended", ended)
    party.expect(r"Turn \d", times=0)
    party.expect("ends the scene")
    return 0


def _guest(party):
    """A newcomer, and a word that is only in their characters' names."""
    guest = Person(party.discord, FIRST_GUEST + (party.number << 20) + len(party.people))
    party.people.append(guest)
    return guest, f"Guest{party.number}x{len(party.people)}x"


async def _count(party, guest, word):
    listed = await party.command(guest, "dossier list", "Your characters|No characters")
    if (found := text(listed).count(word)) not in (0, SHEETS):
        raise Violation(f"part of an import is there: {text(listed)}")
    return found


async def _import(party):
    guest, word = _guest(party)
    file = Upload("sheets.txt", "\n\n".join(sheet(f"{word}{n}") for n in range(SHEETS)).encode())
    await party.once(
        "import",
        lambda: guest.run(party.place, "dossier import", file=file),
        "Saved",
        partial(_count, party, guest, word),
    )
    return guest, word


def remaining(database, traces):
    # The log first: a checkpoint moves pages from it into the database.
    files = Path(f"{database}-wal"), database
    held = b"".join(file.read_bytes() for file in files if file.exists())
    return [trace for trace in traces if trace in held]


async def _erase(party, guest, word):
    asked = await party.command(guest, "privacy delete", ".")
    begun = "Deleting your data|finishes deleting|Your data is deleted"
    told = await party.press(guest, asked, button(asked, "Delete my data"), begun)
    traces = [word.encode(), word.lower().encode(), guest.id.to_bytes(8)]

    def left():
        if party.database.stat().st_size <= MOST_BYTES_IN_PLAY:
            return remaining(party.database, traces)
        # A large file is rebuilt later, so its bytes are judged at the end of the run.
        with closing(sqlite3.connect(party.database, timeout=30)) as connection:
            sql = "SELECT table_name FROM erasures WHERE user_id = ?"
            return connection.execute(sql, (guest.id,)).fetchall()

    async def gone():
        return not await asyncio.to_thread(left)

    if "Your data is deleted" not in text(told) or "Fragments" in text(told):
        # Nobody presses again, so the bot has to carry on by itself.
        await persist(party.discord, gone, lambda: "for an erasure to finish", ERASURE_TRIES)
    if found := await asyncio.to_thread(left):
        raise Violation(f"an acknowledged erasure left {found}")
    if await _count(party, guest, word):
        raise Violation("an acknowledged erasure left characters")
    party.erased += traces


async def import_and_erasure(party):
    await _erase(party, *await _import(party))
    return 0


def _require_nothing_posted(party):
    if shown := [text(message) for message in party.place.messages.values()]:
        raise Violation(f"a secret is in a channel: {shown}")


async def secret(party):
    """By a guest who then leaves, since secret outcomes would fill a player's /pending."""
    guest, word = await _import(party)
    terms = {"target": "Thug 1", "skill": "Dodge", "character": f"{word}0", "secret": True}
    await party.command(
        guest,
        "contest",
        r"Secret|secret contest|[Cc]ontest \d+",
        action=f"{SECRET} {word}",
        **terms,
    )
    way, fingers = await party.throw(guest)
    await party.outcome(guest, way)
    _require_nothing_posted(party)
    page = await party.pending(party.navigator)
    panel = await party.press(
        party.navigator, page, control(page, f"rule_on:{contest_of(way)}"), "threw"
    )
    if (throws := throws_in(panel))[0] != fingers:
        raise Violation(f"threw {fingers} in secret, but told {throws}")
    terms = {
        "skill": "Dodge",
        "level": "fair",
        "characters": NAMES[0],
        "secret": True,
        "clue": SECRET,
    }
    await party.command(party.navigator, "check", "A check of", **terms)
    _require_nothing_posted(party)
    party.expect("", times=0)
    await _erase(party, guest, word)
    return 2


async def _stored(party, sql, *values):
    def count():
        with closing(sqlite3.connect(party.database, timeout=30)) as connection:
            return connection.execute(sql, values).fetchone()[0]

    return await asyncio.to_thread(count)


async def _is_kept(party, words):
    return await _stored(party, "SELECT count(*) FROM passages WHERE text = ?", words)


async def _say(party, person, words, acknowledged, **options):
    say = partial(person.run, party.place, "say", text=words, **options)
    await party.once("speech", say, acknowledged, partial(_is_kept, party, words))


async def story(party):
    speaker, listener = party.rng.sample(NAMES, 2)
    spoken, whispered = f"Ahoy {party.place.id}", f"{SECRET} {party.place.id}"
    await _say(party, party.players[speaker], spoken, spoken)
    await _say(party, party.navigator, whispered, "(?i)whisper|passed", to=listener)
    note = await party.card("Read")
    await party.press(party.players[listener], note, button(note, "Read"), whispered)
    party.expect(spoken)
    party.expect("", times=2)
    return 0


async def act(party):
    """An attack is declared with Act's form."""
    name, target = party.rng.sample(NAMES, 2)
    attacker = party.players[name]

    async def declare():
        panel = await party.command(attacker, "act", name)
        form = await party.form(attacker, panel, "Attack")
        return await attacker.submit(panel, form, target, "Dodge", "Incapacitating")

    await party.once("attack", declare, "Throw 0 to 5", partial(party.awaited, attacker))
    _, attack = await party.throw(attacker)
    way, defence = await party.throw(party.players[target])
    _expect_outcome(party, target, *await _judge(party, target, way, defence, attack))
    return 1


async def edited_speech(party):
    speaker = party.players[party.rng.choice(NAMES)]
    first, second = f"Ahoy {party.place.id}", f"Avast {party.place.id}"
    await _say(party, speaker, first, first)
    post = await party.card("Act", first)

    async def edit():
        panel = await party.press(speaker, post, button(post, "Act"), ".")
        return await speaker.submit(panel, await party.form(speaker, panel, "Edit"), words=second)

    await party.once("edit", edit, "Edited", partial(_is_kept, party, second))
    party.expect(second)
    party.expect("", times=1)
    return 0


async def erased_speech(party):
    """A guest speaks and is erased, which takes the speech out of the channel."""
    guest, word = await _import(party)
    spoken = f"Farewell {party.place.id}"
    await _say(party, guest, spoken, spoken)
    await party.card("Act", spoken)
    await _erase(party, guest, word)
    party.expect(spoken, times=0)
    return 0


async def deleted_card(party):
    attacker, _, target = await _attack(party, "Dodge")
    card = await party.card("Respond")
    sql = "SELECT count(*) FROM posts WHERE message_id = ?"
    recorded = partial(_stored, party, sql, int(card["id"]))
    if party.rng.random() < 0.5:
        await persist(party.discord, recorded, lambda: "with a card that is never recorded")
    elif not await recorded():
        # The bot cannot tell it from one that never arrived, and may rightly post it again.
        party.unrecorded.add(card["id"])
    party.place.removed.append(party.place.messages.pop(card["id"]))
    _, attack = await party.throw(attacker)
    way, defence = await party.throw(party.players[target])
    _expect_outcome(party, target, *await _judge(party, target, way, defence, attack))
    return 1


async def game_file(party):
    navigator, word = party.navigator, f"Extra{party.place.id}x"
    npcs = (f"### {word}{n}\n```\nName: {word}{n}\nDodge - GOOD\n```" for n in range(SHEETS))
    file = Upload("game.md", "\n".join([f"# {word}", "## NPCs", *npcs]).encode())

    async def loaded():
        found = await _stored(party, "SELECT count(*) FROM characters WHERE instr(name, ?)", word)
        if found not in (0, SHEETS):
            raise Violation(f"{found} of a game file's {SHEETS} NPCs are there")
        return found

    async def load():
        preview = await party.command(navigator, "game load", "Nothing is loaded yet", file=file)
        return await navigator.press(preview, "Load")

    await party.once("game file", load, "^Loaded", loaded)
    await party.command(navigator, "game load", "nothing new", file=file)
    await party.command(navigator, "game save", "not travel")
    return 0


ALL = {
    "round": npc_round,
    "group": group,
    "check": check,
    "ruling": ruling,
    "turns": turns,
    "secret": secret,
    "import": import_and_erasure,
    "story": story,
    "act": act,
    "edit": edited_speech,
    "erase": erased_speech,
    "card": deleted_card,
    "game": game_file,
}


async def play(party, name):
    await party.heal()
    party.move()
    contests = await ALL[name](party)
    await party.check_wounds(f"an episode of {name}")
    return contests
