"""Run a bot against the loopback Discord: python -m tests.wire.launch PORT VARIANT ARGUMENTS.

The product has no switch for this. VARIANT is `aester`, `baseline`, or a fault from `sabotage`.
"""

import sys
from importlib import import_module

import discord
import yarl


def main(port, variant, *arguments):
    address = f"127.0.0.1:{int(port)}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")
    discord.Asset.BASE = f"http://{address}"
    if variant == "baseline":
        return import_module("tests.bench.baseline").main()
    if variant != "aester":
        getattr(import_module("tests.wire.sabotage"), variant)()
    return import_module("bot.cli").main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
