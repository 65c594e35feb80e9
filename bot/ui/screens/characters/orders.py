"""The answer to /orders."""

from bot.game.characters.orders import NO_ORDERS, Orders
from bot.ui.core.text import bold, counted, lines
from bot.ui.screens.characters import dossiers


def standing_orders(given: Orders) -> str:
    answered, waiting = counted(given.answered, "attack"), counted(given.waiting, "contest")
    return lines(
        f"**Standing orders** of {bold(given.character.name)}",
        dossiers.orders(given.character),
        f"They have also met {answered} already waiting." if given.answered else None,
        f"You are still awaited in {waiting}: see `/pending`." if given.waiting else None,
        f"-# Change them with `/orders`; the defence “{NO_ORDERS}” ends them.",
    )
