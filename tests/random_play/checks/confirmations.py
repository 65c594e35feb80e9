"""What a confirmation says will happen is what happens.

Its words are read as they were when its button was drawn. A press on an old one may be refused, or
ask again. Otherwise it does all that it said, and nothing of the same kind that it left unsaid.
"""

import re
from typing import NamedTuple

from bot.display.presses import Press
from tests.random_play.checks.base import Check
from tests.random_play.checks.cast import characters, is_called, kept_from, lists, plain, seats

_RULING = ("/navigator rule", Press.RULING, Press.RULE_WITH)
_HANDING_ON = ("/dossier transfer", "/dossier claim", Press.ANSWER_CLAIM, Press.CONFIRM_CLAIMS)
_CONTESTS = """SELECT contests.id, iif(json_extract(result, '$.verdict.ruling') = 'void', 'void',
                   iif(state IN ('settled', 'undone'), state, 'open'))
               FROM contests LEFT JOIN ledger ON ledger.id = result_id"""
# Each result that went to the defender, and whom it would have wounded or healed.
_MISSES = """SELECT result_id, coalesce(patient_id, character_id) FROM contests
             JOIN sides ON contests.id = contest_id AND role = 'defender'
             WHERE winner = 'defender'"""
_SHEETS = "SELECT id, sheet_id, proposed_sheet_id FROM characters"
# What a transfer may delete: the notes on a character's sheets, a return's reason, and a portrait.
_BELONGINGS = """SELECT character_id, key FROM sheets, json_each(body, '$.notes')
                 UNION SELECT id, 'Returned because' FROM characters
                 WHERE coalesce(returned_because, was_returned_because) NOT NULL
                 UNION SELECT id, NULL FROM portraits"""
_WILL_BE = re.compile(r"(?m)^- (After a hit, )?\*\*(.*)\*\* will be at [▰▱]+ (\d+)/(\d+)( · dead)?")
_FATES = {"goes for good": "undone", "opens again": "open", "becomes void": "void"}
_CUT_SHORT = re.compile(r"…and \d+ more\.")


class Sheet(NamedTuple):
    id: int | None
    proposed_id: int | None


class State:
    """All that a confirmation can speak of."""

    def __init__(self, game, person):
        self.cast, unseen = characters(game), kept_from(game, person)
        self.contests = {i: fate for i, fate in game.query(_CONTESTS) if i not in unseen}
        self.misses = set(game.query(_MISSES))
        self.numbers = dict(game.query("SELECT id, number FROM contests"))
        self.belongings = set(game.query(_BELONGINGS))
        running = game.column("SELECT id FROM scenes WHERE ended_at IS NULL")
        self.seats = {scene_id: set(seats(game, scene_id)) for scene_id in running}
        self.sheets = {row[0]: Sheet(*row[1:]) for row in game.query(_SHEETS)}


class Change:
    def __init__(self, old, new):
        self.old, self.new = old, new
        pairs = [(character, new.cast[i]) for i, character in old.cast.items()]
        self.wounded = [b for a, b in pairs if (a.points, a.dead) != (b.points, b.dead)]
        self.removed = [a.name for a, b in pairs if b.retired and not a.retired]
        self.returned = [a.name for a, b in pairs if a.retired and not b.retired]
        self.deleted = {label for _, label in old.belongings - new.belongings}
        self.contests = {
            i: new.contests[i]
            for i, state in old.contests.items()
            if new.contests.get(i, state) != state
        }


def _standing(character):
    return character.points, character.dead, character.retired, character.owner_id


def _after(start, text):
    """Give the rest of the line that starts so, without its full stop, or nothing."""
    line = re.search(rf"(?m)^(?:- )?{start} (.*?)\.?$", plain(text))
    return line[1] if line else ""


def _names(listed, character, *, surely=False):
    """Say whether a list names the character, or may do so where it is abridged."""
    abridged = re.search(r"\d+ more$|\d to \d", listed)
    return f", {character.name}, " in f", {listed}, " or bool(abridged and not surely)


def _removes(named, change):
    """Say whether exactly the named NPCs went, apart from any that had gone since."""
    gone = {c.name for c in change.old.cast.values() if c.retired and _names(named, c)}
    return any(lists(named, [*change.removed, *more]) for more in ((), gone - {*change.removed}))


