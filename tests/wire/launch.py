"""Run a bot against the loopback Discord: python -m tests.wire.launch PORT VARIANT ARGUMENTS.

The product has no switch for this. VARIANT is `aester`, `impatient` (the same with shorter waits),
`baseline`, or a fault from `sabotage`. With WIRE_TLS set, PORT is expected to speak TLS.
WIRE_HANDSHAKE is how many seconds the bot waits on a silent gateway.
"""

import os
import sys
from importlib import import_module

import discord
import yarl


def shorten_waits():
    backoff, watchdog = import_module("bot.host.connection"), import_module("bot.host.connection")
    backoff.FIRST_WAIT, backoff.LONGEST_WAIT, backoff.IDENTIFY_GAP = 0.02, 0.1, 0.05
    watchdog.HANDSHAKE_SECONDS = 1
    discord.backoff.ExponentialBackoff.delay = lambda _: 0.02


def main(port, variant, *arguments):
    # Each bot is on a machine of its own, which remembers no other test's database.
    os.environ["XDG_STATE_HOME"] = f"{os.environ['AESTER_DATABASE']}.state"
    address = f"127.0.0.1:{int(port)}"
    scheme = "https" if "WIRE_TLS" in os.environ else "http"
    discord.http.Route.BASE = f"{scheme}://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")
    discord.Asset.BASE = f"http://{address}"
    if variant == "baseline":
        return import_module("tests.bench.baseline").main()
    if seconds := os.environ.get("WIRE_HANDSHAKE"):
        import_module("bot.host.connection").HANDSHAKE_SECONDS = float(seconds)
    if variant == "impatient":
        shorten_waits()
    elif variant != "aester":
        getattr(import_module("tests.wire.sabotage"), variant)()
    return import_module("bot.cli").main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
