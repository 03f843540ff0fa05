#!/usr/bin/env bash
# Set up what is needed, and tell apart the four Thomas Calloways of the made-up corpus in
# examples/. Options go to `xlink resolve`: with --embedding none, no model is downloaded.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh --minimal
.venv/bin/xlink resolve "Thomas Calloway" --in examples/corpus --store .xlink --project example "$@"
