"""The answer to /orders."""

from bot.display.text import bold, counted, escape, lines
from bot.features.contests.actions.orders import NO_ORDERS, Orders
from bot.store.characters import Character


def standing_orders(given: Orders) -> str:
    answered, waiting = counted(given.answered, "attack"), counted(given.waiting, "contest")
    return lines(
        f"**Standing orders** of {bold(given.character.name)}",
        orders(given.character),
        f"They have also met {answered} already waiting." if given.answered else None,
        f"The defence already named stands in {counted(given.kept, 'attack')}."
        if given.kept
        else None,
        f"You are still awaited in {waiting}: see `/pending`." if given.waiting else None,
        f"-# Change them with `/orders`; the defence “{NO_ORDERS}” ends them.",
    )


def orders(character: Character) -> str:
    if not character.standing_defence:
        return "None: you are asked for each defence."
    throws = "the bot throws" if character.auto_throw else "you still throw"
    defends = f"Defends against attacks with {escape(character.standing_defence)}"
    return f"{defends}." if character.npc else f"{defends}, and {throws}."
