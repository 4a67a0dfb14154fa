"""Measures a program's own settings beside the other libraries, and prints ratios.

Usage: measure.py BUILD_DIRECTORY [--compiler CXX]... [--runs N] [--only load|compile|schemas|get|scaling]...
Times are CPU times, the least of several runs. Programs that run are built at -O2 by the first compiler.
"""

import argparse
import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEERS = ("getopt", "abseil", "boost", "cxxopts", "cli11")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass(frozen=True)
class Bench:
    directory: Path
    compilers: list[str]
    runs: int

    def compile(self, compiler: str, source: str, product: str, *flags: str) -> Cost:
        command = [compiler, "-std=c++20", f"-I{HERE.parents[1] / 'include'}", str(HERE / source)]
        command += ["-o", str(self.directory / product), *flags]
        _, status, usage = os.wait4(os.posix_spawnp(compiler, command, os.environ), 0)
        if status != 0:
            raise SystemExit(f"This failed: {' '.join(command)}")
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def compile_cost(self, compiler: str, source: str, *flags: str) -> Cost:
        costs = [self.compile(compiler, source, "timed.o", "-c", *flags) for _ in range(self.runs)]
        return min(costs, key=lambda cost: cost.seconds)

    def build(self, source: str, product: str, *flags: str) -> Path:
        self.compile(self.compilers[0], source, product, "-O2", *flags)
        return self.directory / product


def libraries(name: str) -> list[str]:
    if name == "abseil":
        return output_of("pkg-config", "--libs", "absl_flags", "absl_flags_parse").split()
    return ["-lboost_program_options"] if name == "boost" else []


def load_time(bench: Bench) -> None:
    print("Loading 40 options, 10 of them given (target: at least 2x the fastest)")
    names = ("preflight", *PEERS)
    programs = {name: bench.build(f"load_{name}.cpp", f"load_{name}", *libraries(name)) for name in names}
    rounds = [{name: float(output_of(program)) for name, program in programs.items()} for _ in range(bench.runs + 2)]
    times = {name: min(each[name] for each in rounds) for name in names}
    for name, time in times.items():
        print(f"  {name:10} {time / 1000:8.2f} us  {time / times['preflight']:6.2f}x")


def compile_time(bench: Bench) -> None:
    print("Compiling that program, beside CLI11 (target: at most 0.33x)")
    for compiler in bench.compilers:
        for level in ("-O0", "-O2"):
            ours = bench.compile_cost(compiler, "load_preflight.cpp", level).seconds
            theirs = bench.compile_cost(compiler, "load_cli11.cpp", level).seconds
            print(f"  {compiler:10} {level}  {ours:5.2f} s beside {theirs:5.2f} s  {ours / theirs:.2f}x")


def schema_sizes(bench: Bench) -> None:
    print("Compiling larger schemas at -O0, default limits (target: at most 10x for each step)")
    for compiler in bench.compilers:
        costs = {n: bench.compile_cost(compiler, "schema_size.cpp", f"-DFIELDS={n}") for n in (10, 100, 1000)}
        for fields, cost in costs.items():
            line = f"  {compiler:10} {fields:4} fields  {cost.seconds:5.2f} s  {cost.megabytes:4.0f} MB"
            if smaller := costs.get(fields // 10):
                line += f"  {cost.seconds / smaller.seconds:.1f}x time"
                line += f"  {cost.megabytes / smaller.megabytes:.1f}x memory"
            print(line)


def get_cost(bench: Bench) -> None:
    print("Instructions of get, beside a struct member, with the return (target: one more at most)")
    for compiler in bench.compilers:
        bench.compile(compiler, "get.cpp", "get.s", "-O2", "-S")
        assembly = (bench.directory / "get.s").read_text(encoding="utf-8")
        bodies = [assembly.split(f"{name}:")[1].split(".cfi_endproc")[0] for name in ("from_config", "from_member")]
        ours, theirs = (len(re.findall(r"^\t[a-z]", body, re.MULTILINE)) for body in bodies)
        print(f"  {compiler:10} {ours} beside {theirs}")


def scaling(bench: Bench) -> None:
    print("Run time with 100 and 1,000 fields (target: linear, which is 10x)")
    programs = [bench.build("scaling.cpp", f"scaling_{n}", f"-DFIELDS={n}") for n in (100, 1000)]
    small, large = (dict(line.split() for line in output_of(program).splitlines()) for program in programs)
    for operation in small:
        before, after = float(small[operation]) / 1000, float(large[operation]) / 1000
        print(f"  {operation:10} {before:8.1f} us  {after:8.1f} us  {after / before:.1f}x")


PARTS: dict[str, Callable[[Bench], None]] = {
    "load": load_time,
    "compile": compile_time,
    "schemas": schema_sizes,
    "get": get_cost,
    "scaling": scaling,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--compiler", action="append")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", action="append", choices=PARTS)
    options = parser.parse_args()
    options.directory.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.directory.resolve(), options.compiler or ["g++", "clang++-19"], options.runs)
    for part in options.only or PARTS:
        PARTS[part](bench)


if __name__ == "__main__":
    main()
