#!/usr/bin/env python3
"""Time the command on games of a large size and of ten times that, and on input past each limit.

TALEFOLD names the command. Times are of CPU, and memory is the peak that GNU time reports.
"""

from __future__ import annotations

import io
import os
import statistics
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

MB = 1 << 20
LOOP = "|A|\n> Go\n!A!\n"
SCENE = "Name: a\nStart: s0\n"
FIGHTER = 'hp = 9, atk = 1, spd = 0.1, agl = 900, rad = 15, wpn = "w"'
DUNGEON = f"hero = {{ {FIGHTER} }}\nweapons.w = {{ rng = 40, duration = 0.1 }}\nenemies.rat = {{ {FIGHTER}, pcp = 99 }}\n"
CARDS = (Path(__file__).parent.parent / "templates/table/cards.lisp").read_text()
WALKTHROUGH = "talefold walkthrough 1\nseed: 1\n"


@dataclass
class Trial:
    files: dict[str, str | bytes]
    command: str = "play . --json"
    typed: str = ""


@dataclass
class Cost:
    seconds: float
    megabytes: float
    status: int
    said: str


def each(count: int, line: Callable[[int], str], between: str = "") -> str:
    return between.join(map(line, range(count)))


def zipped(files: dict[str, str | bytes]) -> Trial:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return Trial({"game.zip": packed.getvalue()}, "play game.zip --json")


def sections(count: int) -> dict[str, str | bytes]:
    text = each(count, lambda n: f"|S{n}|\nYou have {{gold}} coins.\n> On\n~ gold += 1\n!S{(n + 1) % count}!\n> Stop\n!END!\n")
    return {"main.story": text}


def includes(count: int) -> dict[str, str | bytes]:
    others: dict[str, str | bytes] = {f"{n}.story": f"<S{n}>\n!END!\n" for n in range(count)}
    return {"main.story": each(count, lambda n: f"~ include {n}.story\n") + LOOP, **others}


def variables(count: int) -> Trial:
    story = each(count, lambda n: f"~ var v{n} = {n}\n") + LOOP
    return Trial({"main.story": story}, "play . -t --save save.json", "1\n" * 5)


def deck(count: int) -> Trial:
    cards = each(count, lambda n: f'{{"text": "Card {n}", "left": {{"reward": {{"gold": 1}}}}}}', ",")
    return Trial({"main.json": f'{{"meters": ["gold"], "cards": [{cards}]}}'})


def sheet(count: int) -> Trial:
    return Trial({"main.csv": "text,left gold\n" + each(count, lambda n: f"Card {n},1\n")})


def scenes(count: int) -> Trial:
    text = each(count, lambda n: f"Name: s{n}\nDescription: A room.\n[on`go on] -> [gs{(n + 1) % count}]\n```\n")
    return Trial({"a_world.txt": SCENE + text})


def designs(count: int) -> Trial:
    heroes = each(count, lambda n: f'(hero-set "Set {n}" "Team") (make-hero "Hero {n}" "Tact" 2 1 "" (add-attack 2))\n')
    return Trial({"cards.lisp": CARDS + heroes})


def crowd(count: int) -> Trial:
    level = f'[[levels]]\nsize = [60000, 60000]\nenemies = [{{ type = "rat", count = {count} }}]\n'
    return Trial({"main.dungeon.toml": DUNGEON + level}, "play . --json --save save.json", '{"tick":{"ms":100}}\n')


def walkthrough(count: int) -> Trial:
    return Trial({"main.story": LOOP, "a.walkthrough": WALKTHROUGH + "    - Go\n" + "> Go\n    - Go\n" * count}, "test . --bless")


GROWTH: list[tuple[str, int, Callable[[int], Trial]]] = [
    ("Sections, played", 10_000, lambda count: Trial(sections(count))),
    ("Sections, exported", 10_000, lambda count: Trial(sections(count), "export . -o game.html")),
    ("Missing sections", 10_000, lambda count: Trial({"main.story": each(count, lambda n: f"<S{n}>\n!T{n}!\n")})),
    ("Files in a zip", 900, lambda count: zipped(includes(count))),
    ("Variables, saved", 5_000, variables),
    ("Cards in JSON", 10_000, deck),
    ("Cards in a sheet", 10_000, sheet),
    ("Scenes", 10_000, scenes),
    ("Designs for a table", 1_000, designs),
    ("Enemies, saved", 10_000, crowd),
    ("Inputs in a walkthrough", 10_000, walkthrough),
]


