"""The figures of docs/performance.md, each beside its baseline from the same run.

DATA holds news/reuters.jsonl and john-smith/. On the server, projects with new names are made and
removed again.
"""

import argparse
import compileall
from pathlib import Path

import xlink
from scripts.benchmarks import growth, indexing, judging, linking, resolving
from scripts.benchmarks.measure import print_table

PARTS = {
    "index": indexing.rows,
    "resolve": resolving.rows,
    "link": linking.rows,
    "growth": growth.rows,
    "judge": judging.rows,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="an Elasticsearch or OpenSearch URL, with no password")
    parser.add_argument("--only", choices=PARTS, action="append", help="one part; repeatable")
    options = parser.parse_args()
    # As an install does; the baselines have their bytecode, and Python may be set to write none.
    compileall.compile_dir(Path(xlink.__file__).parent, quiet=1)
    parts = (PARTS[name](options.data, options.server) for name in options.only or PARTS)
    print_table(row for part in parts for row in part)
