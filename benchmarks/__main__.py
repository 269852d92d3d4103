"""Every table of docs/performance.md: `uv run --extra bench python -m benchmarks`."""

from benchmarks import classroom, explorers, fit, sliders, tables, waiting

for benchmark in (sliders, explorers, fit, tables, waiting, classroom):
    print(f"## {benchmark.__name__}\n\n{benchmark.measure()}\n", flush=True)
