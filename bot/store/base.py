"""Dataclass rows in and out of one SQLite table."""

import sqlite3
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import from_json


@dataclass(kw_only=True)
class Row:
    id: int = 0


# Field metadata for a value that is stored as JSON text.
AS_JSON = {"json": True}

R = TypeVar("R", bound=Row)


class _Layout:
    """The columns and SQL of one type of row, and its conversion to and from stored values."""

    def __init__(self, table: str, row_type: type[Row]) -> None:
        self.columns = [column.name for column in fields(row_type)]
        types = get_type_hints(row_type)
        self.json = {
            column.name: TypeAdapter(types[column.name]).serializer.to_json
            for column in fields(row_type)
            if column.metadata.get("json")
        }
        self.values = attrgetter(*self.columns)
        self.validate = TypeAdapter(row_type).validator.validate_python
        self.select = f"SELECT {', '.join(f'{table}.{name}' for name in self.columns)} FROM {table}"
        marks = ", ".join("?" * len(self.columns))
        self.insert = f"INSERT INTO {table} ({', '.join(self.columns)}) VALUES ({marks})"

    def load(self, values: tuple[Any, ...]) -> Any:
        record = dict(zip(self.columns, values, strict=True))
        for name in self.json:
            record[name] = record[name] and from_json(record[name])
        return self.validate(record)

    def dump(self, row: Row) -> list[Any]:
        values = list(self.values(row))
        for name, to_json in self.json.items():
            if (value := getattr(row, name)) is not None:
                values[self.columns.index(name)] = to_json(value).decode()
        return values


class Queries:
    """The base of a group of SQL statements, which holds one action's connection."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._execute = connection, connection.execute

    def _column(self, sql: str, *parameters: Any) -> list[Any]:
        return [value for (value,) in self._execute(sql, parameters).fetchall()]


class Table(Queries, Generic[R]):
    """One action's access to a table. Each row is loaded once, so no stale copy can be saved."""

    name: ClassVar[str]
    row_type: ClassVar[type[Row]]
    _layout: ClassVar[_Layout]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._layout = _Layout(cls.name, cls.row_type)

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__(connection)
        self._loaded: dict[int, tuple[R, Any]] = {}
        self._answers: dict[tuple[Any, ...], Any] = {}
        self.last_added: int | None = None

    def __getitem__(self, row_id: int | None) -> R:
        """Load the row with that id, and raise `LookupError` if there is none."""
        if row_id in self._loaded:
            return self._loaded[row_id][0]
        row = None if row_id is None else self.get(row_id)
        if row is None:
            raise LookupError(f"{self.name} has no row {row_id}")
        return row

    def get(self, row_id: int) -> R | None:
        if row_id in self._loaded:
            return self._loaded[row_id][0]
        return self._first("WHERE id = ?", row_id)

    def within(self, guild_id: int | None, row_id: int) -> R | None:
        """Load the row behind an id that came from outside, if the row belongs to that server."""
        return self._first("WHERE id = ? AND guild_id IS ?", row_id, guild_id)

    def add(self, row: R) -> R:
        values = self._layout.dump(row)
        cursor = self._execute(self._layout.insert, [row.id or None, *values[1:]])
        row.id = values[0] = self.last_added = cursor.lastrowid or row.id
        self._loaded[row.id] = (row, values)
        self._answers.clear()
        return row

    def last_id(self) -> int:
        """Give the highest id that the table has ever held."""
        sql = "SELECT seq FROM sqlite_sequence WHERE name = ?"
        return max(self._column(sql, self.name), default=0)

    def next_number(self, guild_id: int) -> int:
        """Give one more than the highest `number` among the server's rows in this table."""
        sql = f"SELECT coalesce(max(number), 0) + 1 FROM {self.name} WHERE guild_id = ?"
        return int(self._column(sql, guild_id)[0])

    def save(self, row: R) -> None:
        """Write the columns that have changed since the row was loaded or last saved, if any."""
        values = self._layout.dump(row)
        if values != (saved := list(self._loaded[row.id][1])):
            pairs = zip(self._layout.columns, saved, values, strict=True)
            changed = {column: new for column, old, new in pairs if old != new}
            assignments = ", ".join([f"{column} = ?" for column in changed])
            sql = f"UPDATE {self.name} SET {assignments} WHERE id = ?"
            self._execute(sql, [*changed.values(), row.id])
            self._loaded[row.id] = (row, values)
            self._answers.clear()

    def delete(self, row: R) -> None:
        self._execute(f"DELETE FROM {self.name} WHERE id = ?", (row.id,))
        del self._loaded[row.id]
        self._answers.clear()

    def _all(self, clause: str, *parameters: Any) -> list[R]:
        found = self._execute(f"{self._layout.select} {clause}", parameters).fetchall()
        return list(map(self._row, found))

    def _kept(self, clause: str, *parameters: Any) -> list[R]:
        """Select rows, cached until this table changes. The clause must read no other table."""
        if (key := (clause, *parameters)) not in self._answers:
            self._answers[key] = self._all(clause, *parameters)
        return list(self._answers[key])

    def _first(self, clause: str, *parameters: Any) -> R | None:
        values = self._execute(f"{self._layout.select} {clause} LIMIT 1", parameters).fetchone()
        return self._row(values) if values else None

    def _row(self, values: tuple[Any, ...]) -> R:
        if values[0] not in self._loaded:
            self._loaded[values[0]] = (self._layout.load(values), values)
        return self._loaded[values[0]][0]
