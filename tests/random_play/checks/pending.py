"""Whoever the game can't go on without has that in /pending, and boards and calls name them."""

import re
from typing import NamedTuple

from bot.display.presses import Press
from bot.store.contests import IS_CHECK
from tests.game.state_machine.broken_states import AWAITED, UNSETTLED
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import characters, kept_from, lists, plain, seats
from tests.random_play.checks.turns import TurnsAreFair
from tests.support.table import DAY, HOUR

BOARD_DELAY = 10
A_NAVIGATOR = "a Navigator"
_WAITING = re.compile(r"(?m)(?:^|\. )⏳ Waiting on (.*?)(?:\.(?: <@&?\d+>)*)?$")
# Stands for a link to a message, where a line has that in place of a button.
_LINK = "link"
_IN_CONTESTS = "FROM contests JOIN sides ON contests.id = contest_id"
# Each finds a task's subject, its scene, whether it is secret, and the character for which it is
# done, or NULL where it is a Navigator's.
_TASKS = {
    "a defence or throw": f"""SELECT contest_id, scene_id, secret, character_id {_IN_CONTESTS}
        JOIN characters ON characters.id = character_id
        WHERE (state IN ('open', 'overdue') OR state = 'gathering' AND {IS_CHECK} AND NOT committed)
            AND {AWAITED}
            AND NOT (secret AND role = 'defender' AND NOT npc)""",
    "a secret defence": f"""SELECT contest_id, scene_id, TRUE, NULL {_IN_CONTESTS}
        JOIN characters ON characters.id = character_id
        WHERE state = 'open' AND secret AND role = 'defender' AND NOT (committed OR npc)""",
    "an overdue defence": "SELECT id, scene_id, secret, NULL FROM contests WHERE state = 'overdue'",
    "locking a group": f"""SELECT id, scene_id, FALSE, declarer_id FROM contests
        WHERE state = 'gathering' AND NOT {IS_CHECK}""",
    "an offer to step in": f"""SELECT contest_id, scene_id, FALSE, character_id {_IN_CONTESTS}
        JOIN characters AS friend ON friend.id = shield_id
        WHERE state IN ('open', 'overdue') AND role = 'defender' AND NOT committed
            AND friend.points AND NOT friend.retired AND NOT EXISTS (
                SELECT 1 FROM sides AS other JOIN characters ON characters.id = other.character_id
                WHERE other.contest_id = contests.id AND other.role IS NOT 'defender'
                    AND characters.owner_id = friend.owner_id)""",
    # It is about the defender, so it lapses if a friend steps in.
    "an objection": f"""SELECT contests.id, NULL, contests.secret, NULL FROM contests
        JOIN ledger AS objection ON contests.id = contest_id AND kind = 'objection'
        WHERE {UNSETTLED} AND NOT EXISTS (SELECT 1 FROM ledger
            WHERE contest_id = contests.id AND id > objection.id
                AND kind IN ('ruling', 'stepped_in'))""",
    "the blow": f"""SELECT id, scene_id, FALSE, killer_id FROM intents
        WHERE state = 'open' AND NOT struck
            AND id NOT IN (SELECT subject_id FROM deadlines WHERE kind = 'kill_window')
            AND NOT EXISTS (SELECT 1 FROM contests WHERE intent_id = intents.id AND {UNSETTLED})""",
    "consent to a death": f"""SELECT id, scene_id, FALSE, victim_id FROM intents
        WHERE state = 'open' AND struck AND NOT allowed
            AND NOT EXISTS (SELECT 1 FROM contests WHERE intent_id = intents.id AND {UNSETTLED})""",
    "a treatment": "SELECT id, scene_id, FALSE, NULL FROM treatments WHERE state = 'asked'",
}
# The controls in /pending that lead to each.
_LEADS = {
    "an action": (Press.PASS, Press.NEXT_TURN),
    "a defence or throw": (Press.OPEN, Press.RULE_ON),
    # A Navigator who plays the initiator names it from that prompt.
    "a secret defence": (Press.ASK_DEFENCE, Press.OPEN),
    "an overdue defence": (Press.RULE_ON, Press.ASK_DEFENCE, Press.OPEN),
    "locking a group": (Press.SHOW_GROUP,),
    "an offer to step in": (Press.SHOW_OFFER,),
    "an objection": (Press.RULE_ON,),
    "the blow": (Press.SHOW_INTENT,),
    "consent to a death": (Press.SHOW_INTENT,),
    "a treatment": (Press.SHOW_TREATMENT,),
    "a friend's bout": (_LINK,),
    "a tourney's bout": (Press.TOURNEY_PLAY,),
}
# Each finds a subject and the person who is awaited.
_PRACTICE = {
    "a friend's bout": f"""SELECT message_id, json_extract(value, '$.user_id')
        FROM bouts, json_each(state, '$.fighters')
        WHERE friend_id AND json_extract(value, '$.throw') IS NULL AND played_at > :now - {3 * DAY}
            AND json_extract(state, '$.fighters[0].points')
            AND json_extract(state, '$.fighters[1].points')""",
    "a tourney's bout": """SELECT tourney_id, json_extract(value, '$.user_id')
        FROM pairings, json_each(bout, '$.fighters') WHERE finish IS NULL
            AND json_extract(value, '$.throw') IS NULL
            AND tourney_id IN (SELECT id FROM tourneys WHERE NOT ended)""",
}
# What a Navigator's /pending counts, where it has no button.
_QUEUES = {
    "dossier": """SELECT count(*) FROM characters WHERE (proposed_sheet_id OR superior = 'pending')
                  AND returned_because IS NULL AND NOT retired""",
    "claim": "SELECT count(*) FROM claims",
}


