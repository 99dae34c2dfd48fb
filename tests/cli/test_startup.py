import socket

from tests.cli.running import free_port, run

HEAVY = {"altair", "duckdb", "httpx2", "lxml", "onnxruntime", "pandas", "pyarrow", "pydantic", "streamlit"}


def test_help_lists_the_commands_and_imports_nothing_heavy():
    result = run("--help", PYTHONPROFILEIMPORTTIME=1)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert {"serve", "chat", "evaluate", "embed", "kit", "catalog"} <= set(result.stdout.split())
    assert "typer" in imported
    assert not imported & HEAVY


def test_serve_on_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port)
    assert (result.returncode, result.stderr) == (1, f"Port {port} is in use; choose another with --port.\n")


def test_serve_on_a_broken_catalog_gets_one_line(tmp_path):
    (tmp_path / "empty.jsonl").touch()
    result = run("serve", "--catalog", tmp_path / "empty.jsonl", "--port", free_port())
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "empty.jsonl" in line
