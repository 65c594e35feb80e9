"""Who checks Discord's certificate."""

import ssl
import sys
from unittest.mock import Mock

import pytest
import truststore

from bot.client import create_bot
from bot.host.connection import trusting_the_system
from bot.settings import Settings


@pytest.mark.parametrize(("platform", "asked"), [("linux", 0), ("win32", 1), ("darwin", 1)])
async def test_truststore_is_used_only_where_it_is_needed(monkeypatch, platform, asked):
    context = Mock(return_value=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    with monkeypatch.context() as patches:
        patches.setattr(truststore, "SSLContext", context)
        patches.setattr(sys, "platform", platform)
        connector = trusting_the_system()
    assert (context.call_count, bool(connector)) == (asked, bool(asked))
    if connector:
        assert create_bot(Settings(_env_file=None), connector).http.connector is connector
        await connector.close()
