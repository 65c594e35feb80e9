"""Running Typst on the cards' layout."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bot.printing.fonts import FAMILIES, write_fonts

HERE = Path(__file__).parent


def typeset(document: dict[str, Any], portraits: Sequence[bytes | None]) -> bytes:
    with TemporaryDirectory(prefix="aester-") as name:
        folder = Path(name)
        shutil.copyfile(HERE / "cards.typ", folder / "cards.typ")
        write_fonts(folder)
        pictures = [f"{n}.jpg" if portrait else None for n, portrait in enumerate(portraits)]
        for picture, portrait in zip(pictures, portraits, strict=True):
            if picture and portrait:
                (folder / picture).write_bytes(portrait)
        # Users' text goes in as data, which Typst never reads as markup.
        data = json.dumps(document | {"fonts": list(FAMILIES), "portraits": pictures})
        (folder / "cards.json").write_text(data, "utf-8")
        # Typst keeps its cache until its process ends, so it gets a process of its own.
        command = [sys.executable, "-P", str(HERE / "run_typst.py"), name]
        run = subprocess.run(command, capture_output=True, errors="replace", check=False)
        if run.returncode:
            raise RuntimeError(f"Typst ended with status {run.returncode}: {run.stderr}")
        return (folder / "cards.pdf").read_bytes()
