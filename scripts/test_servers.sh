#!/usr/bin/env bash
# The tests on search servers for which CI has no time. Name the runs that you want, or none for all:
#   elasticsearch:9, opensearch, or any other ENGINE:VERSION   every test that uses a server
#   cluster   three nodes, of which one is killed during `index` and one during `link`
#   page      the web page's tests in a browser, on the server store
set -euo pipefail
cd "$(dirname "$0")/.."

export CI=1 # a missing server is a failure
unset XLINK_TEST_URL
[ $# -gt 0 ] || set -- elasticsearch:9 opensearch cluster page

for run in "$@"; do
    echo "== $run"
    case $run in
    cluster) scripts/test.sh -n0 -m cluster tests/stores ;;
    page) XLINK_TEST_PAGE_ON_SERVER=1 scripts/test.sh -n0 tests/web/test_page.py ;;
    # Its conda-forge package has no security plugin.
    opensearch*) XLINK_TEST_ENGINE=$run scripts/test.sh -m server ;;
    *) XLINK_TEST_ENGINE=$run scripts/test.sh -m "server or secured" ;;
    esac
done
