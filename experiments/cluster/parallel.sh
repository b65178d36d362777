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

# Each part writes its rows where the merge looks for them. Of two --csv flags the last counts.
own_rows=()
if [[ " $* " == *" --csv"[\ =]* ]]; then
  own_rows=(--csv "$out/parts/faro-orders/part-{}-of-$parts.csv")
fi

# A part that ran out of --budget exits with 3, and has still been stored.
if ! seq "$parts" | parallel --quote sh -c '"$@" >/dev/null || [ $? = 3 ]' part "$@" ${own_rows[@]+"${own_rows[@]}"} \
  --threads 1 --shard "{}/$parts" --checkpoint "$out/parts/{}.checkpoint" --out "$out/parts"; then
  echo "error: not every part finished, so nothing was merged" >&2
  exit 1
fi
exec "$@" --merge "$out/parts" --out "$out"
