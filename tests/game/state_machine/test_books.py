"""Whatever people do in whatever order, the books balance."""

from contextlib import closing

import pytest
from hypothesis import settings

from tests.game.state_machine.books import Books
from tests.game.state_machine.removed_fixes import let_anything_reopen, move_reopened_wounds

TestBooks = Books.TestCase
TestBooks.settings = settings(max_examples=80, stateful_step_count=50)


def reopen_for_an_erased_player(books):
    books.gather("Ada", "Bob", "Saber", helpers=[], locked=False)
    books.erase_or_remove("Ada", undone=False)
    books.take_back_by_number(0, "ruling")


def hit_again_after_a_heal(books):
    books.reopen_a_hit("Ada", healed=10)
    books.take_back(0)


@pytest.mark.parametrize(
    ("script", "remove_fix", "complaint"),
    [
        (reopen_for_an_erased_player, let_anything_reopen, "has an erased side"),
        (hit_again_after_a_heal, move_reopened_wounds, "wounds differ from the model"),
    ],
)
def test_the_machine_catches_a_fault_that_is_put_back(monkeypatch, script, remove_fix, complaint):
    sound, broken = Books(), Books()
    with closing(sound.game.connection), closing(broken.game.connection):
        script(sound)
        remove_fix(monkeypatch)
        with pytest.raises(AssertionError, match=complaint):
            script(broken)
