"""One action a character in a turn, by a model that counts the presses that it sees.

The model reads what a press made (a contest, a side, a request) and when a turn began. It never
reads the bot's own account of who has acted.
"""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from bot.display.presses import Press
from bot.features.turns.actions.costs import AlreadyActed
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import characters, seats

_TYPED = ("/attack", "/contest", "/treat", "/finish")
_DECLARING = (
    *(Press.ACT_DECLARE, Press.ACT_TREAT, Press.ACT_FINISH),
    "/npc attack",
    *(
        "/attack",
        "/contest",
        Press.PLAY_SKILL,
        Press.PLAY_OWN_SKILL,
        Press.AGAIN,
        Press.STRIKE_BACK,
        Press.STRIKE_WITH,
    ),
    *(Press.SEND_ROUND, Press.REPEAT_ROUND),
)
_BY_HAND = ("/scene next", Press.NEXT_TURN)
_BY_THE_CLOCK = ("time", "restart")
_TURNS = """SELECT scenes.id,
                (SELECT max(id) FROM ledger WHERE scene_id = scenes.id AND kind = 'turn'),
                kind = 'npc_turn'
            FROM scenes JOIN ledger ON ledger.id = turn_id WHERE turn"""
# Everything that an action can be spent on, with who is in it and where it is.
_DEEDS = """SELECT 'contest', contests.id, character_id, channel_id FROM contests
                JOIN sides ON contests.id = contest_id
                WHERE role IS NOT 'defender' AND intent_id IS NULL
            UNION SELECT 'treatment', id, healer_id, channel_id FROM treatments
            UNION SELECT 'intent', id, killer_id, channel_id FROM intents
            UNION SELECT 'assist', challenges.id, value, channel_id
                FROM challenges, json_each(helper_ids)"""
_GIVEN_BACK = """SELECT 'contest', contests.id FROM contests
                     LEFT JOIN ledger ON ledger.id = result_id
                     WHERE state = 'undone' OR json_extract(result, '$.verdict.ruling') = 'void'
                 UNION SELECT 'treatment', id FROM treatments
                     WHERE state IN ('refused', 'withdrawn', 'lapsed')
                 UNION SELECT 'treatment', heal.cause_id FROM ledger AS undo
                     JOIN ledger AS heal ON heal.id = undo.refers_to
                     WHERE undo.kind = 'undo' AND heal.kind = 'heal'
                 UNION SELECT 'pass', refers_to FROM ledger WHERE kind = 'undo'"""


class Deed(NamedTuple):
    kind: str
    id: int
    character_id: int
    channel_id: int


# With these a Navigator may declare for a player.
_SPOKEN = (
    *("/attack", "/contest", Press.ACT_DECLARE, Press.PLAY_SKILL, Press.PLAY_OWN_SKILL),
    *(Press.AGAIN, Press.STRIKE_BACK, Press.STRIKE_WITH),
)


@dataclass
class Charge:
    character_id: int
    # Its player at the time.
    player_id: int | None
    # The kind and id of what it was spent on. None where it is never given back.
    on: tuple | None = None


@dataclass
class Turn:
    opened_by: int
    seated_at_start: set
    for_npcs: bool = False
    charges: list = field(default_factory=list)


