"""Replace `${NAME}` and `${NAME:-default}` in the values of a `.env` file."""

import re
from collections.abc import Mapping

from ..database_url import password_spans
from ..exits import SettingsError
from .envfile import Assignment

# The second line finds attempts at a reference, which would otherwise become a folder's name.
_REFERENCE = re.compile(
    r"""\$\{(?P<name>\w+)(?::-(?P<default>[^{}]*))?\}
    | \$\{ | (?<![^/])\$(?=[A-Za-z_])""",
    re.VERBOSE,
)


def expand(name: str, file: Mapping[str, Assignment], environment: Mapping[str, str]) -> str:
    """The file's value for `name`, with its references looked up in the environment, then the file.

    In a URL's password, what cannot be looked up stays as written: it may be the password itself,
    which no error may repeat.
    """

    def value_of(name: str, unfinished: frozenset[str], *, in_password: bool) -> str:
        line = file[name]

        def replacement(reference: re.Match[str]) -> str:
            wanted = (reference["name"] or "").upper()
            is_secret = in_password or _is_in_password(reference)
            if wanted in environment:
                return environment[wanted]
            if wanted in file and wanted not in unfinished:
                return value_of(wanted, unfinished | {wanted}, in_password=is_secret)
            if reference["default"] is not None:
                return reference["default"]
            if is_secret:
                return reference[0]
            raise SettingsError(_complaint(line, reference, is_circular=wanted in file))

        return line.value if line.single_quoted else _REFERENCE.sub(replacement, line.value)

    return value_of(name, frozenset({name}), in_password=False)


def _is_in_password(reference: re.Match[str]) -> bool:
    return any(reference.start() in span for span in password_spans(reference.string))


def _complaint(line: Assignment, reference: re.Match[str], *, is_circular: bool) -> str:
    if reference["name"] is None:
        problem = "has a $ that cannot be expanded. Write it as ${NAME}"
    elif is_circular:
        problem = f"uses {reference['name']}, which depends on itself. Set it in the environment"
    else:
        problem = f"uses {reference['name']}, which is not set. Set it"
    return f"{line.place} {problem}, or put the value in single quotes to keep it as written."
