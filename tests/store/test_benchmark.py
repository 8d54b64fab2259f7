from tests.bench import records


async def test_the_benchmark_stores_as_many_games_as_it_is_asked_to(url, sql, monkeypatch):
    monkeypatch.setattr(records, "FEW", 2)
    monkeypatch.setattr(records, "REPEATS", 1)
    figures = await records.measure(url, games=30)
    # Each timing of a win adds a game.
    assert (figures["few"]["games"], figures["many"]["games"]) == (2, 31)
    assert sql("SELECT count(*) FROM monos_games") == [(32,)]
