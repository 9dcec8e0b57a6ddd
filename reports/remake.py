#!/usr/bin/env python3
"""Runs the commands in a page's `console` blocks, and writes their output back into it.

    python3 reports/remake.py                        the balance study, with its charts
    python3 reports/remake.py README.md docs/*.md    the examples of the manual

A comment such as `<!-- paragraphs: 2 3 -->` above a block says which paragraphs to keep.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"(?:<!-- paragraphs: ([\d ]+) -->\n)?```(console|toml)\n(.*?)```", re.DOTALL)
PROMPT = "$ alienist "


def output(command: str, keep: list[int], folder: Path) -> str:
    binary = ROOT / "target/release/alienist"
    ran = subprocess.run([binary, *shlex.split(command)], cwd=folder, capture_output=True, text=True, check=False)
    paragraphs = (ran.stdout or ran.stderr).rstrip().split("\n\n")
    if not keep:
        return "\n\n".join(paragraphs) + "\n"
    if ran.returncode:
        sys.exit(f"{command}\n{ran.stderr}")
    kept = "\n\n".join(paragraphs[number - 1] for number in keep if number <= len(paragraphs))
    return ("…\n" if keep[0] > 1 else "") + kept + ("\n…\n" if keep[-1] < len(paragraphs) else "\n")


def refresh(page: Path, folder: Path) -> None:
    def block(found: re.Match[str]) -> str:
        keep, language, body = found.groups()
        if language == "toml":
            if name := re.match(r"# (\S+\.toml)\n", body):
                (folder / name[1]).write_text(body)
            return found[0]
        numbers = [int(number) for number in (keep or "").split()]
        commands = [line for line in body.splitlines() if line.startswith(PROMPT)]
        shown = "".join(f"{line}\n{output(line.removeprefix(PROMPT), numbers, folder)}" for line in commands)
        return found[0].removesuffix(body + "```") + shown + "```"

    page.write_text(BLOCK.sub(block, page.read_text()))


def remake_study() -> None:
    page = ROOT / "reports/README.md"
    refresh(page, page.parent)
    for file in page.parent.glob("charts/*/*"):
        if str(file.relative_to(page.parent)) not in page.read_text():
            file.unlink()


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    if len(sys.argv) == 1:
        remake_study()
    for page in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as scratch:
            for folder in ("scenarios", "benches/peers", "tests/fixtures"):
                shutil.copytree(ROOT / folder, Path(scratch, folder))
            refresh(Path(page), Path(scratch))


if __name__ == "__main__":
    main()
