import shutil
from pathlib import Path

import pytest

from bot.cli import commands as cli
from bot.exits import ExitCode


@pytest.fixture(autouse=True)
def source():
    shutil.copy(Path(__file__).parents[1] / "store" / "fixtures" / "0001.db", "monos.db")
    Path(".env").write_text("DATABASE_URL=sqlite:///monos.db")


def test_a_backup_shows_its_progress_and_is_never_overwritten(capsys):
    assert cli.main(["copy", "sqlite:///backup.db"]) == ExitCode.OK
    printed = capsys.readouterr().out
    assert "monos_live_games: 4 of 4 rows" in printed
    assert "the counts agree" in printed

    assert cli.main(["copy", "sqlite:///backup.db"]) == ExitCode.DATABASE
    assert "backup.db already has data" in capsys.readouterr().err


def test_a_destination_that_is_no_address_is_not_repeated(capsys):
    assert cli.main(["copy", "mysql://ana:secret@127.0.0.1/monos"]) == ExitCode.SETTINGS
    printed = "".join(capsys.readouterr())
    assert "DEST_URL must be like" in printed
    assert "secret" not in printed
