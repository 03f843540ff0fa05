#!/usr/bin/env bash
# Install xlink in .venv, with the test tools and the models. Quick when already done.
# With --minimal, install only xlink, which fetches a model when it first needs it.
# PYTHON chooses the interpreter.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    echo "Error: $*" >&2
    exit 1
}

make_environment() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11 python}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear .venv ||
                fail "Cannot make .venv. On Debian or Ubuntu, run: apt install python3-venv"
            return
        fi
    done
    fail "xlink needs Python 3.11 or newer. Install it, or give its path in PYTHON."
}

# A copy of pyproject.toml marks a finished installation, and shows when it is out of date.
install() {
    local mark=".venv/installed-$1.toml"
    if ! cmp -s pyproject.toml "$mark"; then
        echo "Installing xlink in .venv; the first time takes a few minutes." >&2
        .venv/bin/python -m pip install --quiet --no-compile --editable "$2"
        # pip would do this on one core, and for the packages' own tests too. A few files never compile.
        .venv/bin/python -m compileall -qq -j 0 -x '/tests?/' .venv/lib || true
        cp pyproject.toml "$mark"
    fi
}

download_models() {
    local mark=.venv/downloaded-models.py pins=xlink/annotating/models/model_cache.py
    cmp -s "$pins" "$mark" && return
    if .venv/bin/xlink doctor --download >/dev/null; then
        cp "$pins" "$mark"
    else
        echo "Warning: the tests that need the parts above cannot run." >&2
    fi
}

.venv/bin/python -c 'import pip' 2>/dev/null || make_environment
case "${1:-}" in
--minimal) install minimal . ;;
"")
    install full ".[dev]"
    download_models
    ;;
*) fail "Usage: scripts/setup.sh [--minimal]" ;;
esac
