"""Problems and answers as values: pickled, compared and drawn."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

from tilewright import edges, flood

TILES = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]]
ANSWERS = [
    flood.solve(flood.Problem([[1, 2, None], [2, 30, 4]], name="<b>&", wrap=True, moves_left=1)),
    flood.solve("ab\nca", free=True),
    edges.solve(edges.Problem(TILES, name="<b>&", board=(1, 3), rim=None, pins=[(1, 1, 1, 2)])),
    edges.solve(next(edges.generate("hex:1", match="opposite", seed=1))),
]
VALUES = [*ANSWERS, *(answer.problem for answer in ANSWERS)]


@pytest.mark.parametrize("value", VALUES)
def test_a_copy_is_equal(value):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(value, protocol)) == value
    assert copy.deepcopy(value).draw() == value.draw()


# Written by release 0.1.0. Every later release must read them, so they are never made anew.
FLOOD_PICKLE = (
    b"ccopy_reg\n_reconstructor\np0\n(ctilewright.flood\nAnswer\nc__builtin__\nobject\np1"
    b'\nNtR(dVproblem\ng0\n(ctilewright.flood\nProblem\ng1\nNtR(dVformat\nI1\nsVjson\nV{"co'
    b'lours":["1","2"],"board":[["1","2"]]}\nsVcolours\n(lI1\naI2\nasbsVmoves\n(lI2\nasV'
    b"cost\nI1\nsVlower_bound\nI1\nsVat\nNsVwinnable\nNsb."
)
EDGES_PICKLE = (
    b"ccopy_reg\n_reconstructor\np0\n(ctilewright.edges\nAnswer\nc__builtin__\nobject\np1"
    b'\nNtR(dVproblem\ng0\n(ctilewright.edges\nProblem\ng1\nNtR(dVformat\nI1\nsVjson\nV{"r"'
    b':1,"c":1,"turn":false,"tiles":[[1,2,3,4]]}\nsbsVboard\n(l(lI1\naasVorientation\n'
    b"(lI1\nasVcost\nI10\nsVlower_bound\nI10\nsVreason\nNsb."
)


def test_the_first_releases_pickles_are_read():
    answer = pickle.loads(FLOOD_PICKLE)
    assert (answer.problem.board, answer.moves, answer.optimal) == ([[1, 2]], [2], True)
    answer = pickle.loads(EDGES_PICKLE)
    assert (answer.problem.tiles, edges.verify(answer.problem, answer)) == ([[1, 2, 3, 4]], 10)


def test_a_later_releases_pickle_is_refused():
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(FLOOD_PICKLE.replace(b"Vformat\nI1", b"Vformat\nI2"))


@pytest.mark.parametrize("value", VALUES)
def test_a_notebook_gets_a_picture(value):
    assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("answer", ANSWERS)
def test_save_goes_by_the_extension(answer, tmp_path):
    for name, signature in {"a.png": b"\x89PNG", "a.GIF": b"GIF89a", "a.svg": b"<svg"}.items():
        answer.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(signature)
    assert answer.draw() != answer.problem.draw()
    with pytest.raises(ValueError, match="svg, png, gif or pdf"):
        answer.save(tmp_path / "a.txt")
    assert not (tmp_path / "a.txt").exists()
