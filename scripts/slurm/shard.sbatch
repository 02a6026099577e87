#!/usr/bin/env bash
#SBATCH --job-name=menace
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --open-mode=append
#SBATCH --output=logs/shard-%a.log
# One shard. Slurm requeues it if its node fails, and it requeues itself near its time limit.
set -euo pipefail
shards=$1
shift

memory=()
if [ -n "${SLURM_MEM_PER_NODE:-}" ]; then
  memory=(--memory "$((SLURM_MEM_PER_NODE * 3 / 4))M")
elif [ -n "${SLURM_MEM_PER_CPU:-}" ]; then
  memory=(--memory "$((SLURM_MEM_PER_CPU * ${SLURM_CPUS_PER_TASK:-1} * 3 / 4))M")
fi

"${MENACE:-menace}" count "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" "${memory[@]}" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "shard-$SLURM_ARRAY_TASK_ID" &
counting=$!
trap 'kill "$counting"; wait "$counting" || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; exit' USR1
wait "$counting"
