import pytest

from tests.support.components import LAYOUT_FLAG, TEXT
from tests.wire import episodes
from tests.wire.faults import Plan, fault_run
from tests.wire.payloads import EPHEMERAL
from tests.wire.world import ApiError, World

WORDS = {"flags": LAYOUT_FLAG, "components": [{"type": TEXT, "content": "Ahoy"}]}


async def test_a_short_run_keeps_every_promise(tmp_path):
    done, broken = await fault_run(
        Plan(contests=30, kills=3, tables=8, rest=2, parties=len(episodes.ALL)), tmp_path
    )
    assert broken == []
    assert done["kill -9"] == 3
    assert {"dropped gateway", "locked database", "lost", "gateway: asked to reconnect"} <= set(
        done
    )
    assert {f"episodes of {name}" for name in episodes.ALL} <= set(done)


@pytest.mark.parametrize(
    ("variant", "caught"),
    [
        ("delivery", "2 outcomes"),
        ("transaction", "kind = 'outcome'"),
        ("acknowledgement", "lost an acknowledged throw"),
    ],
)
async def test_the_run_catches_a_bot_broken_on_purpose(tmp_path, variant, caught):
    plan = Plan(4, 0, tables=4, rest=0, variant=variant, failing=0, parties=0)
    _, broken = await fault_run(plan, tmp_path)
    assert any(caught in problem for problem in broken), broken


@pytest.mark.parametrize(
    ("variant", "episode", "caught"),
    [
        ("delivery", "round", "was posted 2 times"),
        ("undo", "ruling", "after an undo"),
        ("turns", "turns", "should be turn 3"),
        ("secrecy", "secret", "a secret is in a channel"),
        ("imports", "import", "part of an import"),
        ("erasure", "import", "an acknowledged erasure left"),
        ("whispers", "story", "a secret is in a channel"),
        ("declarations", "act", "an acknowledged attack was lost"),
        ("edits", "edit", "0 messages match"),
        ("deletions", "erase", "1 messages match"),
        ("cards", "card", "0 messages match"),
        ("games", "game", "of a game file's"),
    ],
)
async def test_a_party_catches_a_bot_broken_on_purpose(tmp_path, variant, episode, caught):
    plan = Plan(0, 0, 1, variant=variant, failing=0, lose_every=1_000, parties=2, episodes=episode)
    _, broken = await fault_run(plan, tmp_path)
    assert any(caught in problem for problem in broken), broken


def code(action, *arguments):
    with pytest.raises(ApiError) as refusal:
        action(*arguments)
    return refusal.value.code


def test_the_loopback_discord_enforces_what_discord_does():
    world = World()
    thread = world.add_place(1, thread=True)
    prompt, late = world.begin(thread, None), world.begin(thread, None)
    world.answer(prompt.token, {"type": 4, "data": WORDS})
    assert code(world.answer, prompt.token, {"type": 4}) == 40060
    deferred = world.begin(thread, None)
    world.answer(deferred.token, {"type": 5, "data": {"flags": EPHEMERAL}})
    assert code(world.follow_up, deferred.token, WORDS) == 0
    body = {"nonce": "n", "enforce_nonce": True, **WORDS}
    first = world.send(thread.id, body)
    world.age(3.1)
    assert code(world.answer, late.token, {"type": 4}) == 10062
    assert world.send(thread.id, body) is first
    world.age(15 * 60)
    assert code(world.follow_up, prompt.token, {}) == 50027
    thread.archived = True
    assert code(world.edit, thread, first, {}) == 50083
    assert world.send(thread.id, body) is not first
    assert not thread.archived
    thread.locked = True
    assert code(world.send, thread.id, {}) == 160005
