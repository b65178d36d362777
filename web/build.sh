#!/usr/bin/env bash
# Builds results/workbench.html. docs/workbench.md tells of --check and --dev.
set -euo pipefail
cd "$(dirname "$0")"
source ./tools.sh
npm run --silent build -- "$@"
