"""What a host can set, in the environment or in `.env`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    PositiveInt,
    SecretStr,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

LogLevel = Literal["DEBUG", "INFO", "WARNING", "ERROR"]
ENV_FILE = Path(".env")


def _expanded(path: Path) -> Path:
    if re.search(r"[\x00-\x1f]", str(path)):
        raise ValueError("double quotes change what a backslash means, so remove the quotes")
    try:
        return path.expanduser()
    except RuntimeError as error:
        raise ValueError(f"{path.parts[0]} is nobody's home folder; yours is ~/") from error


_Path = Annotated[Path, AfterValidator(_expanded)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    aester_database: _Path = Field(
        default_factory=lambda: user_data_path("aester", appauthor=False) / "aester.sqlite3"
    )
    aester_backups: _Path | None = None
    aester_log_level: Annotated[LogLevel, BeforeValidator(str.upper)] = "INFO"
    aester_shards: PositiveInt = 1
    aester_privacy_url: HttpUrl | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: Any) -> Any:
        """Strip the quotes that Docker's --env-file and Windows' `set` leave around a value."""
        if isinstance(value, str):
            return re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()).strip()
        return value
