"""The test bed's command line."""

import argparse
import os
import sys
from pathlib import Path

import testbed
from testbed.bed import PARTS


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="testbed",
        description=testbed.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("action", choices=["install", "start", "stop"])
    parser.add_argument("dir", metavar="DIR", nargs="?", type=Path)
    parser.add_argument("--only", choices=PARTS)
    args = parser.parse_args()
    if (args.action == "install") != (args.dir is None):
        parser.error("start and stop take a DIR; install does not")
    if os.geteuid() != 0:
        sys.exit("testbed: must be run as root")
    servers = PARTS[args.only] if args.only else PARTS["news"] + PARTS["mail"]
    try:
        if args.action == "install":
            testbed.install()
        elif args.action == "start":
            testbed.Bed(args.dir).start(*servers)
        elif (args.dir / "testbed.json").exists():
            testbed.Bed(args.dir).stop(*servers)
    except testbed.BedError as error:
        sys.exit(f"testbed: {error}")


main()
