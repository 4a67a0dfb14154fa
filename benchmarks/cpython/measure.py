"""The CPython half of benchmarks/run. Usage: measure.py CACHE"""

import os
import random
import statistics
import subprocess
import sys
from pathlib import Path
from time import sleep

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
OUT = ROOT / "build/benchmarks"
CACHE = Path(sys.argv[1])
PREFIX = CACHE / "python-3.14"
PYBIND11_3 = [f"-I{CACHE}/bindings/include"]
COMPILE = ["-std=c++20", f"-I{ROOT}/include", f"-I{PREFIX}/include/python3.14"]
LINK = [f"{PREFIX}/lib/libpython3.14.so", f"-Wl,-rpath,{PREFIX}/lib"]
THREE_VARIABLES = {"PYTHONPATH": "/plugins:/more", "PYTHONUNBUFFERED": "1", "PYTHONHASHSEED": "42"}


def cost(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compile_times() -> None:
    print("Compiling the README's host (CPU time, best of 5, taken in turn)")
    hosts = {
        "preflight": [str(ROOT / "docs/examples/host.cpp"), *COMPILE],
        "pybind11 3": [str(HERE / "pybind11_host.cpp"), *PYBIND11_3, *COMPILE],
        "pybind11 2.10": [str(HERE / "pybind11_host.cpp"), "-std=c++20", "-I/usr/include/python3.11"],
    }
    for compiler in ("g++", "clang++-19"):
        for level in ("-O0", "-O2"):
            commands = {name: [compiler, level, "-c", *flags, "-o", f"{OUT}/{name}.o"] for name, flags in hosts.items()}
            rounds = [{name: cost(command) for name, command in commands.items()} for _ in range(5)]
            best = {name: min(each[name] for each in rounds) for name in hosts}
            cells = [f"{name} {time:.2f} s {memory:.0f} MB" for name, (time, memory) in best.items()]
            ratios = [f"{best['preflight'][0] / best[name][0]:.2f}x" for name in list(hosts)[1:]]
            print(f"  {compiler} {level}: {'; '.join(cells)}: {', '.join(ratios)}")
        sizes = []
        for name in list(hosts)[:2]:
            subprocess.run([compiler, f"{OUT}/{name}.o", *LINK, "-s", "-o", OUT / "stripped"], check=True)
            sizes.append((OUT / "stripped").stat().st_size / 1000)
        print(f"  {compiler} -O2, stripped: {sizes[0]:.0f} kB and {sizes[1]:.0f} kB: {sizes[0] / sizes[1]:.2f}x")


def build(name: str) -> Path:
    subprocess.run(["g++", "-O2", *COMPILE, *PYBIND11_3, HERE / f"{name}.cpp", *LINK, "-o", OUT / name], check=True)
    return OUT / name


def timings(program: Path, env: dict[str, str]) -> dict[str, float]:
    runs = [subprocess.check_output([program], text=True, env=env).splitlines() for _ in range(3)]
    return {lines[0].split()[0]: min(float(line.split()[1]) for line in lines) for lines in zip(*runs, strict=True)}


def reading() -> None:
    program = build("read")
    usual = THREE_VARIABLES | {"LANG": "C.UTF-8"} | {f"VARIABLE_{i}": "value" for i in range(40)}
    print("Reading CPython's configuration")
    for title, env in (("3 variables", THREE_VARIABLES), ("44 variables", usual)):
        times = timings(program, env)
        for arguments, suffix in ((13, ""), (2, "_short")):
            ours, theirs = times[f"read{suffix}"], times[f"PyConfig_Read{suffix}"]
            print(
                f"  {arguments} arguments, {title}: {ours:.0f} ns; PyConfig_Read {theirs:.0f} ns: {theirs / ours:.2f}x"
            )
    print("Ten times the input, from 100 to 1,000")
    for name in ("arguments", "variables_and_paths", "diagnosis", "report"):
        print(
            f"  {name}: {times[name + '100'] / 1000:.0f} us to {times[name + '1000'] / 1000:.0f} us: {times[name + '1000'] / times[name + '100']:.1f}x"
        )


def graphs() -> None:
    times = timings(build("graph"), {})
    print(
        f"Five stages and their undos: {times['graph']:.1f} ns; by hand {times['by_hand']:.1f} ns: {times['graph'] / times['by_hand']:.2f}x"
    )
    stages = ",".join(f'pf::stage<"s{i}">([] {{}}).needs<"s{i + 1}">().undo([] {{}})' for i in range(199))
    (OUT / "stages.cpp").write_text(
        "#include <preflight/preflight.hpp>\nnamespace pf = preflight;\n"
        f'constexpr auto all = pf::graph({stages}, pf::stage<"s199">());\nint main() {{ return pf::run<all>() ? 0 : 1; }}\n'
    )
    for compiler in ("g++", "clang++-19"):
        time, memory = cost([compiler, *COMPILE, "-c", f"{OUT}/stages.cpp", "-o", f"{OUT}/stages.o"])
        print(f"  200 stages compile in {time:.1f} s and {memory:.0f} MB with {compiler}")


def starts() -> None:
    program = build("start")
    no_variables: dict[str, str] = {}

    def start(way: str, pause: float) -> float:
        sleep(pause)
        return float(subprocess.check_output([program, way, PREFIX], env=no_variables))

    def compare(pairs: list[tuple[str, str]], count: int, pause: float) -> None:
        ways = sorted({way for pair in pairs for way in pair})
        rounds = [{way: start(way, pause) for way in random.sample(ways, len(ways))} for _ in range(count)]
        print(f"Starting Python 3.14 (medians of {count} processes, in shuffled turns, {pause} s apart)")
        for ours, theirs in pairs:
            times = [statistics.median(each[way] for each in rounds) / 1000 for way in (ours, theirs)]
            ratio = statistics.median(each[ours] / each[theirs] for each in rounds)
            print(f"  {ours} {times[0]:.2f} ms; {theirs} {times[1]:.2f} ms: {ratio:.3f}x the time")

    leans = [(ours, theirs) for ours in ("lean", "lean_huge") for theirs in ("pybind11", "c_no_site")]
    compare([("embedded", "c"), ("embedded_paths", "c_paths"), *leans], 400, 0)
    # A hypervisor may take back the huge pages that have been free for two seconds.
    compare([("lean", "c_no_site"), ("lean_huge", "c_no_site")], 9, 3)


if __name__ == "__main__":
    OUT.mkdir(parents=True, exist_ok=True)
    parts = {part.__name__: part for part in (compile_times, reading, graphs, starts)}
    for chosen in sys.argv[2:] or parts:
        parts[chosen]()
