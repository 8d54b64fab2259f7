"""The settings, from the environment or else from `./.env`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode
from pydantic_settings import PydanticBaseSettingsSource as Source

from .envfile import read_env_file
from .exits import SettingsError

ENV_FILE = Path(".env")
DEFAULT_MAX_TABLES = 250

HOW_TO_GET_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose or create an application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put the line DISCORD_TOKEN=your-token in a file named .env in this folder."""

_QUOTES = ('""', "''", "“”", "‘’")


def _default_database_url() -> str:
    folder = platformdirs.user_data_path("monos", appauthor=False)
    return f"sqlite:///{(folder / 'monos.db').as_posix()}"


class CogSettings(BaseSettings):
    """What the cog needs, in any bot. A field's description says what a good value is."""

    database_url: str = Field(
        default_factory=_default_database_url,
        repr=False,
        pattern=r"^(sqlite(\+\w+)?:///.|postgres(ql)?(\+\w+)?://)",
        description="like sqlite:///path/to/monos.db or postgresql://user:password@host/database",
    )
    max_tables: int = Field(
        default=DEFAULT_MAX_TABLES, ge=1, description="a whole number, 1 or more"
    )

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: Source, *_: Source, **__: Source
    ) -> tuple[Source, ...]:
        """`_load` gathers the values, since it tidies them and must know where each came from."""
        return (init_settings,)


class Settings(CogSettings):
    """What `monos run` and `monos doctor` need besides."""

    discord_token: SecretStr | None = Field(
        default=None, description="the token alone, as copied from the developer portal's Bot page"
    )
    shard_count: int | None = Field(default=None, ge=1, description="a whole number, 1 or more")
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = Field(
        default=None, min_length=1, description="whole numbers with commas between, such as 0,1"
    )
    discord_api_url: str | None = Field(
        default=None, description="like http://127.0.0.1:8080/api/v10, with no user name or query"
    )
    discord_gateway_url: str | None = Field(
        default=None, description="like ws://127.0.0.1:8080/gateway, with no user name or query"
    )
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING, ERROR or CRITICAL"
    )
    health_address: Annotated[tuple[str, int] | None, NoDecode] = Field(
        default=None, description="a host and a port, like 127.0.0.1:8080 or [::]:8080"
    )

    def require_token(self) -> str:
        """The token, or an error that says how to get one."""
        if self.discord_token:
            return self.discord_token.get_secret_value()
        message = f"DISCORD_TOKEN is not set. To get a token:\n{HOW_TO_GET_A_TOKEN}\n"
        if Path(f"{ENV_FILE}.txt").exists():
            message += f"There is a {ENV_FILE}.txt here: rename it to {ENV_FILE}.\n"
        raise SettingsError(message + "To play without Discord, run: monos demo")

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, value: str | None) -> str | None:
        if value is None:
            return None
        match = re.fullmatch(r"(?:[Bb][Oo][Tt] +)?([\w.+/=-]+)", value, re.ASCII)
        if not match:
            raise ValueError("not a token")
        return match[1]

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        return sorted({int(each) for each in value.strip("[]").replace(",", " ").split()})

    @field_validator("discord_api_url")
    @classmethod
    def _api_address(cls, value: str | None) -> str | None:
        if value is None:
            return None
        _check_address(value, "http", "https")
        if not value.rstrip("/").endswith("/api/v10"):
            raise ValueError("no API version")
        return value.rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _gateway_address(cls, value: str | None) -> str | None:
        if value is not None:
            _check_address(value, "ws", "wss")
        return value

    @field_validator("log_level", mode="before")
    @classmethod
    def _level_in_any_case(cls, value: str) -> str:
        return "WARNING" if value.upper() == "WARN" else value.upper()

    @field_validator("health_address", mode="before")
    @classmethod
    def _host_and_port(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        parts = urlsplit(f"//{value}")
        if not parts.hostname or not parts.port or re.search(r"[/@?#\s]", value):
            raise ValueError("not a host and a port")
        return parts.hostname, parts.port

    @model_validator(mode="after")
    def _agree_with_each_other(self) -> Self:
        if (self.discord_api_url is None) != (self.discord_gateway_url is None):
            raise SettingsError("Set both DISCORD_API_URL and DISCORD_GATEWAY_URL, or neither.")
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise SettingsError("SHARD_IDS needs SHARD_COUNT: the shards of all processes.")
            if not all(0 <= shard < self.shard_count for shard in self.shard_ids):
                raise SettingsError(
                    f"SHARD_IDS must be from 0 to {self.shard_count - 1}, one below SHARD_COUNT."
                )
        return self


def load_settings() -> Settings:
    """Read every setting, or raise a `SettingsError` that names the bad ones."""
    return _load(Settings, shared=False)


def load_cog_settings() -> CogSettings:
    """Read the cog's settings only, leaving the rest to the bot that it is loaded into."""
    return _load(CogSettings, shared=True)


_S = TypeVar("_S", bound=CogSettings)


def _load(kind: type[_S], *, shared: bool) -> _S:
    sources = {
        str(ENV_FILE): read_env_file(ENV_FILE, kind.model_fields, shared=shared),
        "the environment": EnvSettingsSource(kind)(),
    }
    values: dict[str, Any] = {}
    labels = {}
    for place, source in sources.items():
        for name, text in source.items():
            if value := _unquoted(text):
                values[name], labels[name] = value, f"{name.upper()} in {place}"
    for name, value in values.items():
        if re.search("[\0-\x1f\ud800-\udfff\N{REPLACEMENT CHARACTER}]", value):
            raise SettingsError(
                f"{labels[name]} holds a character that cannot be read. Keep it on one line, "
                "write paths with forward slashes, and save the file as UTF-8."
            )
    try:
        return kind(**values)
    except ValidationError as error:
        # Values are never repeated: a secret may have been pasted on the wrong line.
        bad = dict.fromkeys(str(problem["loc"][0]) for problem in error.errors())
        raise SettingsError(
            "\n".join(f"{labels[n]} must be {kind.model_fields[n].description}." for n in bad)
        ) from None


def _unquoted(text: str) -> str:
    """Docker's env files and Windows' `set` keep the quotes, and word processors curl them."""
    text = text.strip()
    return text[1:-1].strip() if text[:1] + text[-1:] in _QUOTES else text


def _check_address(url: str, *schemes: str) -> None:
    parts = urlsplit(url)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError("not an address")
    if re.search(r"[@?#\s]", url):
        raise ValueError("more than an address")
