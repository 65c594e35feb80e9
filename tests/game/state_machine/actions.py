"""Everything that people and the clock can do to the game, for hypothesis to put in any order."""

from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from bot.core import lookup, timekeeping
from bot.core.context import THE_BOT, Refusal
from bot.core.pace import SHORTEST_PULSE
from bot.features.care import actions as care
from bot.features.challenges.actions import challenges, setting
from bot.features.challenges.actions.challenges import Terms
from bot.features.characters.actions import dossiers
from bot.features.club.actions import ownership
from bot.features.contests.actions import declaring, orders, responding, shielding
from bot.features.groups import actions as groups
from bot.features.killing import actions
from bot.features.npcs.actions import npcs, removal, rounds
from bot.features.npcs.actions.removal import RemovalQuestion
from bot.features.privacy import actions as privacy
from bot.features.rulings.actions import rulings, undo
from bot.features.scenes.actions import ending, scenes
from bot.features.scenes.actions.ending import Ending
from bot.features.turns.actions import moves
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from bot.rules.wounds import Weapon
from bot.store.guilds import Pace
from tests.support import by_order
from tests.support.game import NAVIGATOR, PLAYERS, registration

# Saber GREAT beats the Rat without a throw, and a Thug only with one.
NPCS = {"Thug": Level.GOOD, "Rat": Level.FAIR}
NAMES = st.sampled_from([*PLAYERS, *NPCS])
PLAYER_NAMES = st.sampled_from(list(PLAYERS))
PEOPLE = st.sampled_from(list(PLAYERS.values()))
SKILLS = st.sampled_from(["Saber", "Dodge", "Brawling"])
UNDOABLE = (
    "ruling",
    "outcome",
    "round",
    "heal",
    "death",
    "revival",
    "cleared",
    "edge",
    "npcs_restored",
)
PICK = st.integers(0, 50)
# The longest gap between ticks that a live deadline does not take for a sleep.
PULSE = SHORTEST_PULSE + timekeeping.LATE


def one_of(items, pick):
    if not items:
        raise Refusal("nothing to choose from")
    return items[pick % len(items)]


def player_of(name):
    return PLAYERS.get(name, NAVIGATOR)


