"""Turns the benchmark's results into the manual's tables and chart. scripts/figures runs this."""

import argparse
import json
import subprocess
from pathlib import Path

from model import ModelError, baseline, pages, run_command
from model.results import Report, case_name, fastest_peer, is_behind

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "docs/performance.md"]
CHART = ROOT / "docs/speed.svg"


def parse_report(text: bytes, source: str) -> Report:
    try:
        report: Report = json.loads(text)
        right = all(result["correct"] for result in report["results"])
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{source} is not the output of scripts/bench --json") from error
    if not right:
        raise ModelError(f"{source} has a wrong result, which has no speed to show")
    return report


def draw_chart(report: Report, image: Path) -> None:
    if image.suffix not in (".svg", ".png"):
        raise ModelError(f"{image} should end in .svg or .png")
    from model.chart import draw  # only the chart needs Matplotlib

    draw(report, image)


def run_benchmark(*arguments: str) -> bytes:
    command = [str(ROOT / "scripts/bench"), "--model", *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise ModelError("the benchmark failed, so the figures stay as they were")
    return done.stdout


def refresh() -> None:
    defaults = [case.removesuffix("/uniform") for case in run_benchmark("--list").decode().split()]
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    shown = [case for text in texts.values() for case in pages.cases_of(text)]
    report = parse_report(run_benchmark("--json", *defaults, *shown), "the benchmark's output")
    results = report["results"]
    guarded = [result for result in results if case_name(result) in defaults]

    texts = {page: pages.filled(text, results) for page, text in texts.items()}
    draw_chart(report, CHART)
    baseline.update(guarded, baseline.BASELINE, keep_others=False)
    for page, text in texts.items():
        page.write_text(text, encoding="utf-8")
    print("Refreshed the tables, the chart and the baseline. Check the prose beside them.")
    for result in results:
        if (peer := fastest_peer(result)) and is_behind(peer[1]):
            print(f"Behind {peer[0]} on {result['core']}: {case_name(result)}, {peer[1]:.2f}x")


def main() -> int:
    parser = argparse.ArgumentParser("scripts/figures", description="Presents figures of speed.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("refresh", help="model and rewrite the manual's tables, chart and baseline")
    tables = commands.add_parser("tables", help="print scripts/bench --model --json in Markdown")
    tables.add_argument("json", type=Path)
    chart = commands.add_parser("chart", help="draw scripts/bench --json against the fastest peer")
    chart.add_argument("json", type=Path)
    chart.add_argument("image", type=Path, help="a .svg or .png file to write")
    arguments = parser.parse_args()

    if arguments.command == "refresh":
        refresh()
        return 0
    report = parse_report(arguments.json.read_bytes(), str(arguments.json))
    if arguments.command == "chart":
        draw_chart(report, arguments.image)
    elif report["method"] == "modelled":
        print(pages.markdown_table(report["results"]), end="")
    else:
        raise ModelError("the tables are of modelled cycles; run scripts/bench --model --json")
    return 0


if __name__ == "__main__":
    run_command("scripts/figures", main)
