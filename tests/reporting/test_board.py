from io import StringIO

from rich.console import Console

from banrye.model.steps import Panel
from banrye.model.text import Text
from banrye.reporting.board import render_board_diff

LEFT, RIGHT = Text("Right", "정답"), Text("Yours", "내 풀이")


def render_lines(left, right, width=80):
    console = Console(file=StringIO(), width=width)
    console.print(render_board_diff(LEFT, left, RIGHT, right, Panel(LEFT)))
    return console.file.getvalue().splitlines()


def test_differing_cells_have_asterisk_in_plain_text():
    output = [line.split() for line in render_lines([[1, 2], [3, 0]], [[1, -5], [3, 0]])]
    assert output[0] == ["Right", "Yours"]
    assert output[2:4] == [["1", "1", "2*", "1", "1", "-5*"], ["2", "3", "0", "2", "3", "0"]]


def test_diff_accepts_different_sizes_and_huge_integers():
    assert "1.0e+5000*" in "".join(render_lines([[1]], [[1, 10**5000], []]))


def test_narrow_terminal_shows_every_cell():
    output = render_lines([[1] * 49] * 2, [[2] * 49] * 2, width=40)
    assert max(map(len, output)) <= 40
    assert "".join(output).count("1*") == "".join(output).count("2*") == 98
