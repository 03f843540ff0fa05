"""Every figure of docs/performance.md, beside its baseline from the same run.

DATA holds news/reuters.jsonl and john-smith/. On the server, projects with new names are made and
removed again.
"""

import argparse
from pathlib import Path

from scripts.benchmarks import indexing, linking, resolving
from scripts.benchmarks.measure import print_table

PARTS = {"index": indexing.rows, "resolve": resolving.rows, "link": linking.rows}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scripts.benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--server", help="an Elasticsearch or OpenSearch URL, with no password")
    parser.add_argument("--only", choices=PARTS, action="append", help="one part; repeatable")
    options = parser.parse_args()
    parts = (PARTS[name](options.data, options.server) for name in options.only or PARTS)
    print_table(row for part in parts for row in part)
