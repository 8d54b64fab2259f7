import logging

import pytest

from bot.cli.logs import RedactingFormatter
from bot.settings import Settings

TOKEN = "made-up.for_the.tests"


def logged(message, *args, error=None, database_url="sqlite:///monos.db"):
    settings = Settings(discord_token=TOKEN, database_url=database_url)
    exc_info = error and (type(error), error, None)
    record = logging.LogRecord("test", logging.DEBUG, "", 0, message, args, exc_info)
    return RedactingFormatter(settings).format(record).partition("test: ")[2]


def test_the_token_is_taken_out_of_arguments():
    assert logged("sent %s", [f"Bot {TOKEN}"]) == "sent ['Bot [redacted]']"


def test_the_token_is_taken_out_of_a_traceback_and_its_cause():
    error = RuntimeError("could not log in")
    error.__cause__ = ValueError(TOKEN)
    text = logged("failed", error=error)
    assert "ValueError: [redacted]" in text
    assert TOKEN not in text


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ana:p%40ss%2Fw%20rd@db/monos",
        "postgresql://ana:p@ss/w rd@db:5432/monos",
        "postgresql://ana:p%40ss%2Fw%20rd@db/monos?application_name=me@corp",
        "postgresql://db:5432/monos?password=p%40ss%2Fw%20rd&user=me@corp",
        "postgresql://db/monos?user=ana&password=p%40ss%2Fw%20rd&sslmode=require",
    ],
)
@pytest.mark.parametrize("spelling", ["p@ss/w rd", "p%40ss%2Fw%20rd", "p%40ss%2Fw+rd"])
def test_the_database_password_is_taken_out_in_any_spelling(url, spelling):
    assert logged("tried <%s>", spelling, database_url=url) == "tried <[redacted]>"


@pytest.mark.parametrize(
    "line",
    [
        "{'id': '1', 'token': '%s', 'type': 3}",
        '{"id":"1","token":"%s"}',
        "POST http://127.0.0.1/api/v10/interactions/1/%s/callback",
        "PATCH http://127.0.0.1/api/v10/webhooks/1/%s/messages/@original",
        "url='http://127.0.0.1/api/v10/webhooks/1/%s?wait=1'",
        "Route(webhook_token='%s')",
    ],
)
def test_an_interactions_token_is_taken_out_and_the_rest_kept(line):
    assert logged(line, "any-token_1") == line % "[redacted]"


def test_a_token_shaped_like_discords_is_taken_out_wherever_it_stands():
    assert logged("dropped aW50ZXJhY3Rpb246MTIz today") == "dropped [redacted] today"