class Task(NamedTuple):
    what: str
    subject_id: int
    scene_id: int | None = None
    secret: bool = False
    name: str = A_NAVIGATOR
    # None where it falls to the Navigators.
    user_id: int | None = None


class Listing(NamedTuple):
    text: str
    controls: list


async def read_pending(game, person):
    """Run /pending, and turn every page."""
    step, text, controls, page = await game.run(person, "pending"), "", [], 0
    while True:
        text += "".join(drawn.message.text for drawn in step.answers)
        controls += step.offered
        page += 1
        onward = [control for control in step.offered if control.custom_id == Press.PENDING(page)]
        if not onward:
            return Listing(text, controls)
        step = await game.press(person, onward[0])


class PendingIsComplete(Check):
    def __init__(self, game):
        super().__init__(game)
        self._turns = game.check(TurnsAreFair)
        # When each person left the server, and the turns that were running at the last step.
        self._left_at, self._running = {}, {}

    def after(self, step):
        game, turns = self.game, self._turns.turns
        self._left_at = {person.id: self._left_at.get(person.id, game.now) for person in game.away}
        for scene_id, turn in turns.items():
            if self._running.get(scene_id) is not turn and step.name not in ("time", "restart"):
                self._require_leavers_noticed(scene_id)
        self._running = dict(turns)

    def _require_leavers_noticed(self, scene_id):
        for character in self._turns.awaited(scene_id):
            if self.game.now - self._left_at.get(character.player_id, self.game.now) > HOUR:
                self.report("a new turn waits for someone who has left the server", character.name)

    def _tasks(self):
        game, turns = self.game, self._turns
        cast = characters(game)
        for what, sql in _TASKS.items():
            for subject_id, scene_id, secret, character_id in game.query(sql):
                task = Task(what, subject_id, scene_id, secret)
                if character := cast.get(character_id):
                    task = task._replace(name=character.name, user_id=character.player_id)
                yield task
        for scene_id in turns.turns:
            for character in turns.awaited(scene_id):
                yield Task(
                    "an action", scene_id, scene_id, False, character.name, character.player_id
                )
        for what, sql in _PRACTICE.items():
            rows = game.query(sql.replace(":now", str(game.now)))
            yield from (Task(what, i, user_id=user_id) for i, user_id in rows if user_id)

    async def sweep(self):
        game = self.game
        # A deadline that passes meanwhile gives the turn's message something new to catch up with.
        while self._turns.turns:
            await game.wait(BOARD_DELAY)
            if not game.query("SELECT 1 FROM posts WHERE state = 'due' AND kind = 'turn'"):
                break
        tasks = list(self._tasks())
        self._compare_calls(tasks)
        for stage in game.stages:
            if scene_id := game.scene_at(stage.id):
                await self._compare_boards(stage, scene_id, tasks)
        navigator = game.rng.choice(game.navigators)
        awaited = {task.user_id for task in tasks} | {navigator.id, game.rng.choice(game.people).id}
        for person in [person for person in game.people if person.id in awaited]:
            self._compare_pending(person, await read_pending(game, person), tasks)

    def _compare_pending(self, person, listing, tasks):
        navigates = person in self.game.navigators
        theirs = [t for t in tasks if t.user_id == person.id or (navigates and not t.user_id)]
        offered = {(control.name, control.subject_id) for control in listing.controls}
        offered |= {(_LINK, int(i)) for i in re.findall(r"/channels/\d+/\d+/(\d+)", listing.text)}
        # A numbered Act is the NPCs' move in the scene that its line links to.
        moves = re.findall(r"in <#(\d+)>: [^\n]* to move$", listing.text, re.MULTILINE)
        if any(re.fullmatch(r"\d+\. Act", control.label or "") for control in listing.controls):
            offered |= {(Press.NEXT_TURN, self.game.scene_at(int(channel))) for channel in moves}
        for task in theirs:
            found = any((name, task.subject_id) in offered for name in _LEADS[task.what])
            if not (found or (task.secret and task.subject_id in kept_from(self.game, person))):
                self.report(f"/pending leaves out {task.what}", f"{task}: {listing.text!r}")
        for control in listing.controls:
            if control.name in _LEADS["an action"] and not self._may_act(person, control, theirs):
                self.report("/pending asks for an action that is not to be had", listing.text)
        for noun, sql in _QUEUES.items() if navigates else ():
            (count,) = self.game.column(sql)
            if count and f" {count} {noun}" not in listing.text:
                self.report(f"/pending leaves out a {noun} to review", listing.text)

    def _may_act(self, person, control, tasks):
        """Say whether an action is awaited of them in that scene, or is theirs to use unawaited."""
        scene_id = control.subject_id
        if any((task.what, task.subject_id) == ("an action", scene_id) for task in tasks):
            return True
        seated = map(characters(self.game).get, seats(self.game, scene_id))
        own = (c for c in seated if c.owner_id == person.id and c.standing)
        return control.name == Press.PASS and any(self._turns.has_action(scene_id, c) for c in own)

    async def _compare_boards(self, stage, scene_id, tasks):
        game = self.game
        names = {task.name for task in tasks if task.scene_id == scene_id and not task.secret}
        (private,) = (await game.run(game.rng.choice(game.people), "scene status", stage)).answers
        if not _waits_on(private.message, names):
            self.report("the board names the wrong people", f"{names}: {private.message.text!r}")
        if turn := self._turns.turns.get(scene_id):
            if not names and (turn.for_npcs or self._turns.begun(scene_id)):
                self.report("a turn waits for nobody", private.message.text)
            self._compare_turn(
                scene_id, [t for t in tasks if t.scene_id == scene_id and not t.secret]
            )

    def _compare_turn(self, scene_id, tasks):
        """Its message mentions who has yet to act or, once that is nobody, names who holds it."""
        posted = """SELECT message_id FROM posts JOIN scenes ON turn_id = subject_id
                    WHERE kind = 'turn' AND scenes.id = ? ORDER BY posts.id DESC LIMIT 1"""
        if not (drawn := self.game.on_screen.get(*self.game.column(posted, scene_id))):
            return
        text, to_act = drawn.message.raw, [task for task in tasks if task.what == "an action"]
        mentioned = set(map(int, re.findall(r"<@(\d+)>", text.partition("\n")[0])))
        players = {task.user_id for task in to_act} - {None}
        held = any(task.what == "a defence or throw" for task in tasks)
        silent = not to_act and "Waiting on" not in text
        if (players and mentioned != players) or (silent and held and "everyone has acted" in text):
            self.report("a turn's message names the wrong people", f"{tasks}: {text!r}")

    def _compare_calls(self, tasks):
        on_card = """SELECT contests.id FROM contests LEFT JOIN rounds ON rounds.id = round_id
                     WHERE coalesce(card_id, contests.id) = ?"""
        for drawn in self.game.on_screen.values():
            control = drawn.controls[0]
            if control.name == Press.RESPOND and _WAITING.search(control.said):
                contest_ids = self.game.column(on_card, control.subject_id)
                names = {
                    task.name
                    for task in tasks
                    if task.what == "a defence or throw" and task.subject_id in contest_ids
                }
                if not _waits_on(drawn.message, names):
                    self.report("a call names the wrong people", f"{names}: {control.said!r}")


def _waits_on(message, names):
    line = _WAITING.search(message.raw)
    return lists(plain(line[1]) if line else "", names)
