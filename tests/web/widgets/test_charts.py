from itertools import pairwise

from league.web.widgets.charts import line_chart


def test_the_scale_has_round_steps_that_cover_every_value():
    chart = line_chart([[0, -30, 40], [0, 20, 180]])
    assert [value for value, _ in chart.y_ticks] == [-50, 0, 50, 100, 150, 200]
    assert chart.series[0].points[0][1] == dict(chart.y_ticks)[0]
    assert chart.series[1].points[2][1] < chart.series[0].points[2][1]


def test_eight_level_players_all_get_a_label_of_their_own():
    heights = sorted(series.label_y for series in line_chart([[0, 0]] * 8).series)
    assert all(below - above >= 16 for above, below in pairwise(heights))
    assert 0 < heights[0] < heights[-1] < 250
