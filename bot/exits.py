"""How the `monos` command ends: its exit codes, and the error that carries one."""

from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    CRASHED = 1
    SETTINGS = 2
    TOKEN_REJECTED = 3
    OTHER_COMMANDS = 4
    DATABASE = 5
    DISCORD_UNREACHABLE = 6


class SetupError(Exception):
    """Something the operator can put right. The message says how, and holds no secret."""

    def __init__(self, code: ExitCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class SettingsError(SetupError):
    """A setting, or the file that holds it, cannot be used."""

    def __init__(self, message: str) -> None:
        super().__init__(ExitCode.SETTINGS, message)
