#!/usr/bin/env bash
# Install xlink in .venv, with the test tools and the spaCy models. Quick when already done.
# With --minimal, install only what `index` and `resolve` need. PYTHON chooses the interpreter.
set -euo pipefail
cd "$(dirname "$0")/.."

# The first is for `spot` and `link --quick`; `link` reads English with the next two.
models=(en_core_web_sm en_core_web_lg xx_ent_wiki_sm {de,es,fr,pt}_core_news_md)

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
        .venv/bin/python -m pip install --quiet --editable "$2"
        cp pyproject.toml "$mark"
    fi
}

has_model() {
    .venv/bin/python -c "import importlib.util as u, sys; sys.exit(not u.find_spec('$model'))"
}

model_from_conda_forge() {
    local packages
    packages=$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    rm -rf .venv/conda
    micromamba create --yes --quiet --no-deps --prefix "$PWD/.venv/conda" \
        --channel conda-forge "spacy-model-$model=3.8" >&2
    find .venv/conda -type d -name "$model*" -prune -exec cp -RL {} "$packages" \;
    rm -rf .venv/conda
}

install_model() {
    echo "Installing the spaCy model $model." >&2
    .venv/bin/python -m spacy download "$model" >.venv/model.log 2>&1 && return
    if command -v micromamba >/dev/null; then
        model_from_conda_forge
    fi
    has_model || echo "Warning: spaCy could not download $model (see .venv/model.log), which" \
        "link or spot uses. Where GitHub is out of reach, install micromamba" \
        "(https://mamba.readthedocs.io) and run this again." >&2
}

.venv/bin/python -c 'import pip' 2>/dev/null || make_environment
case "${1:-}" in
--minimal) install minimal . ;;
"")
    install full ".[dev]"
    for model in "${models[@]}"; do
        has_model || install_model
    done
    ;;
*) fail "Usage: scripts/setup.sh [--minimal]" ;;
esac
