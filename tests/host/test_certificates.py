"""Who checks Discord's certificate."""

import ssl
import sys
from unittest.mock import Mock

import pytest
import truststore

from bot.client import create_bot
from bot.host.connection import certificate_check
from bot.settings import Settings
from bot.ui.delivery.pacer import Pacer


@pytest.mark.parametrize(("platform", "own"), [("linux", False), ("win32", True), ("darwin", True)])
def test_truststore_is_used_only_where_it_is_needed(monkeypatch, platform, own):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with monkeypatch.context() as patches:
        patches.setattr(truststore, "SSLContext", Mock(return_value=context))
        patches.setattr(sys, "platform", platform)
        check = certificate_check()
    assert check is (context if own else True)


async def test_the_bot_connects_through_the_pacer_that_holds_its_certificate_check():
    async with Pacer(certificate_check()) as pacer:
        assert create_bot(Settings(_env_file=None), pacer).http.connector is pacer
