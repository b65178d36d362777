#!/usr/bin/env bash
# Submits a sweep as a Slurm job array, with a merge that waits for it. A requeued task resumes from its checkpoint.
# Usage: slurm.sh PARTS OUT EXPERIMENT [FLAGS...]        Every node must see OUT and the experiment's binary.
set -eu
role=submit
if [[ $1 == task || $1 == merge ]]; then
  role=$1
  shift
fi
parts=$1 out=$2
shift 2

case $role in
submit)
  mkdir -p "$out/parts"
  array=$(sbatch --parsable --array "1-$parts" --requeue --output "$out/parts/%a.log" "$0" task "$parts" "$out" "$@")
  # With afterany the merge runs even if a task failed, and names it.
  sbatch --dependency "afterany:${array%%;*}" --output "$out/merge.log" "$0" merge "$parts" "$out" "$@"
  ;;
task)
  exec "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$parts" \
    --checkpoint "$out/parts/$SLURM_ARRAY_TASK_ID.checkpoint" --out "$out/parts"
  ;;
merge)
  exec "$@" --merge "$out/parts" --out "$out"
  ;;
esac
