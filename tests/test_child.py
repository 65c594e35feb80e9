import os
import subprocess
import sys
from functools import partial

import pytest

from bot import child
from bot.sheets.reader import Unreadable, read_file


def test_the_work_runs_in_another_process():
    assert child.call(os.getpid) != os.getpid()


def test_what_it_raises_comes_back_with_its_traceback():
    with pytest.raises(Unreadable, match="That file is empty") as raised:
        child.call(partial(read_file, b""))
    assert "in read_file" in raised.value.__notes__[0]


def test_a_library_that_prints_does_not_spoil_the_result():
    assert child.call(partial(print, "noise")) is None


def test_a_process_that_dies_is_an_error():
    with pytest.raises(subprocess.CalledProcessError):
        child.call(partial(os._exit, 1))


def test_the_bot_itself_loads_no_library_for_files():
    code = "import sys, bot.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "bot.printing.cards" in loaded
    assert not {"bs4", "fontTools", "openpyxl", "pymupdf_fonts", "typst"} & loaded
