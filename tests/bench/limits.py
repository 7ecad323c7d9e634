"""Times `check` on input past each limit, and on a size below it and ten times that size.

Usage: limits.py PROGRAM.  Each run may map 512 MiB at most.  Prints a Markdown table.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MIB = 1 << 20
HEADER = "From: alice@example.test\nSubject: [go]\nMessage-ID: <1@example.test>\n"
PART = "Content-Type: multipart/mixed; boundary=b{0}x\n\n--b{0}x\n"


def repeated(line: str, size: int) -> str:
    return line * (size // len(line))


def many_parts(count: int) -> str:
    return HEADER + PART.format(0) + "\nhello\n--b0x\n" * count + "\nbye\n--b0x--\n"


def nested_parts(depth: int) -> str:
    return HEADER + "".join(PART.format(level) for level in range(depth)) + "\nD4\n"


# What it is, how to make it in a size, a size below the limit, and one past it.
SHAPES: list[tuple[str, Callable[[int], str], int, int | None]] = [
    ("Bytes of a message", lambda n: f"{HEADER}\n" + repeated("> word " * 9 + "\n", n),
     24 * MIB, 26 * MIB),
    ("Bytes of chat", lambda n: f"{HEADER}\n" + repeated("On 3 April 2020 Al wrote:\n\nB12\n", n),
     MIB, None),
    ("Bytes of one line", lambda n: f"{HEADER}\n" + repeated("1) 4-Q ", n), MIB, None),
    ("Bytes of diagram rows", lambda n: repeated(" 1 . . X O . . .\n 2 . . . . . . .\n", n),
     MIB, None),
    ("Bytes of nested HTML",
     lambda n: f"{HEADER}Content-Type: text/html\n\n" + repeated("<div>", n), 4 * MIB, None),
    ("Header fields", lambda n: HEADER + "X-A: b\n" * n + "\nD4\n", 9000, 1_000_000),
    ("MIME parts", many_parts, 9000, 1_000_000),
    ("MIME nesting", nested_parts, 50, 100_000),
    ("SGF nesting", lambda n: "(;SZ[19]" + "(;C[a]" * n + ")" * (n + 1), 9990, 2_000_000),
    ("SGF nodes", lambda n: "(;SZ[19];B[aa]" + ";" * n + ")", 1_900_000, 20_000_000),
    ("SGF games", lambda n: "(;B[aa])" * n, 100_000, 3_000_000),
    ("Moves in a game", lambda n: "(;SZ[19]" + ";B[];W[]" * (n // 2) + ")", 5000, 500_000),
]  # fmt: skip


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (512 * MIB, 512 * MIB))


def check(file: Path, text: str) -> tuple[float, str]:
    """The least CPU time of three runs, in milliseconds, and what was said."""
    file.write_text(text)
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(
            [sys.argv[1], "check", "--quiet", str(file)],
            preexec_fn=cap_memory, capture_output=True, text=True, check=False,
        )  # fmt: skip
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode not in (0, 1, 2) or "alloc" in done.stderr:
            sys.exit(f"check failed with {done.returncode}: {done.stderr}")
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return 1000 * min(times), done.stdout.replace(f"{file}: ", "")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "input")
        start, _ = check(file, "(;B[aa])")
        print(f"Milliseconds of CPU, less {start:.0f} for starting the program.\n")
        print("| Input | Size | A tenth of it | All of it | Past the limit | It says |")
        print("|---|--:|--:|--:|--:|---|")
        for name, make, size, too_big in SHAPES:
            times = [f"{max(check(file, make(n))[0] - start, 0):.0f}" for n in (size // 10, size)]
            past = "|"
            if too_big:
                taken, said = check(file, make(too_big))
                past = f"{max(taken - start, 0):.0f} | {' '.join(said.split())[:90]}"
            print(f"| {name} | {size:,} | {' | '.join(times)} | {past} |", flush=True)


if __name__ == "__main__":
    main()
