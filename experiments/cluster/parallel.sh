#!/usr/bin/env bash
# Splits a sweep into parts with GNU parallel, then merges them. Run it again to resume.
# Usage: parallel.sh PARTS OUT EXPERIMENT [FLAGS...]        With --csv FILE, the parts' rows are joined there.
set -eu
if (($# < 3)); then
  echo "usage: $0 PARTS OUT EXPERIMENT [FLAGS...]" >&2
  exit 2
fi
parts=$1 out=$2
shift 2
if [[ ! $parts =~ ^[1-9][0-9]*$ ]]; then
  echo "error: PARTS is a number from 1, not $parts" >&2
  exit 2
fi

# Runs part $1. GNU parallel would expand a {} or {.} in the command, so that comes through the environment.
run_part() {
  local part=$1
  eval "set -- $SWEEP_COMMAND"
  # Each part writes its rows where the merge looks for them. Of two --csv flags the last counts.
  if [[ " $* " == *" --csv"[\ =]* ]]; then
    set -- "$@" --csv "$SWEEP_OUT/parts/faro-orders/part-$part-of-$SWEEP_PARTS.csv"
  fi
  [[ " $* " == *" --threads"[\ =]* ]] || set -- "$@" --threads 1
  # A part that ran out of --budget exits with 3, and has still been stored.
  "$@" --shard "$part/$SWEEP_PARTS" --checkpoint "$SWEEP_OUT/parts/$part.checkpoint" --out "$SWEEP_OUT/parts" \
    >/dev/null || (($? == 3))
}
SWEEP_COMMAND=$(printf '%q ' "$@")
export SWEEP_COMMAND SWEEP_OUT=$out SWEEP_PARTS=$parts
export -f run_part

if ! seq "$parts" | PARALLEL_SHELL=$BASH parallel run_part; then
  echo "error: not every part finished, so nothing was merged" >&2
  exit 1
fi
exec "$@" --merge "$out/parts" --out "$out"