def past_limits() -> Iterator[tuple[str, Trial]]:
    """One at a time, since each takes much memory to make."""
    yield "text", Trial({"main.story": "a" * 100 * MB})
    yield "lines", Trial({"main.story": "<A>\n" * 15 * MB})
    yield "files", Trial(includes(10_001))
    yield "TOML", Trial({"main.dungeon.toml": "a = [" + "1," * 30 * MB})
    yield "brackets in a story", Trial({"main.story": "<A>\n{" + "(" * 50 * MB + "}\n!END!"})
    yield "brackets in JSON", Trial({"main.json": "[" * 50 * MB})
    yield "brackets in cards", Trial({"cards.lisp": "(" * 7 * MB})
    yield "variables", variables(150_000)
    yield "cards", Trial({"main.json": '{"cards": [' + '"a",' * MB + "]}"})
    yield "rows", sheet(900_000)
    yield "columns", Trial({"main.csv": "text" + "," * 50 * MB})
    yield "patterns", Trial({"a_world.txt": SCENE + "Name: s0\nDescription: A.\n" + each(999, lambda n: f"[(\\w{{99}}){{99}}{n}] -> [pA]\n") + "```\n"})
    yield "enemies", crowd(10**9)
    yield "a level", Trial({"main.dungeon.toml": DUNGEON + "[[levels]]\ngenerate = { grid = [99999, 99999] }\n"})
    yield "a loop in a story", Trial({"main.story": "<A>\nAgain.\n!A!\n"}, "play . -t")
    yield "text that doubles", Trial({"main.story": '~ var a = "a"\n<A>\n~ a += a\n!A!\n'}, "play . -t")
    yield "a loop in cards", Trial({"cards.lisp": "(defn f [n] (if (< n 2) n (+ (f (- n 1)) (f (- n 2))))) (f 90)"})
    yield "a zip, unpacked", zipped({"main.story": LOOP, "a.png": bytes(600 * MB)})
    yield "files in a zip", zipped({str(n): "" for n in range(400_000)})
    yield "a save", Trial({"main.story": LOOP, "save.json": '{"a":[' + '{"":0},' * 15 * MB}, "play . --json --save save.json")
    yield "a walkthrough", Trial({"main.story": LOOP, "a.walkthrough": WALKTHROUGH + "> Go\n" * 20 * MB}, "test .")
    yield "media", Trial({"main.story": "<A>\n~ image a.png\n!END!\n", "a.png": bytes(300 * MB)}, "export . -o game.html")
    yield "an editor's message", Trial({}, "lsp", "Content-Length: 99999999999\r\n\r\n{")


def cost_of(trial: Trial) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in trial.files.items():
            Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
        # Through `time`, since a child of this process would be counted as having its memory.
        command = ["time", "--format=%M", "--output=.peak", os.environ["TALEFOLD"], *trial.command.split()]
        before = os.times()
        done = subprocess.run(command, cwd=folder, input=trial.typed, capture_output=True, text=True, check=False)
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        return Cost(seconds, int(Path(folder, ".peak").read_text().split()[-1]) / 1000, done.returncode, done.stderr or done.stdout)


def report_growth() -> None:
    print(f"\n{'Growth (medians of 3)':<26}{'size':>8}{'ms':>7}{'MB':>6}{'x10: ms':>10}{'MB':>6}")
    for name, count, make in GROWTH:
        figures = []
        for trial in map(make, [count, 10 * count]):
            costs = [cost_of(trial) for _ in range(3)]
            if costs[0].status != 0:
                raise SystemExit(f"{name} failed: {costs[0].said[:500]}")
            figures += [statistics.median(own.seconds for own in costs) * 1000, costs[0].megabytes]
        print(f"{name:<26}{count:>8}{figures[0]:>7.0f}{figures[1]:>6.0f}{figures[2]:>10.0f}{figures[3]:>6.0f}", flush=True)


def report_refusals() -> None:
    print("\nPast a limit. The aim is a short refusal within 2 seconds and 2 GB.")
    for name, trial in past_limits():
        cost = cost_of(trial)
        is_met = cost.status in (1, 2) and cost.seconds < 2 and cost.megabytes < 2000 and len(cost.said) < 10_000
        first = cost.said.strip().partition("\n")[0][:80]
        print(f"{name:<22}{cost.seconds:>6.2f} s{cost.megabytes:>6.0f} MB  {'met' if is_met else 'MISSED':<7}{first}", flush=True)


if __name__ == "__main__":
    report_growth()
    report_refusals()