class Actions(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game = game
        for name in NPCS:
            self.arrive(name)
        self.play(NAVIGATOR, scenes.start, "Anything goes", Pace.LIVE)

    def check(self):
        """Called after each action, so also between the actions of one rule."""

    def play(self, actor, action, *arguments):
        result = None
        with suppress(Refusal):
            result = self.game.play(actor, action, *arguments)
        self.check()
        return result

    def latest(self, table, pick=0, where="TRUE"):
        rows = self.game.query(f"SELECT id FROM {table} WHERE {where} ORDER BY id DESC LIMIT 3")
        return rows[pick % len(rows)][0] if rows else 0

    def controller(self, contest_id, role):
        sql = """SELECT name FROM sides JOIN characters ON characters.id = character_id
                 WHERE contest_id = ? AND role = ?"""
        rows = self.game.query(sql, contest_id, role)
        return player_of(rows[0][0]) if rows else NAVIGATOR

    @rule(name=NAMES, target_name=NAMES, skill=SKILLS, weapon=st.sampled_from([*Weapon, None]))
    def declare(self, name, target_name, skill, weapon, group=False):
        self.play(player_of(name), declaring.declare, target_name, skill, weapon, name, None, group)

    @rule(
        name=NAMES,
        target_name=NAMES,
        skill=SKILLS,
        helpers=st.lists(PEOPLE, max_size=2),
        locked=st.booleans(),
    )
    def gather(self, name, target_name, skill, helpers, locked):
        self.declare(name, target_name, skill, Weapon.DEADLY, group=True)
        for helper in helpers:
            self.play(helper, groups.join, self.latest("contests"))
        if locked:
            self.play(player_of(name), groups.lock_group, self.latest("contests"))

    @rule(
        pick=PICK,
        roles=st.sets(st.sampled_from(Role), min_size=1),
        fingers=st.integers(0, 5),
        defence=st.integers(0, 1),
    )
    def throw(self, pick, roles, fingers, defence):
        contest_id = self.latest("contests", pick, "state IN ('open', 'overdue')")
        for role in sorted(roles):
            actor = self.controller(contest_id, role)
            self.play(actor, responding.throw, contest_id, role, fingers, defence)
            fingers = pick % 6

    @rule(pick=PICK, role=st.sampled_from(Role), late=st.booleans())
    def yield_or_press_late(self, pick, role, late):
        contest_id = self.latest("contests", pick)
        action, extra = (responding.throw, (3, 0)) if late else (responding.give_way, ())
        self.play(self.controller(contest_id, role), action, contest_id, role, *extra)

    @rule(pick=PICK)
    def lock_in(self, pick):
        contest_id = self.latest("contests", pick, "state IN ('open', 'overdue')")
        self.play(self.controller(contest_id, Role.DEFENDER), responding.lock_in, contest_id, 0)

    @rule(
        pick=PICK,
        person=PEOPLE,
        action=st.sampled_from(
            [
                groups.join,
                groups.leave,
                groups.lock_group,
                declaring.again,
                declaring.strike_back,
                responding.object_to_skill,
                shielding.step_in,
            ]
        ),
    )
    def press(self, pick, person, action):
        self.play(person, action, self.latest("contests", pick))

    @rule(pick=PICK, which=PICK, defence=st.integers(-1, 1))
    def make_ruling(self, pick, which, defence):
        def action(ctx):
            contest_id = self.latest("contests", pick)
            ruling = one_of(rulings.ruling_menu(ctx, contest_id).rulings, which)
            rulings.rule(ctx, contest_id, ruling, defence=defence)

        self.play(NAVIGATOR, action)

    @rule(name=NAMES, target_name=NAMES, skill=SKILLS, ruled=st.booleans(), undone=st.booleans())
    def whole_exchange(self, name, target_name, skill, ruled, undone):
        """In one step, because single presses rarely line up into a hit and its undoing."""
        self.declare(name, target_name, skill, Weapon.INCAPACITATING)
        if ruled:
            self.play(NAVIGATOR, rulings.rule, self.latest("contests"), Ruling.INITIATOR_WINS)
        else:
            self.throw(0, set(Role), 1, 1)
        if undone:
            self.take_back(0)

    @rule(name=PLAYER_NAMES, healed=st.integers(0, 10))
    def reopen_a_hit(self, name, healed):
        self.declare(name, "Rat", "Saber", Weapon.DEADLY)
        if healed:
            self.navigate("Rat", healed, by_order.heal)
        self.play(NAVIGATOR, rulings.rule, self.latest("contests"), Ruling.INITIATOR_DOWN)

    @rule(pick=st.integers(0, 4))
    def take_back(self, pick):
        self.play(
            NAVIGATOR, lambda ctx: undo.undo(ctx, one_of(undo.candidates(ctx), pick).entry.id)
        )

    @rule(pick=PICK, kind=st.sampled_from(UNDOABLE))
    def take_back_by_number(self, pick, kind):
        self.play(NAVIGATOR, undo.undo, self.latest("ledger", pick, f"kind = '{kind}'"))

    @rule(
        name=NAMES,
        points=st.integers(1, 10),
        action=st.sampled_from([by_order.heal, by_order.wound, by_order.revive, by_order.slay]),
    )
    def navigate(self, name, points, action):
        self.play(NAVIGATOR, action, name, *(() if action is by_order.slay else (points,)))

    @rule(person=PEOPLE, name=NAMES, steps=st.integers(0, 3), rescuer=st.none() | PEOPLE)
    def kill(self, person, name, steps, rescuer):
        self.navigate(name, 10, by_order.wound)
        self.play(person, actions.state_intent, name)
        if rescuer:
            self.play(rescuer, actions.intervene, self.latest("intents"), "Saber")
        sequel = [
            (NAVIGATOR, actions.close_window),
            (person, actions.strike),
            (NAVIGATOR, actions.allow),
        ]
        for actor, action in sequel[:steps]:
            self.play(actor, action, self.latest("intents"))

    @rule(name=NAMES, undone=st.booleans())
    def erase_or_remove(self, name, undone):
        if name in PLAYERS:
            self.play(PLAYERS[name], privacy.erase)
        elif isinstance(asked := self.play(NAVIGATOR, removal.remove, name), RemovalQuestion):
            self.play(NAVIGATOR, removal.confirm, asked.draft_id, asked.version)
        if undone:
            self.take_back(0)

    @rule(name=PLAYER_NAMES)
    def retire(self, name):
        self.play(PLAYERS[name], ownership.retire, name)

    @rule(name=NAMES)
    def arrive(self, name):
        """Back from retirement, or a new character under a name that has come free."""
        if name in NPCS:
            self.play(NAVIGATOR, npcs.add, name, NPCS[name])
        elif self.game.query("SELECT 1 FROM characters WHERE name = ?", name):
            self.play(PLAYERS[name], lambda ctx: dossiers.activate(ctx, lookup.own(ctx, name)))
        else:
            self.play(PLAYERS[name], registration(name))

    @rule(name=st.sampled_from(list(NPCS)), points=st.integers(1, 10), manual=st.booleans())
    def edit_npc(self, name, points, manual):
        self.play(NAVIGATOR, npcs.edit, name, npcs.Changes(points=points, manual=manual))

    @rule(grouped=st.booleans(), pick=PICK)
    def send_round(self, grouped, pick):
        def action(ctx):
            plan = rounds.begin(ctx, ", ".join(NPCS), None, Weapon.INCAPACITATING)
            rounds.choose(ctx, plan.round.id, Role.DEFENDER, [], [one_of(plan.targets, pick).id])
            rounds.send(ctx, plan.round.id, grouped)

        self.play(NAVIGATOR, action)

    @rule(person=PEOPLE, skill=SKILLS, auto=st.booleans())
    def give_orders(self, person, skill, auto):
        self.play(person, orders.give_orders, skill, auto)

    @rule(level=st.sampled_from(Level), one_try=st.booleans(), helpers=st.lists(PEOPLE, max_size=2))
    def set_challenge(self, level, one_try, helpers):
        challenge = self.play(
            NAVIGATOR,
            setting.set_challenge,
            setting.Obstacle(level, None, None),
            Terms("Door", 10, one_try),
        )
        for helper in helpers:
            self.play(helper, challenges.assist, challenge.id)

    @rule(person=PEOPLE, skill=SKILLS)
    def attempt(self, person, skill):
        def action(ctx):
            challenge_id = self.latest("challenges")
            version = challenges.attempt_menu(ctx, challenge_id).version
            challenges.attempt(ctx, challenge_id, version, skill)

        self.play(person, action)

    @rule(skill=SKILLS, level=st.sampled_from(Level), secret=st.booleans())
    def call_check(self, skill, level, secret):
        def call(ctx):
            members = setting.members(ctx, None)
            setting.require_able(ctx, members, secret=secret)
            brought = {one.id: "No Skill" for one in members if secret and skill != "Dodge"}
            check = setting.Obstacle(level, skill, "A clue", secret=secret, brought=brought)
            setting.begin_check(ctx, check, members)

        self.play(NAVIGATOR, call)

    @rule(name=NAMES, target_name=NAMES, skill=SKILLS, finished=st.booleans(), told=st.booleans())
    def act_in_secret(self, name, target_name, skill, finished, told):
        terms = target_name, skill, None, name, None, False, True
        self.play(player_of(name), declaring.declare, *terms)
        if finished:
            self.play(
                NAVIGATOR, rulings.rule, self.latest("contests"), Ruling.NAME_DEFENCE, None, 0
            )
            self.throw(0, {Role.INITIATOR}, 1, 0)
        if told:
            self.play(NAVIGATOR, rulings.reveal, self.latest("contests"))

    @rule(names=st.lists(NAMES, min_size=1), levels=st.integers(-2, 2), once=st.booleans())
    def give_edge(self, names, levels, once):
        self.play(NAVIGATOR, by_order.set_edge, ", ".join(names), levels, None, once)

    @rule(
        names=st.lists(NAMES, min_size=2), action=st.sampled_from([by_order.heal, by_order.wound])
    )
    def navigate_several(self, names, action):
        self.play(NAVIGATOR, action, ", ".join(names), 4)

    @rule(
        person=PEOPLE,
        name=NAMES,
        points=st.integers(0, 10),
        level=st.none() | st.sampled_from(Level),
    )
    def treat(self, person, name, points, level):
        self.navigate(name, 3, by_order.wound)
        self.play(person, care.ask, name, "Saber")
        if points:
            self.play(NAVIGATOR, care.allow, self.latest("treatments"), points, level)

    @rule(person=PEOPLE, name=NAMES, target_name=PLAYER_NAMES, agreed=st.booleans())
    def shield(self, person, name, target_name, agreed):
        self.declare(name, target_name, "Saber", Weapon.DEADLY)
        contest_id = self.latest("contests")
        if isinstance(offer := self.play(person, shielding.step_in, contest_id), shielding.Offered):
            self.play(PLAYERS[target_name], shielding.answer, contest_id, offer.friend.id, agreed)

    @rule(on=st.booleans(), passing=st.lists(PEOPLE, max_size=3), onward=st.booleans())
    def take_turns(self, on, passing, onward):
        self.play(NAVIGATOR, moves.switch, on)
        for person in passing:
            self.play(person, lambda ctx: moves.pass_turn(ctx, ctx.scene.id, ctx.scene.turn))
        if onward:
            self.play(NAVIGATOR, moves.move_on)

    @rule(name=st.sampled_from(list(NPCS)))
    def restore(self, name):
        self.play(NAVIGATOR, removal.restore, name)

    @rule(minutes=st.sampled_from([3, 6, 11, 25]), outage=st.booleans())
    def let_time_pass(self, minutes, outage):
        """The scenes are live, so a deadline is 10 minutes."""
        end = self.game.now + minutes * 60
        self.game.play(THE_BOT, timekeeping.tick)
        while self.game.now < end:
            self.game.now = end if outage else min(self.game.now + PULSE, end)
            self.game.play(THE_BOT, lambda ctx: timekeeping.tick(ctx, after_outage=outage))
            self.check()

    @rule(chosen=st.from_type(Ending))
    def change_scene(self, chosen):
        plan = self.play(NAVIGATOR, ending.propose, None, chosen)
        self.play(NAVIGATOR, ending.end, self.latest("scenes"), chosen, plan.draft_id)
        self.play(NAVIGATOR, scenes.start, "Next", Pace.LIVE)