def _number(pattern, text):
    found = re.search(pattern, text)
    return int(found[1]) if found else 0


class ConfirmationsHold(Check):
    def __init__(self, game):
        super().__init__(game)
        self._judges = {
            Press.UNDO: self._effects,
            Press.CONFIRM_RULING: self._effects,
            Press.END_SCENE: self._scene_end,
            Press.REMOVE_NPCS: self._removal,
            Press.SAVE_IMPORT: self._club,
            Press.TRANSFER: self._transfer,
            Press.GRANT_CLAIM: self._transfer,
            **dict.fromkeys(_HANDING_ON, self._unasked_transfer),
            **dict.fromkeys(_RULING, self._unasked_ruling),
        }
        self._old = None

    def before(self, step):
        self._old = State(self.game, step.person) if step.name in self._judges else None

    def after(self, step):
        asks_again = step.name not in (*_RULING, *_HANDING_ON) and any(
            c.name == step.name for c in step.offered
        )
        if self._old is None or step.refusal:
            return
        change = Change(self._old, State(self.game, step.person))
        said = step.control.said if step.control else ""
        if not asks_again:
            for fault in self._judges[step.name](step, said, change):
                self.report(f"{step.name} {fault}", said)
        elif (
            change.wounded or change.removed or change.returned or change.contests or change.deleted
        ):
            self.report(f"{step.name} asks again, but acts", said)

    def _unasked_ruling(self, step, _, change):
        # Having the bot throw is an absent player's move, and what comes of it cannot be foreseen.
        throws = "throw_for" in str(
            (step.options, step.values, step.control and step.control.arguments)
        )
        if change.wounded and not throws:
            yield "changes wounds without asking"
        if "open" in change.contests.values():
            yield "reopens a contest without asking"

    def _unasked_transfer(self, _, __, change):
        if change.deleted:
            yield "deletes notes or a portrait without asking"

    def _transfer(self, step, said, change):
        notes = _after("These notes:", said) or _after("If not, .* go for good:", said)
        if not lists("" if "keep" in step.control.label else notes, change.deleted - {None}):
            yield "deletes other notes than it named"
        if (None in change.deleted) != ("- The portrait" in said):
            yield "does not do with the portrait as it said"

    def _effects(self, _, said, change):
        """Judge an undo or a ruling, which list their effects alike."""
        whole = not _CUT_SHORT.search(said)
        yield from self._wounds(said, change, whole)
        yield from self._fates(said, change, whole)
        if whole and not lists(_after("Back in play:", said), change.returned):
            yield "brings back other characters than it named"
        if whole and not lists(_after("(?:Removed|Retired) again:", said), change.removed):
            yield "takes out other characters than it named"

    def _fates(self, said, change, whole):
        numbers, told = change.new.numbers, set()
        happened = {(numbers[i], fate) for i, fate in change.contests.items()}
        for words, fate in _FATES.items():
            for if_hit, line in re.findall(rf"(?m)^- (After a hit, )?(.*ontest.*) {words}", said):
                # A character's name may end in a number.
                listed = line.rpartition("'s part in ")[2]
                whole &= " more" not in listed
                named = map(int, re.findall(r"\b\d+\b(?! secret| more)", listed))
                these = {(number, fate) for number in (*named, *[None] * ("secret" in listed))}
                told |= these
                if these - happened and not if_hit:
                    yield f"does not leave a contest {fate} as it said"
        decides = re.search("outcome becomes|nobody has seen", said)
        for _, fate in happened - told if whole else ():
            if not (fate == "settled" and decides):
                yield f"leaves a contest {fate} without saying so"

    def _wounds(self, said, change, whole):
        # Where throws decide, it speaks only of a hit.
        spared = {i for _, i in change.new.misses - change.old.misses if "nobody has seen" in said}
        named = set(spared)
        for if_hit, name, points, maximum, dead in _WILL_BE.findall(said):
            meant = [c for c in change.old.cast.values() if is_called(c, plain(name))]
            # It may have been erased since it was named.
            erased = (c for c in change.wounded if c.name == "Deleted character")
            meant = meant or list(erased)
            named |= {c.id for c in meant}
            now = [change.new.cast[c.id] for c in meant]
            promised = int(points), int(maximum), bool(dead)
            missed = if_hit and any(c.id in spared for c in now)
            if now and not missed and all((c.points, c.maximum, c.dead) != promised for c in now):
                yield "leaves other wounds than it said"
        if whole and any(character.id not in named for character in change.wounded):
            yield "changes wounds without saying so"

    def _scene_end(self, step, said, change):
        if not _removes(_after("Removed:", said), change):
            yield "removes other NPCs than it named"
        counts = (_number(rf"(\d+) open contests? {word}", said) for word in ("will", "of theirs"))
        if len(change.contests) > sum(counts):
            yield "ends more contests than it said"
        thrown = "thrown where possible" in said
        if not thrown and set(change.contests.values()) - {"void"}:
            yield "decides a contest that it said would be voided"
        if "Wounds stay" in said and change.wounded and not thrown:
            yield "changes wounds that it said would stay"
        if "living are healed" in said:
            yield from self._healing(step.control.subject_id, said, change)

    def _healing(self, scene_id, said, change):
        game = self.game
        unhealed = _after("Not healed, being in another scene too:", said)
        # As the ending found them, since it then seats its party in the game's other scene.
        others = (seated for i, seated in change.old.seats.items() if i != scene_id)
        elsewhere = set().union(*others)
        for character in map(change.new.cast.get, seats(game, scene_id)):
            hurt = character.points < character.maximum and not (
                character.dead or character.retired
            )
            if hurt and not _names(unhealed, character):
                yield "leaves someone wounded without saying so"
            before = change.old.cast[character.id]
            if character.points > before.points and (
                character.id in elsewhere or _names(unhealed, character, surely=True)
            ):
                yield "heals someone who is, or was said to be, in another scene"

    def _removal(self, _, said, change):
        if not _removes(_after(r"Remove \d+ NPCs?\?", said), change):
            yield "removes other NPCs than it named"
        if len(change.contests) > _number(r"voids (\d+) open", said):
            yield "voids more contests than it said"

    def _club(self, step, said, change):
        old, new = change.old, change.new
        added = [c for i, c in new.cast.items() if i not in old.cast]
        replaced = [old.cast[i] for i, sheet in old.sheets.items() if new.sheets[i] != sheet]
        if not (added or replaced):
            return
        count = _number(r"Save (\d+)", step.control.label)
        pairs = ((was, new.cast[i]) for i, was in old.cast.items())
        updated = {a.id for a, b in pairs if _standing(a) != _standing(b)}
        if count and count != len(added) + len(updated | {one.id for one in replaced}):
            yield "saves another number of characters than it said"
        if replaced and "only the new" in step.control.label:
            yield "replaces a sheet where it was to save only the new"
        if "and unclaimed" in said and any(character.owner_id for character in added):
            yield "gives a player a character that was to be unclaimed"
        text = plain(said)
        whole = not re.search(r"\d+ more", text)
        # Each sheet that is shown has a heading, and the others are listed at the top.
        shown = plain(said).split("### ")
        lists = (r"Replacing a present sheet \(\d+\):", r"Beyond the creation rules \(\d+\):")
        replacing = "".join(_after(title, said) for title in lists)
        replacing += "".join(one for one in shown if "Replaces the present sheet" in one)
        if whole and any(c.name not in text for c in added):
            yield "adds a character that it did not name"
        if whole and any(c.name not in replacing for c in replaced):
            yield "replaces a sheet that it did not name"
        for character in replaced:
            line = "".join(one for one in shown if one.startswith(character.name))
            if "is dropped" in line and self._plays_proposal(character.id, change):
                yield "puts into play a sheet that it said would be dropped"

    def _plays_proposal(self, character_id, change):
        ids = change.old.sheets[character_id].proposed_id, change.new.sheets[character_id].id
        bodies = self.game.column("SELECT body FROM sheets WHERE id IN (?, ?)", *ids)
        return ids[0] == ids[1] or (len(bodies) == 2 and bodies[0] == bodies[1])
