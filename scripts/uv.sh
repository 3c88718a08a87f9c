#!/bin/sh
# Runs uv in the checkout. If there is no uv on the PATH, it is first installed from PyPI into .uv/.
set -eu
cd "$(dirname "$0")/.."
if command -v uv > /dev/null 2>&1 && uv --version > /dev/null 2>&1; then
    exec uv "$@"
fi
if [ ! -x .uv/bin/uv ]; then
    python3 -m venv .uv
    .uv/bin/python -m pip install --quiet uv
fi
exec .uv/bin/uv "$@"
