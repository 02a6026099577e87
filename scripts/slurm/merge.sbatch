#!/usr/bin/env bash
#SBATCH --job-name=menace-merge
#SBATCH --requeue
#SBATCH --output=logs/merge.log
# Runs when the array has ended. If a shard is amiss, the log names it and no total is written.
set -euo pipefail
"${MENACE:-menace}" merge shard-* >.total
mv .total total
