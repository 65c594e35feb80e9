"""Whatever people do in whatever order, the books balance."""

from collections import Counter
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from bot.game.characters import npcs, orders, wounds
from bot.game.contests import (
    challenges,
    declaring,
    groups,
    killing,
    repeating,
    responding,
    rounds,
    rulings,
    undo,
)
from bot.game.core.context import THE_BOT, Refusal
from bot.game.delivery import owed, results
from bot.game.delivery.results import Delivery, DeliveryResult
from bot.game.scenes import scenes
from bot.game.scenes.scenes import Ending
from bot.game.server import timekeeping
from bot.rules.contest import Role
from bot.rules.levels import Level
from bot.rules.rulings import Ruling
from bot.rules.wounds import Weapon
from bot.ui.delivery import posts
from bot.ui.screens.scenes.transcript import transcript
from tests.support.game import CHANNEL, NAVIGATOR, PLAYERS, Bare

NAMES = st.sampled_from([*PLAYERS, "Thug 1", "Thug 2"])
PEOPLE = st.sampled_from(list(PLAYERS.values()))
SKILLS = st.sampled_from(["Saber", "Dodge", "Brawling"])
PICK = st.integers(0, 50)


def one_of(items, pick):
    if not items:
        raise Refusal("nothing to choose from")
    return items[pick % len(items)]


