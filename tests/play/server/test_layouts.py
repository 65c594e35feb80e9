"""The limits of a message made of layout components."""

from bot.display.message import Message, Panel
from bot.ui import views
from tests.support import components


async def test_a_panel_in_wide_letters_is_cut_to_the_bytes_that_discord_takes():
    panel = Panel("\n".join(["剣" * 38] * 100), footer="Scene 1")
    view = views.for_sending(Message(panel=panel))["view"]
    (text,) = components.texts(view.to_components())
    assert 9000 < len(text.encode()) <= 10_170
    assert text.endswith("more.\n-# Scene 1")
