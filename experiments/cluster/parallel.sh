#!/usr/bin/env bash
# Splits a sweep into parts with GNU parallel, then merges them. Run it again to resume.
# Usage: parallel.sh PARTS OUT EXPERIMENT [FLAGS...]
set -eu
parts=$1 out=$2
shift 2

# The merge names any part that failed.
seq "$parts" | parallel --quote "$@" --threads 1 --shard "{}/$parts" \
  --checkpoint "$out/parts/{}.checkpoint" --out "$out/parts" >/dev/null || true
"$@" --merge "$out/parts" --out "$out"
