"""Runs several commands, given as JSON, in one process."""

import json
import sys

from caseboard.cli import main


def run():
    for arguments in json.loads(sys.argv[1]):
        sys.argv[1:] = arguments
        main()


if __name__ == "__main__":
    run()
