"""Sums up Meson's test logs: what was skipped and why, what failed, and the counts."""

import argparse
import json
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, action="append", default=[], help="one that ran")
    parser.add_argument("--skipped", action="append", default=[], help="a build and the reason")
    parser.add_argument("--failed", action="append", default=[], help="a build that did not start")
    parser.add_argument("--no-skips", action="store_true")
    options = parser.parse_args()

    passed, skipped, failed = 0, options.skipped, options.failed
    for build in options.build:
        for line in (build / "meson-logs" / "testlog.json").read_text().splitlines():
            test = json.loads(line)
            name = f"{build.name}, {test['name'].rpartition(' / ')[2].removeprefix('a64k:')}"
            if test["result"] == "OK":
                passed += 1
            elif test["result"] == "SKIP":
                reason = test["stdout"].strip().rpartition("\n")[2]
                skipped.append(f"{name}: {reason}")
            else:
                failed.append(name)

    for name in skipped:
        print("Skipped:", name)
    for name in failed:
        print("Failed:", name)
    if not passed and not failed:
        print("No test ran", file=sys.stderr)
    if skipped and options.no_skips:
        print("--no-skips allows no skipped test", file=sys.stderr)
    print(f"{passed} passed, {len(failed)} failed, {len(skipped)} skipped")
    return bool(failed or not passed or (skipped and options.no_skips))


if __name__ == "__main__":
    sys.exit(main())
