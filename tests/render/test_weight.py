from tests.bench.frames import measure
from tests.render.scenes import table


def test_a_frame_weighs_at_most_35_percent_of_the_usual_one():
    figures = measure([table(0, 3, 3, 3), table(3, 4, 5, 2, 4), table(2, 4, 4, 4, 4, 4, 4)])
    assert figures["frames"] == 3
    assert figures["bytes_ratio"] <= 0.35
