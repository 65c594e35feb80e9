"""A Navigator's direct commands, as actions."""

from bot.features.rulings.actions import direct
from bot.features.rulings.actions.direct import Order
from bot.store.ledger import Kind


def heal(ctx, typed, points=None):
    return direct.carry_out(ctx, Order(Kind.HEAL, typed, points))


def wound(ctx, typed, points):
    return direct.carry_out(ctx, Order(Kind.WOUND, typed, points))


def slay(ctx, typed):
    return direct.carry_out(ctx, Order(Kind.DEATH, typed, confirmed=True))


def revive(ctx, typed, points=None):
    return direct.carry_out(ctx, Order(Kind.REVIVAL, typed, points))


def set_edge(ctx, typed, levels, reason=None, once=False):
    return direct.carry_out(ctx, Order(Kind.EDGE, typed, levels, reason, once))