class Books(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = Bare()
        self.play(NAVIGATOR, npcs.add, "Thug", Level.GOOD, 2, 6)
        self.play(NAVIGATOR, scenes.start, "Anything goes")

    def play(self, actor, action, *arguments):
        with suppress(Refusal):
            return self.game.play(actor, action, *arguments)
        return None

    def latest(self, table, pick, where="TRUE"):
        rows = self.game.query(f"SELECT id FROM {table} WHERE {where} ORDER BY id DESC LIMIT 3")
        return rows[pick % len(rows)][0] if rows else 0

    def controller(self, contest_id, role):
        sql = """SELECT name FROM sides JOIN characters ON characters.id = character_id
                 WHERE contest_id = ? AND role = ?"""
        rows = self.game.query(sql, contest_id, role)
        return PLAYERS.get(rows[0][0], NAVIGATOR) if rows else NAVIGATOR

    @rule(
        name=NAMES,
        target_name=NAMES,
        skill=SKILLS,
        weapon=st.sampled_from([*Weapon, None]),
        group=st.sampled_from([False, False, True]),
    )
    def declare(self, name, target_name, skill, weapon, group):
        actor = PLAYERS.get(name, NAVIGATOR)
        self.play(actor, declaring.declare, target_name, skill, weapon, name, None, group)

    @rule(
        pick=PICK,
        roles=st.sets(st.sampled_from(Role), min_size=1),
        fingers=st.integers(0, 5),
        defence=st.integers(0, 1),
    )
    def throw(self, pick, roles, fingers, defence):
        contest_id = self.latest("contests", pick, "state = 'open'")
        for role in sorted(roles):
            actor = self.controller(contest_id, role)
            self.play(actor, responding.throw, contest_id, role, fingers, defence)
            fingers = pick % 6

    @rule(pick=PICK, role=st.sampled_from(Role), late=st.booleans())
    def yield_or_press_late(self, pick, role, late):
        contest_id = self.latest("contests", pick)
        action, extra = (responding.throw, (3, 0)) if late else (responding.give_way, ())
        self.play(self.controller(contest_id, role), action, contest_id, role, *extra)

    @rule(
        pick=PICK,
        person=PEOPLE,
        action=st.sampled_from(
            [
                groups.join,
                groups.leave,
                groups.lock_group,
                repeating.again,
                repeating.strike_back,
                responding.object_to_defence,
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
        self.declare(name, target_name, skill, Weapon.INCAPACITATING, False)
        if ruled:
            self.play(NAVIGATOR, rulings.rule, self.latest("contests", 0), Ruling.INITIATOR_WINS)
        else:
            self.throw(0, set(Role), 1, 1)
        if undone:
            self.take_back(0)

    @rule(pick=st.integers(0, 4))
    def take_back(self, pick):
        self.play(
            NAVIGATOR, lambda ctx: undo.undo(ctx, one_of(undo.candidates(ctx), pick).entry.id)
        )

    @rule(
        name=NAMES,
        points=st.integers(1, 10),
        action=st.sampled_from([wounds.heal, wounds.wound, wounds.revive, wounds.slay]),
    )
    def navigate(self, name, points, action):
        self.play(NAVIGATOR, action, name, *(() if action is wounds.slay else (points,)))

    @rule(person=PEOPLE, name=NAMES, steps=st.integers(0, 3))
    def kill(self, person, name, steps):
        self.play(person, killing.state_intent, name)
        sequel = [
            (NAVIGATOR, killing.close_window),
            (person, killing.strike),
            (NAVIGATOR, killing.allow),
        ]
        for actor, action in sequel[:steps]:
            self.play(actor, action, self.latest("intents", 0))

    @rule(grouped=st.booleans(), manual=st.booleans())
    def send_round(self, grouped, manual):
        def action(ctx):
            npcs.edit(ctx, "Thug", npcs.Changes(manual=manual))
            round_id = rounds.begin(ctx, None, None, Weapon.INCAPACITATING).round.id
            rounds.choose(ctx, round_id, Role.DEFENDER, [], [1])
            rounds.send(ctx, round_id, grouped)

        self.play(NAVIGATOR, action)

    @rule(person=PEOPLE, skill=SKILLS, auto=st.booleans())
    def give_orders(self, person, skill, auto):
        self.play(person, orders.give_orders, skill, auto)

    @rule(person=PEOPLE, skill=SKILLS, level=st.sampled_from(Level))
    def attempt(self, person, skill, level):
        challenge = self.play(NAVIGATOR, challenges.set_challenge, "Door", level, 10)
        self.play(person, challenges.attempt, challenge.id, 0, skill)

    @rule(hours=st.sampled_from([1, 25, 49]), ending=st.sampled_from([None, None, None, 0, 3]))
    def let_time_pass(self, hours, ending):
        for _ in range(hours * 3):
            self.game.now += 20 * 60
            self.game.play(THE_BOT, timekeeping.tick)
        if ending is not None:
            self.play(NAVIGATOR, scenes.end, self.latest("scenes", 0), Ending(ending))
            self.play(NAVIGATOR, scenes.start, "Next")

    @invariant()
    def wounds_equal_an_independent_replay(self):
        query = self.game.query
        for character_id, maximum, *stored in query(
            "SELECT id, max_points, points, dead FROM characters"
        ):
            points, dead = maximum, False
            for kind, amount in query(
                """SELECT kind, coalesce((SELECT amount FROM ledger WHERE kind = 'correction'
                       AND refers_to = e.id ORDER BY id DESC), amount)
                   FROM ledger e WHERE character_id = ? AND NOT EXISTS (SELECT 1 FROM ledger
                       WHERE refers_to = e.id AND kind IN ('undo', 'reopened')) ORDER BY id""",
                character_id,
            ):
                if kind in ("outcome", "wound"):
                    points = max(points - amount, 0)
                elif kind == "heal" and not dead:
                    points = min(points + amount, maximum)
                elif kind == "death":
                    points, dead = 0, True
                elif kind == "revival":
                    points, dead = min(max(points, amount), maximum), False
            assert [points, dead] == stored

    @invariant()
    def no_contest_resolves_twice(self):
        standing = self.game.query(
            """SELECT contest_id FROM ledger e WHERE kind = 'outcome' AND NOT EXISTS (
                   SELECT 1 FROM ledger WHERE refers_to = e.id AND kind IN ('undo', 'reopened'))"""
        )
        settled = self.game.query("SELECT id FROM contests WHERE state = 'settled'")
        assert Counter(standing) == Counter(settled)

    @invariant()
    def no_open_contest_is_stuck_or_holds_a_seen_throw(self):
        assert not self.game.query(
            """SELECT id FROM contests c WHERE state IN ('open', 'gathering') AND (revealed
                   OR NOT (overdue OR id IN (
                       SELECT subject_id FROM deadlines WHERE kind = 'contest'))
                   OR NOT EXISTS (SELECT 1 FROM sides WHERE contest_id = c.id AND role IS NOT NULL
                       AND (NOT committed OR (throw IS NULL AND stand_in IS NULL)))
                   OR overdue AND EXISTS (SELECT 1 FROM sides WHERE contest_id = c.id
                       AND role IS NOT NULL AND throw IS NULL AND stand_in IS NULL))"""
        )

    @invariant()
    def every_owed_message_can_be_drawn_and_recognised(self):
        while outgoing := self.game.play(THE_BOT, owed.next_outgoing, CHANNEL):
            if message := posts.draw(outgoing):
                ending = message.embed.footer.text if message.embed else None
                assert (ending or message.content).endswith(posts.mark(outgoing.post))
            self.game.play(
                THE_BOT, results.record_delivery, DeliveryResult(outgoing.post, Delivery.SHOWN, 1)
            )

    def teardown(self):
        assert transcript(self.game.play(NAVIGATOR, scenes.transcript, 1)).files
        self.game.connection.close()


TestBooks = Books.TestCase
TestBooks.settings = settings(max_examples=80, stateful_step_count=50)
