"""Whatever an author's habits, only marked text is read as the players'."""

from random import Random

from bot.features.games.screens.files import read
from tests.gamefile.secret_games import BRIEF, PUBLIC, SECRET, secret_game


def test_a_secret_is_kept_as_notes_and_is_in_no_text_for_players():
    for seed in range(300):
        text = secret_game(Random(seed), unmarked=seed % 2)
        found = read(text.encode())
        assert not isinstance(found, list), (seed, found)
        game = found.game if seed % 2 else found.unmarked_shown or found.game
        wren, kit, pell = game.parts
        things = [thing for scene in game.scenes for thing in scene.things]
        public = [wren.introduction, *(it.opening for it in game.scenes)]
        public += (thing.text for thing in things if not thing.to)
        private = [wren.brief, *(thing.text for thing in things if thing.to == ("Wren",))]
        assert [PUBLIC in one for one in public] + [BRIEF in one for one in private] == [1] * 10, (
            seed
        )
        seen = repr((public, kit.introduction, kit.brief, [one.sheet for one in game.parts]))
        assert (SECRET in seen + repr(private), BRIEF in seen) == (False, False), seed
        notes = [
            game.briefing,
            wren.notes,
            kit.notes,
            pell.notes,
            *(it.notes for it in game.scenes),
        ]
        lost = text.count(f"tag: {SECRET}") + text.count(f"![{SECRET}]")
        assert "".join(notes).count(SECRET) == text.count(SECRET) - lost, seed
