"""The buttons of a tourney."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.context import Context
from bot.display.message import Message
from bot.display.presses import Press
from bot.display.text import lines
from bot.features.tourneys import screens
from bot.features.tourneys.actions import running, standings, views
from bot.ui.reply import Reply
from bot.ui.router import Routes

handles = Routes()


def refresh_players(reply: Reply, tourney_id: int) -> None:
    runtime = reply.runtime

    async def draw(user_ids: list[int]) -> dict[int, Message]:
        found = await runtime.game.read(
            reply.actor, lambda ctx: views.player_views(ctx, tourney_id, user_ids)
        )
        return {user_id: screens.player_screen(view) for user_id, view in found.items()}

    runtime.spawn(runtime.live_screens.refresh(tourney_id, draw))


async def _show(reply: Reply, view: views.PlayerView, note: str | None = None) -> None:
    message = screens.player_screen(view)
    await reply.update(replace(message, content=lines(note, message.content)) if note else message)
    if shown := reply.shown:
        reply.runtime.live_screens.add(view.tourney.id, reply.actor.user_id, *shown, message)
    refresh_players(reply, view.tourney.id)


async def _act(reply: Reply, action: Callable[..., None], tourney_id: int, *details: int) -> None:
    def act_and_look(ctx: Context) -> views.PlayerView:
        action(ctx, tourney_id, *details)
        return views.player_view(ctx, tourney_id)

    await _show(reply, await reply.write(act_and_look))


@handles(Press.TOURNEY_JOIN)
async def join(reply: Reply, tourney_id: int) -> None:
    await _act(reply, running.join, tourney_id)


@handles(Press.TOURNEY_DROP)
@handles(Press.TOURNEY_FORFEIT)
async def drop_out(reply: Reply, tourney_id: int, forfeits_id: int | None = None) -> None:
    def leave_and_look(ctx: Context) -> tuple[int | None, views.PlayerView]:
        return running.drop_out(ctx, tourney_id, forfeits_id), views.player_view(ctx, tourney_id)

    at_stake_id, view = await reply.write(leave_and_look)
    if at_stake_id:
        await reply.private(screens.ask_forfeit(view.tourney, at_stake_id))
    else:
        await _show(reply, view)


@handles(Press.TOURNEY_PLAY)
async def play(reply: Reply, tourney_id: int, in_round: int | None = None) -> None:
    view = await reply.read(views.player_view, tourney_id)
    late = in_round not in (None, view.tourney.round) and not view.tourney.ended
    await _show(reply, view, f"The tourney has moved on since round {in_round}." if late else None)


@handles(Press.TOURNEY_THROW)
async def throw(
    reply: Reply, tourney_id: int, pairing_id: int, exchange: int, fingers: int
) -> None:
    await _act(reply, running.throw, tourney_id, pairing_id, exchange, fingers)


@handles(Press.TOURNEY_ANSWER)
async def answer(reply: Reply, tourney_id: int, asked: int, choice: int) -> None:
    await _act(reply, running.answer, tourney_id, asked, choice)


@handles(Press.TOURNEY_BEGIN)
async def begin(reply: Reply, tourney_id: int) -> None:
    await reply.write(running.begin, tourney_id)
    await reply.update("It has begun. **End** finishes it whenever you like.")
    refresh_players(reply, tourney_id)


@handles(Press.TOURNEY_ASK_NEXT)
async def ask_next(reply: Reply, tourney_id: int, in_round: int) -> None:
    view = await reply.read(running.review, tourney_id, in_round)
    await reply.update(screens.ask_next(view))


@handles(Press.TOURNEY_NEXT)
async def move_on(reply: Reply, tourney_id: int, in_round: int) -> None:
    view = await reply.write(running.move_on, tourney_id, in_round)
    waits = "The round is closed. The next begins when two players are in."
    await reply.update(f"Round {view.tourney.round} is paired." if view.unfinished else waits)
    refresh_players(reply, tourney_id)


@handles(Press.TOURNEY_ASK_END)
async def ask_end(reply: Reply, tourney_id: int, in_round: int | None = None) -> None:
    view = await reply.read(running.review, tourney_id, in_round)
    await reply.update(screens.ask_end(view))


@handles(Press.TOURNEY_END)
async def end(reply: Reply, tourney_id: int) -> None:
    await reply.update(screens.ended(await reply.write(running.end, tourney_id)))
    refresh_players(reply, tourney_id)


@handles(Press.TOURNEY_PAGE)
async def show_standings(reply: Reply, first: int) -> None:
    careers = await reply.read_long(standings.careers)
    await reply.update(screens.across_nights(careers, first))
