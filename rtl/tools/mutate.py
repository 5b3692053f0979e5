"""Plants single faults in the IRF unit and the pipeline control, and counts how many the regression catches.

Verilating once for each fault would take hours. So `write` puts them all into one copy of the RTL, each behind a
comparison with $OPENTPC_MUTANT, and `run` starts the regression once for each.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CORE = Path(__file__).resolve().parents[1] / "core"
EQUIVALENT = Path(__file__).with_name("equivalent_mutants.txt")
MODULES = [
    "irf",
    "irf_alu",
    "irf_request",
    "register_file",
    "fetch",
    "sequencer",
    "loop_stack",
    "issue_control",
    "queue",
]
LEAST_CAUGHT = 0.95

# The right side of an assignment, and the condition of an `if`.
ASSIGNED = re.compile(r"(?<![=!<>+-])<?=\s(?P<expression>[^;]+);")
CONDITION = re.compile(r"\bif \((?P<expression>(?:[^()]|\([^()]*\))+)\)")
NOT_LOGIC = re.compile(r"parameter|localparam|for \(|assert|: gen_|rst_ni|unused|//|'\{|^\s*(?:module|\.)")

SWAPS = [
    *[(" + ", " - "), (" - ", " + "), (" * ", " + "), (" << ", " >> "), (" >> ", " << ")],
    *[(" & ", " | "), (" | ", " & "), (" ^ ", " | "), (" && ", " || "), (" || ", " && ")],
    *[(" == ", " != "), (" != ", " == "), (" < ", " <= "), (" <= ", " < "), (" >= ", " > ")],
    *[("$signed(a)", "a"), ("Fast", "Slow"), ("Slow", "Fast"), ("Bypassed", "OnTime"), ("OnTime", "Bypassed")],
]


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    original: str
    mutated: str

    def key(self) -> str:
        return f"{self.file}: {self.original} => {self.mutated}"


def variants(expression: str) -> Iterator[str]:
    """Each way to get one operator, literal or name of the expression wrong. Indices stay, as they must be constant."""
    outside = re.sub(r"\[[^\[\]]*\]", lambda index: "_" * len(index[0]), expression)

    def replaced(match: re.Match[str], text: str) -> str:
        return expression[: match.start()] + text + expression[match.end() :]

    for old, new in SWAPS:
        yield from (replaced(match, new) for match in re.finditer(re.escape(old), outside))
    yield from (replaced(match, "") for match in re.finditer(r"[!~](?!=)|(?<![\w)] )-(?=\w)", outside))
    for match in re.finditer(r"(\d+)'([bdh])([0-9A-F_]+)", outside):
        value = int(match[3], {"b": 2, "d": 10, "h": 16}[match[2]])
        yield replaced(match, f"{match[1]}'d{value ^ 1}")
    if " ? " not in expression and not re.search(r"'[0bdh]|Irf|^[A-Z]|\{", expression):
        yield "'0"


def mutate(file: str, text: str, mutants: list[Mutant]) -> str:
    """The text with a switch at every site. Adds its faults to `mutants`."""
    sites = sorted([*ASSIGNED.finditer(text), *CONDITION.finditer(text)], key=lambda site: site.start())
    pieces, done = [], 0
    for site in sites:
        start, end = site.span("expression")
        lines = text[text.rfind("\n", 0, site.start()) + 1 : text.find("\n", end)]
        in_assertion = "assert" in text[text.rfind(";", 0, start) : start]
        if start < done or in_assertion or NOT_LOGIC.search(lines):
            continue
        original = " ".join(site["expression"].split())
        switched = f"({original})"
        for mutated in dict.fromkeys(variants(original)):
            mutants.append(Mutant(file, text.count("\n", 0, start) + 1, original, mutated))
            switched = f"(tpc_irf_pkg::mutant == {len(mutants)} ? ({mutated}) : {switched})"
        pieces += [text[done:start], switched]
        done = end
    return "".join(pieces) + text[done:]


def mutated_sources() -> tuple[dict[str, str], list[Mutant]]:
    mutants: list[Mutant] = []
    sources = {name: mutate(name, (CORE / name).read_text(), mutants) for name in (f"tpc_{m}.sv" for m in MODULES)}
    # Only the IRF gets the faulty register file: in the wide ones the switches would take minutes to compile.
    sources["tpc_irf_registers.sv"] = sources.pop("tpc_register_file.sv")
    for name in ("tpc_irf.sv", "tpc_irf_registers.sv"):
        sources[name] = sources[name].replace("tpc_register_file", "tpc_irf_registers")
    selector = 'int mutant = $c32("std::atoi(std::getenv(\\"OPENTPC_MUTANT\\"))");\nendpackage'
    sources["tpc_irf_pkg.sv"] = (CORE / "tpc_irf_pkg.sv").read_text().replace("endpackage", selector)
    return sources, mutants


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in mutated_sources()[0].items():
        if not (folder / name).exists() or (folder / name).read_text() != text:
            (folder / name).write_text(text)


def is_caught(command: list[str], number: int) -> bool:
    result = subprocess.run(command, env=os.environ | {"OPENTPC_MUTANT": str(number)}, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        sys.exit(f"the regression could not run:\n{result.stderr}")
    return result.returncode == 1


def run(opentpc: str, core: str, programs: int) -> int:
    command = [
        opentpc,
        "regress",
        "--rtl",
        core,
        "--programs",
        str(programs),
        "--max-failures",
        "1",
        "--no-shrink",
        "--threads",
        "1",
    ]
    if is_caught(command, 0):
        sys.exit("the regression fails with no fault planted")
    mutants = mutated_sources()[1]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        caught = list(pool.map(lambda number: is_caught(command, number), range(1, len(mutants) + 1)))

    explained = set(EQUIVALENT.read_text().splitlines())
    survivors = [mutant for mutant, is_dead in zip(mutants, caught, strict=True) if not is_dead]
    for mutant in survivors:
        print(f"{'equivalent' if mutant.key() in explained else 'SURVIVED'}, line {mutant.line} of {mutant.key()}")
    share = sum(caught) / len(mutants)
    print(f"{sum(caught)} of {len(mutants)} faults caught ({share:.1%}) within {programs} programs each")
    return 0 if share >= LEAST_CAUGHT and all(mutant.key() in explained for mutant in survivors) else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("write").add_argument("folder", type=Path)
    running = steps.add_parser("run")
    running.add_argument("opentpc")
    running.add_argument("core")
    running.add_argument("--programs", type=int, default=500)
    arguments = parser.parse_args()
    if arguments.step == "run":
        return run(arguments.opentpc, arguments.core, arguments.programs)
    write(arguments.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
