"""The shapes of project that the benchmark can write, each of a given size: by default, its dynamic tables."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path


def layers(size: int, folder: Path) -> None:
    """A realistic project, with a file for each table."""
    subprocess.run([sys.executable, Path(__file__).with_name("make_project.py"), str(size), folder], check=True)


def one_file(size: int, folder: Path) -> None:
    """The same statements in a single file."""
    parts = folder.with_name("parts")
    layers(size, parts)
    write(folder, (file.read_text("utf-8") for file in sorted(parts.rglob("*.sql"))))
    shutil.rmtree(parts)


def chain(size: int, folder: Path) -> None:
    """Each table reads the one before."""
    write(folder, (table(number, number - 1) for number in range(size + 1)))


def fan(size: int, folder: Path) -> None:
    """Every table reads the first."""
    write(folder, (table(number, min(number - 1, 1)) for number in range(size + 1)))


def joins(size: int, folder: Path) -> None:
    """One table, whose query has this many joins."""
    joined = "\n".join(f"LEFT JOIN d.s.t0 j{n} ON j{n}.id = t.id" for n in range(size))
    write(folder, [table(0, 0), one_table(", ".join(f"j{n}.amount AS a{n}" for n in range(size)), f"d.s.t0 t\n{joined}")])


def columns(size: int, folder: Path) -> None:
    """One table with this many columns, over another that has as many."""
    declared = ", ".join(f"c{n} NUMBER(12, 2)" for n in range(size))
    items = ",\n".join(f"NVL(c{n}, 0) / 2 AS a{n}" for n in range(size))
    write(folder, [f"CREATE TABLE d.s.t0 ({declared});", one_table(items, "d.s.t0")])


def one_table(items: str, source: str) -> str:
    return f"CREATE DYNAMIC TABLE d.s.t1 TARGET_LAG = '1 hour' WAREHOUSE = w AS\nSELECT {items}\nFROM {source};"


def table(number: int, source: int) -> str:
    if number == 0:
        return "CREATE TABLE d.s.t0 (id INT, amount NUMBER(12, 2));"
    return (f"CREATE DYNAMIC TABLE d.s.t{number} TARGET_LAG = '1 hour' WAREHOUSE = w AS\n"
            f"SELECT id, NVL(amount, 0) AS amount FROM d.s.t{source} WHERE id > {number};")


def write(folder: Path, statements: Iterable[str]) -> None:
    folder.mkdir()
    with (folder / "all.sql").open("w", encoding="utf-8") as file:
        file.writelines(statement + "\n" for statement in statements)


SHAPES: dict[str, Callable[[int, Path], None]] = {
    "layers": layers, "one-file": one_file, "chain": chain, "fan": fan, "joins": joins, "columns": columns,
}
