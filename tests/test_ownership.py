"""Only its own feature writes a table."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import bot.features

FEATURES = Path(bot.features.__file__).parent
TABLES = {
    name: (path.parent.name, table)
    for path in FEATURES.glob("*/tables.py")
    for name, table in vars(import_module(f"bot.features.{path.parent.name}.tables")).items()
    if getattr(table, "__module__", "").startswith(f"bot.features.{path.parent.name}")
}


def foreign_writes(feature, source):
    """List the uses of another feature's table that write it."""
    for name, method in re.findall(r"store\[(\w+)\]\.(\w+)", source):
        owner, table = TABLES[name]
        code = inspect.getsource(getattr(table, method))
        writes = method in ("add", "save", "delete") or re.search("INSERT|UPDATE|DELETE", code)
        if owner != feature and writes:
            yield f"{feature}: {name}.{method}"


def test_no_feature_writes_another_features_table():
    sources = ((path.relative_to(FEATURES).parts[0], path) for path in FEATURES.glob("*/**/*.py"))
    found = [it for feature, path in sources for it in foreign_writes(feature, path.read_text())]
    assert found == []


def test_a_foreign_write_is_noticed():
    source = "ctx.store[Edges].add(edge); ctx.store[OutcomesRead].has(1, 2)"
    assert list(foreign_writes("story", source)) == ["story: Edges.add"]
    assert list(foreign_writes("contests", source)) == []
