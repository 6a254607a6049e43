import sys

from banrye.execution.launch_spec import split_command


def test_split_command_keeps_backslashes_quotes_and_hashes():
    message = split_command(rf'"{sys.executable}" C:\tools\new "a b" #1 --file={{}}')
    assert message[1:] == [r"C:\tools\new", "a b", "#1", "--file={}"]


def test_split_command_accepts_unquoted_path_with_spaces(tmp_path):
    tool = tmp_path / "Program Files" / "tool.exe"
    tool.parent.mkdir()
    tool.touch(0o700)
    assert split_command(f"{tool} -x") == [str(tool), "-x", "{}"]
