from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from warchest.analysis.track_map import BOX_HEIGHT, BOX_WIDTH, lay_out
from warchest.systems.chaos.tracks import Track
from warchest.workflows.tracks.track_files import built_in_arc, read_tracks


def arc(**leads_to):
    return {name: Track(name=name, cost=100, next=tuple(next_)) for name, next_ in leads_to.items()}


def test_a_story_reads_downwards_whatever_order_it_was_written_in():
    tops = {box.track: box.y for box in lay_out(arc(D="", B="D", C="D", A="BC")).boxes}
    assert tops["A"] < tops["B"] == tops["C"] < tops["D"]


def test_a_loop_has_one_road_that_leads_back():
    routes = lay_out(arc(A="B", B="C", C="B")).routes
    assert [(route.source, route.target) for route in routes if route.leads_back] == [("C", "B")]


def test_the_built_in_arc_fits_a_phone_with_every_name_whole():
    tracks = {track.name: track for track in read_tracks(built_in_arc("salt-road"))}
    drawn = lay_out(tracks)
    assert drawn.width <= 360
    assert not any(box.far for box in drawn.boxes)
    assert {" ".join(box.name) for box in drawn.boxes} == set(tracks)


@given(st.dictionaries(st.sampled_from("ABCDEFGHI"), st.text("ABCDEFGHIZ", max_size=4)))
def test_no_box_touches_another_or_a_road_that_passes_it(leads_to):
    drawn = lay_out(arc(**leads_to))
    roads = {(name, to) for name, next_ in leads_to.items() for to in next_ if to in leads_to and to != name}
    assert sorted(box.track for box in drawn.boxes) == sorted(leads_to)
    counted = [(box.track, name) for box in drawn.boxes for name in box.far]
    assert sorted([(route.source, route.target) for route in drawn.routes] + counted) == sorted(roads)
    for one, other in combinations(drawn.boxes, 2):
        assert abs(one.x - other.x) > BOX_WIDTH or abs(one.y - other.y) > BOX_HEIGHT
    for box in drawn.boxes:
        assert BOX_WIDTH / 2 <= box.x <= drawn.width - BOX_WIDTH / 2
        for x, y in (point for route in drawn.routes for point in route.points[1:-1]):
            assert abs(x - box.x) > BOX_WIDTH / 2 or not box.y <= y <= box.y + BOX_HEIGHT


def test_a_road_past_many_rows_is_counted_and_not_drawn():
    drawn = lay_out(arc(A="BFG", B="C", C="D", D="E", E="F", F="G", G="A"))
    assert {box.track: box.far for box in drawn.boxes if box.far} == {"A": ["G"], "G": ["A"]}
    assert ("A", "F") in [(route.source, route.target) for route in drawn.routes]