class TurnsAreFair(Check):
    def __init__(self, game):
        super().__init__(game)
        # By scene, as the last step left them.
        self.turns, self._seats = {}, {}
        self._cast, self._deeds, self._given_back, self._secrets = {}, set(), set(), set()
        # The scene in each channel, and the characters as the present step found them.
        self._scenes, self._earlier_cast = {}, {}

    def has_action(self, scene_id, character, *, apart_from=None, openly=False):
        """Say whether it may act. `openly`, a secret's action counts even if it was given back."""
        turn = self.turns[scene_id]
        for charge in turn.charges:
            if charge.on in self._given_back and not (openly and charge.on in self._secrets):
                continue
            same_player = character.player_id and charge.player_id == character.player_id
            newcomer = not {character.id, charge.character_id} <= turn.seated_at_start
            shared = charge.character_id == character.id or (same_player and newcomer)
            if shared and not (apart_from and charge.on == apart_from):
                return False
        return True

    def awaited(self, scene_id):
        """List the characters whose action the present half of the scene's turn waits for."""
        return self._yet_to_act(scene_id, npcs=self.turns[scene_id].for_npcs)

    def begun(self, scene_id):
        """Say whether a seated player's action stands in this turn."""
        standing = (c for c in self.turns[scene_id].charges if c.on not in self._given_back)
        return any(c.player_id and c.character_id in self._seats[scene_id] for c in standing)

    def _yet_to_act(self, scene_id, *, npcs):
        seated = (self._cast[character_id] for character_id in sorted(self._seats[scene_id]))
        return [
            character
            for character in seated
            if character.standing and not character.hidden and npcs != bool(character.player_id)
            if self.has_action(scene_id, character, openly=True)
        ]

    def after(self, step):
        game = self.game
        if isinstance(step.refusal, AlreadyActed):
            self._judge_refusal(step)
        if step.name == "/npc attack" and "npcs" not in step.options:
            self._judge_round(step)
        if not step.wrote:
            return
        now = {scene_id: rest for scene_id, *rest in game.query(_TURNS)}
        if not (now or self.turns):
            return
        deeds = set(map(Deed._make, game.query(_DEEDS)))
        self._earlier_cast, self._cast = self._cast, characters(game)
        if self.turns and not step.refusal:
            self._charge(step, sorted(deeds - self._deeds))
            self._refund(step, self._deeds - deeds)
            self._require_assists_lapsed(step, deeds)
        self._deeds, self._given_back = deeds, set(game.query(_GIVEN_BACK))
        self._secrets = set(game.query("SELECT 'contest', id FROM contests WHERE secret"))
        self._seats = {scene_id: seats(game, scene_id) for scene_id in now}
        self._scenes = {place.id: game.scene_at(place.id) for place in game.places}
        self.turns = {
            scene_id: self._follow(step, scene_id, opened_by, bool(for_npcs))
            for scene_id, (opened_by, for_npcs) in now.items()
        }

    def _charge(self, step, new):
        if step.name == Press.PASS:
            self._pass(step)
        if step.name == Press.PASS_FOR:
            self._pass_for(step)
        for deed in new:
            scene_id = self._scenes.get(deed.channel_id)
            if step.name in (Press.ASSIST, Press.ATTEMPT_WITH):
                scene_id = self._scene_of_challenge(step) or scene_id
            if step.name == Press.ALLOW_TREATMENT:
                self._move_charges(("treatment", step.control.subject_id), deed)
            elif scene_id in self.turns and self._costs(step, deed):
                self._spend(step, scene_id, deed)
        for deed in new if step.name == Press.ATTEMPT_WITH else ():
            # Its Assist has become a part of the attempt.
            self._move_charges(("assist", step.control.subject_id), deed)

    def _scene_of_challenge(self, step):
        """Find the scene in which it was set. It stays there, even if one begins in its thread."""
        sql = "SELECT scene_id FROM challenges WHERE id = ?"
        return next(iter(self.game.column(sql, step.control.subject_id)), None)

    def _costs(self, step, deed):
        if step.name == Press.ATTEMPT_WITH:
            return deed.character_id == self._contest(deed, "declarer_id")
        return step.name in (*_DECLARING, *_TYPED, Press.JOIN, Press.ASSIST)

    def _contest(self, deed, column):
        if deed.kind != "contest":
            return None
        return self.game.column(f"SELECT {column} FROM contests WHERE id = ?", deed.id)[0]

    def _spend(self, step, scene_id, deed):
        character = self._cast[deed.character_id]
        assisted = "assist", self._contest(deed, "challenge_id")
        free = self.has_action(scene_id, character, apart_from=assisted)
        if not free and (character.player_id or step.name == Press.REPEAT_ROUND):
            self.report(f"a character acts twice in a turn by {step.name}", character.name)
        spoken = step.person in self.game.navigators and step.name in _SPOKEN
        if character.player_id not in (None, step.person.id) and not spoken:
            self.report(f"{step.name} spends another player's action", character.name)
        if step.name in _TYPED and "character" not in step.options:
            self._require_seated(step, scene_id, character)
        if not character.hidden:
            charge = Charge(character.id, character.owner_id, deed[:2])
            self.turns[scene_id].charges.append(charge)

    def _require_seated(self, step, scene_id, character):
        seated = [self._cast[character_id] for character_id in self._seats[scene_id]]
        own = [c for c in seated if c.owner_id == step.person.id and not (c.retired or c.dead)]
        if own and character not in own:
            self.report("a player acts with another character than the seated one", character.name)

    def _pass(self, step):
        scene_id = step.control.subject_id
        if scene_id not in self.turns:
            self.report("a pass is taken outside turns")
            return
        own = [
            character
            for character in map(self._earlier_cast.get, sorted(self._seats[scene_id]))
            if character.owner_id == step.person.id and character.standing
            if self.has_action(scene_id, character)
        ]
        if not own and Press.PASS_FOR not in (control.name for control in step.offered):
            self.report("a player passes with no action left")
        self.turns[scene_id].charges += (Charge(c.id, step.person.id) for c in own)

    def _pass_for(self, step):
        scene_id = step.control.subject_id
        chosen = (self._cast[int(value)] for value in step.values)
        free = [c for c in chosen if c.id in self._seats[scene_id] and c.standing]
        free = [c for c in free if self.has_action(scene_id, c, openly=True)]
        latest = "SELECT max(id) FROM ledger WHERE kind = 'passed_for' AND character_id = ?"
        for character in free:
            on = ("pass", *self.game.column(latest, character.id)) if character.player_id else None
            self.turns[scene_id].charges.append(Charge(character.id, character.owner_id, on))

    def _move_charges(self, old, deed):
        for turn in self.turns.values():
            for charge in turn.charges:
                if (charge.on, charge.character_id) == (old, deed.character_id):
                    charge.on = deed[:2]

    def _refund(self, step, gone):
        if step.name == Press.ERASE:
            # Nothing may link an erased person to what they did.
            for charge in (charge for turn in self.turns.values() for charge in turn.charges):
                charge.player_id = None if charge.player_id == step.person.id else charge.player_id
        if step.name in (Press.LEAVE, Press.ASSIST):
            left = {(deed[:2], deed.character_id) for deed in gone}
            for turn in self.turns.values():
                turn.charges = [c for c in turn.charges if (c.on, c.character_id) not in left]

    def _require_assists_lapsed(self, step, deeds):
        attempted = step.name == Press.ATTEMPT_WITH and deeds - self._deeds
        if attempted and ("assist", step.control.subject_id) in (deed[:2] for deed in deeds):
            self.report("an Assist outlasts the attempt that it served")

    def _judge_round(self, step):
        """Look at the NPCs that /npc attack chose by itself."""
        scene_id = self._scenes.get(step.channel_id)
        menus = [
            c for c in step.offered if c.name == Press.PICK_ROUND and "initiator" in c.arguments
        ]
        for option in menus[0].options if menus and scene_id in self.turns else ():
            npc = self._cast[int(option["value"])]
            if option.get("default") and not self.has_action(scene_id, npc):
                self.report("/npc attack chooses an NPC that has moved", npc.name)

    def _judge_refusal(self, step):
        # A private message may be about another channel, and so may the Navigators' channel.
        private = step.control and step.control.message.ephemeral
        if step.name == Press.PASS:
            scene_ids = [step.control.subject_id]
        elif step.name in (Press.ASSIST, Press.ATTEMPT):
            scene_ids = [self._scene_of_challenge(step) or self._scenes.get(step.channel_id)]
        elif private or step.channel_id == self.game.office.id:
            scene_ids = list(self.turns)
        else:
            scene_ids = [self._scenes.get(step.channel_id)]
        own = [c for c in self._cast.values() if c.owner_id == step.person.id]
        spoken = step.person in self.game.navigators and step.name in _SPOKEN
        subject = str(step.refusal).removeprefix("The player of ")
        named = [
            c
            for c in (self._cast.values() if spoken else own)
            if subject.startswith(f"{c.name} has")
        ]
        if all(
            self.has_action(scene_id, character, openly=step.name == Press.PASS)
            for scene_id in scene_ids
            if scene_id in self.turns
            for character in named or own
        ):
            self.report(f"{step.name} is refused to someone who has not acted", step.refusal)

    def _follow(self, step, scene_id, opened_by, for_npcs):
        """Give the scene's turn as the step left it, and judge any moving on."""
        turn = self.turns.get(scene_id)
        if turn and (turn.opened_by, turn.for_npcs) != (opened_by, for_npcs):
            self._judge_moving_on(step, scene_id, to_npcs=turn.opened_by == opened_by)
        is_new = turn is None or turn.opened_by != opened_by
        if is_new:
            turn = self.turns[scene_id] = Turn(opened_by, self._seats[scene_id])
        if for_npcs and not turn.for_npcs:
            sleepers = self._yet_to_act(scene_id, npcs=False)
            sleepers = [c for c in sleepers if not self._woke_later(scene_id, c)]
            # A whole half that ran out within the step was opened after any return was found.
            if not (is_new and step.name in _BY_THE_CLOCK):
                sleepers = self._in_same_hands(sleepers)
            sleepers += self._found_gone_later(step, scene_id)
            turn.charges += (Charge(c.id, c.owner_id) for c in sleepers)
        turn.for_npcs = for_npcs
        return turn

    def _woke_later(self, scene_id, character):
        """Say whether it was down when the NPCs' half opened, and was healed later in this step."""
        sql = """SELECT points FROM ledger WHERE character_id = ? AND points NOT NULL
                 AND id < (SELECT turn_id FROM scenes WHERE id = ?) ORDER BY id DESC LIMIT 1"""
        was_down = not self._earlier_cast.get(character.id, character).standing
        return was_down and self.game.column(sql, character.id, scene_id) == [0]

    def _found_gone_later(self, step, scene_id):
        """List those who still had a player when the NPCs' half opened, and lost them in this step.

        The bot learns that someone has left by asking Discord, so the requests give the order.
        """
        sql = "SELECT number FROM ledger WHERE id = (SELECT turn_id FROM scenes WHERE id = ?)"
        mark = f"Record {self.game.column(sql, scene_id)[0]}"
        before = takewhile(
            lambda r: not str((r.json or {}).get("content")).endswith(mark), step.requests
        )
        asked_before = {request.path.rpartition("/members/")[2] for request in before}
        asked = {request.path.rpartition("/members/")[2] for request in step.requests}
        return [
            character
            for character in self._yet_to_act(scene_id, npcs=True)
            if self._earlier_cast.get(character.id, character).player_id
            if str(character.owner_id) in asked - asked_before
        ]

    def _in_same_hands(self, some):
        """Leave out those whose player the message of the new half found to be gone, or back."""
        return [c for c in some if self._earlier_cast.get(c.id, c).player_id == c.player_id]

    def _judge_moving_on(self, step, scene_id, *, to_npcs):
        if step.name in _BY_THE_CLOCK:
            return
        if step.name not in _BY_HAND and (awaited := self._in_same_hands(self.awaited(scene_id))):
            self.report(f"a turn moves on too soon after {step.name}", awaited)
        skipped = not (to_npcs or self.turns[scene_id].for_npcs)
        if skipped and (npcs := self._in_same_hands(self._yet_to_act(scene_id, npcs=True))):
            self.report(f"the NPCs' half is skipped after {step.name}", npcs)
