#!/usr/bin/env bash
# Set up what is needed, and run the tests. Options go to pytest.
# Tests that need a search server, the spaCy model or Chromium are skipped without it, unless CI is
# set. The server is XLINK_TEST_URL, or else one that the tests start, by Docker or by micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
exec .venv/bin/python -m pytest "$@"
