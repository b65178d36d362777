#!/usr/bin/env bash
# Submits a sweep as a Slurm job array, with a merge that waits for it. A requeued task resumes from its checkpoint.
# Usage: [CPUS=4] slurm.sh PARTS OUT EXPERIMENT [FLAGS...]        With --csv FILE, the parts' rows are joined there.
# Every node must see OUT and the experiment's binary. PARTS must be below the cluster's MaxArraySize, 1001 by default.
set -eu
role=submit
if [[ ${1-} == task || ${1-} == merge ]]; then
  role=$1
  shift
fi
if (($# < 3)); then
  echo "usage: $0 PARTS OUT EXPERIMENT [FLAGS...]" >&2
  exit 2
fi
parts=$1 out=$2
shift 2

case $role in
submit)
  mkdir -p "$out/parts"
  rm -f "$out"/parts/*.done
  # Slurm empties a log when its job starts again, unless it is told to append.
  array=$(sbatch --parsable --array "1-$parts" --cpus-per-task "${CPUS:-1}" --requeue --open-mode append \
    --output "$out/parts/%a.log" "$0" task "$parts" "$out" "$@")
  # With afterany the merge runs even if a task failed, and names it.
  sbatch --dependency "afterany:${array%%;*}" --open-mode append --output "$out/merge.log" \
    "$0" merge "$parts" "$out" "$@"
  ;;
task)
  part=$SLURM_ARRAY_TASK_ID
  # Each part writes its rows where the merge looks for them. Of two --csv flags the last counts.
  if [[ " $* " == *" --csv"[\ =]* ]]; then
    set -- "$@" --csv "$out/parts/faro-orders/part-$part-of-$parts.csv"
  fi
  [[ " $* " == *" --threads"[\ =]* ]] || set -- "$@" --threads "${SLURM_CPUS_PER_TASK:-1}"
  # A part that ran out of --budget exits with 3, and has still been stored.
  "$@" --shard "$part/$parts" --checkpoint "$out/parts/$part.checkpoint" --out "$out/parts" || (($? == 3))
  touch "$out/parts/$part.done"
  ;;
merge)
  # Parts that an earlier survey left must not stand in for those that failed now.
  failed=0
  for part in $(seq "$parts"); do
    if [[ ! -e $out/parts/$part.done ]]; then
      echo "error: part $part/$parts did not finish, so nothing was merged; see $out/parts/$part.log" >&2
      failed=1
    fi
  done
  ((failed == 0))
  exec "$@" --merge "$out/parts" --out "$out"
  ;;
esac
