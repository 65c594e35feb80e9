"""What players are told about the host."""

from pathlib import Path

import discord

from bot.store.copies import GONE_WITHIN_DAYS
from tests.wire import payloads


async def test_help_names_the_applications_owner_or_its_teams(empty):
    bot = empty.env.bot
    owner = payloads.user(7) | {"username": "the_host"}
    member = {"user": owner, "membership_state": 2, "team_id": "5", "role": "admin"}
    team = {"id": "5", "name": "club", "icon": None, "owner_user_id": "7", "members": [member]}
    for owned in ({"owner": owner}, {"team": team}):
        bot._application = discord.AppInfo(bot._connection, payloads.application() | owned)
        assert r"Tell its host, <@7> (the\_host)," in (await empty.ada.run("help")).raw


async def test_the_reply_and_the_policy_agree_on_how_long_a_copy_lasts(table):
    asked = await table.ada.run("privacy delete")
    done = await table.ada.press(asked, "Delete my data")
    policy = (Path(__file__).parents[3] / "docs/privacy.md").read_text("utf-8")
    assert f"within {GONE_WITHIN_DAYS} days" in done.text
    assert f"within {GONE_WITHIN_DAYS} days" in policy
