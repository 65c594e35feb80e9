"""Three weeks of play-by-post, with an eye on everything that any player is shown."""

from tests.support.sheets import sheet
from tests.support.table import DAY, HOUR, MINUTE, Person, Shown

VILLAIN, POCKET = "Morwenna", "lifts the brass key"
DOCTOR = sheet("Doc").replace("Saber", "Medicine")


class Watched(Person):
    """A player. Whatever the bot answers them is kept."""

    def __init__(self, table, name):
        super().__init__(table, name)
        self.seen = []

    def _answer(self, result):
        answer = super()._answer(result)
        self.seen.append(answer)
        return answer


class Campaign:
    def __init__(self, table):
        self.table, self.nav, self.second_nav = table, table.nav, table.navigator("second")
        self.deck, self.hold = table.channel, table.guild.create_text_channel("hold")
        self.players = [Watched(table, name) for name in ("a", "b", "c", "d", "e", "f")]
        self.ada, self.bob, self.cy, self.doc, self.eve, self.fay = self.players
        # Who must not learn what, for now.
        self.kept_from = {VILLAIN: list(self.players)}

    async def nothing_has_leaked(self):
        table = self.table
        await table.wait(MINUTE)
        public = [
            m for place in (self.deck, self.hold, self.forum_post) for m in table.posts(place)
        ]
        for player in self.players:
            if secrets := [secret for secret, whom in self.kept_from.items() if player in whom]:
                suggested = await self.look_around(player)
                messages = [
                    m for m in (*public, *player.seen, *player.dms()) if isinstance(m, Shown)
                ]
                shown = repr((suggested, messages, [message.controls for message in messages]))
                assert not [secret for secret in secrets if secret in shown]

    async def look_around(self, player):
        for command in ("pending", "stats", "scene status", "scene list", "scene recap"):
            await player.run(command)
        await player.run("dossier list", everyone=True)
        await player.attack("Morwena")
        await player.run("dossier show", character="Morw")
        options = [("attack", "target"), ("treat", "target"), ("dossier show", "character")]
        options += [("navigator heal", "character"), ("npc reveal", "name")]
        return [await player.suggestions(*option) for option in options]

    async def the_club_gathers(self):
        forum = self.table.guild.create_forum_channel("tales")
        self.forum_post = await self.table.thread(forum)
        for player, name in zip(self.players, ("Ada", "Bob", "Cy", "Doc", "Eve"), strict=False):
            await player.register(DOCTOR if name == "Doc" else sheet(name))
        await self.nav.run("npc add", name=VILLAIN, level="great", points=40, hidden=True)
        await self.nav.run("npc add", name="Guard", level="good", count=2, points=5)
        cast = f"Ada, Bob, Cy, Doc, Eve, Guard, {VILLAIN}"
        await self.nav.run(
            "scene start", name="The Gangway", pace="play-by-post", turns=True, characters=cast
        )
        self.turn = self.table.last
        assert self.turn.pinged == {player.id for player in self.players[:5]}

    async def everyone_keeps_watch(self):
        tally = await self.nav.run("check", skill="Dodge", level="good")
        for player, fingers in zip(self.players, (1, 2, 1, 2), strict=False):
            self.table.chance.next_throws = [0]
            await player.press(await player.press(tally, "Respond"), fingers)
        assert "Ada succeeds" in tally
        assert "Bob fails" in tally
        assert "⏳ Eve" in tally

        posted = len(self.table.posts())
        asked = await self.nav.run("check", skill="Intuition", level="none", secret=True)
        secret = await self.nav.press(await self.nav.press(asked, "Keep it"), "No Skill for all 5")
        assert secret.text.count(" succeeds") + secret.text.count(" fails") == 5
        assert len(self.table.posts()) == posted
        self.kept_from["Intuition"] = list(self.players)

    async def an_ambush_and_no_second_action(self):
        await self.nav.run(
            "navigator edge", character="Ada, Bob", levels=1, reason="ambush", once=True
        )
        await self.ada.attack("Guard 1")
        outcome = self.table.last
        assert "Ada hits Guard 1, now at ▱▱▱▱▱ 0/5 · unconscious" in outcome
        assert "Ada has an edge of +1 (ambush)" in outcome
        assert "which waits for Bob, Cy, Doc, Eve" in await self.ada.press(outcome, "Again")

    async def a_pocket_is_picked(self):
        posted = len(self.table.posts())
        prompt = await self.cy.run(
            "contest", target="Bob", skill="Saber", secret=True, action=POCKET
        )
        self.kept_from[POCKET] = [player for player in self.players if player is not self.cy]
        await self.cy.press(prompt, 3)
        assert "Cy" not in await self.bob.run("pending")

        menu = await self.second_nav.press(await self.second_nav.run("pending"), "1. Defence")
        self.table.chance.next_throws = [0]
        self.secret_panel = await self.second_nav.pick(menu, "Dodge")
        assert "Cy beats Bob" in self.secret_panel
        assert "Cy beats Bob" in await self.cy.press(await self.cy.run("pending"), "1. Outcome")
        assert len(self.table.posts()) == posted

    async def a_sleeper_delays_the_turn_by_the_pace_at_most(self):
        await self.bob.press(self.turn, "Pass")
        await self.doc.press(self.turn, "Pass")
        await self.table.restart()
        await self.table.wait(2 * DAY + HOUR)
        (call,) = [m for m in self.table.posts() if "the NPCs move" in m]
        assert call.pinged == {self.nav.id}

    async def a_friend_steps_in(self):
        panel = await self.nav.run("npc attack", weapon="deadly", npcs="Guard 2", skill="Saber")
        self.table.chance.next_throws = [1]
        await self.nav.press(await self.nav.pick(panel, "Doc", menu="targets"), "Send singly")
        card = self.table.last
        await self.bob.more(card, "Step in")
        assert self.table.last.pinged == {self.doc.id}
        await self.doc.press(self.table.last, "Accept")
        await self.bob.defend(card, "Dodge", 3)
        assert (self.table.points("Bob"), self.table.points("Doc")) == (5, 10)
        assert "Turn 2" in self.table.last

    async def the_doctor_helps(self):
        request = await self.doc.run("treat", target="Bob")
        assert "Doc asks to treat Bob with Medicine GREAT" in request
        await self.second_nav.pick(request, "3 Wound Points")
        assert "Doc treats Bob for 3" in self.table.last
        assert self.table.points("Bob") == 8

    async def the_villain_lurks_and_leaves(self):
        assert "not posted" in await self.nav.run("navigator wound", character=VILLAIN, points=6)
        await self.nav.run("navigator edge", character=f"Cy, {VILLAIN}", levels=-1, reason="fog")
        await self.nav.run("scene note", text="A shadow slips below decks.")
        await self.nav.run("npc remove", name=f"Guard, {VILLAIN}")
        await self.nav.press(await self.nav.run("scene end"), "End the scene")
        transcript = await (await self.nav.run("scene transcript")).file()
        assert "Doc treats Bob" in transcript.replace("*", "")
        assert not any(secret in transcript for secret in self.kept_from)

    async def one_leaves_and_one_joins(self):
        await self.table.wait(7 * DAY)
        self.table.leave(self.eve)
        for players in self.kept_from.values():
            players.remove(self.eve)
        await self.fay.register(sheet("Fay"))
        recap = await self.fay.run("scene recap")
        assert "A shadow slips below decks." in recap
        assert "8/10" in recap

    async def the_villain_returns_in_the_hold(self):
        nav = self.second_nav
        nav.channel = self.fay.channel = self.ada.channel = self.hold
        await nav.run("npc restore", name=VILLAIN)
        await nav.run("scene start", name="The Hold", turns=True, characters=f"Ada, {VILLAIN}")
        await self.fay.press(self.table.posts(self.hold)[-1], "Join")
        await self.nothing_has_leaked()

        del self.kept_from[VILLAIN]
        await nav.attack("Fay", character=VILLAIN)
        self.table.chance.next_throws = [1]
        await self.fay.defend(self.table.posts(self.hold)[-1], "Dodge", 2)
        assert f"{VILLAIN} · 34/40" in await self.ada.run("scene status")

    async def the_leavers_character_is_a_navigators_to_play(self):
        await self.table.wait(7 * DAY)
        self.bob.channel = self.nav.channel = self.forum_post
        await self.bob.press(await self.bob.attack("Eve"), 1)
        card = self.table.posts(self.forum_post)[0]
        await self.nav.defend(card, "Dodge", 2)
        assert "Bob hits Eve" in self.table.posts(self.forum_post)[-1]

    async def the_truth_comes_out(self):
        await self.table.wait(6 * DAY)
        del self.kept_from[POCKET]
        await self.second_nav.press(self.secret_panel, "Reveal")
        assert POCKET in self.table.last
        assert self.bob.id in self.table.last.pinged


async def test_a_campaign(empty):
    campaign = Campaign(empty)
    for chapter in (
        campaign.the_club_gathers,
        campaign.everyone_keeps_watch,
        campaign.an_ambush_and_no_second_action,
        campaign.a_pocket_is_picked,
        campaign.a_sleeper_delays_the_turn_by_the_pace_at_most,
        campaign.a_friend_steps_in,
        campaign.the_doctor_helps,
        campaign.the_villain_lurks_and_leaves,
        campaign.one_leaves_and_one_joins,
        campaign.the_villain_returns_in_the_hold,
        campaign.the_leavers_character_is_a_navigators_to_play,
        campaign.the_truth_comes_out,
    ):
        await chapter()
        await campaign.nothing_has_leaked()
