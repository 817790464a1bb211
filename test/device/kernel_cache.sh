#!/usr/bin/env bash
# Octaves that share a kernel cache. Each prints how many kernels it compiled, if its answer is right.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GPUARRAY_CACHE_DIR="$scratch/new folder/\$(exit 1)'s cache"
unset GPUARRAY_CACHE_MB

compiles() {
  octave-cli --norc --no-history --quiet --eval '
    warning ("off", "gpuarray:cpu-device");
    addpath ([getenv("GPUARRAY_TEST_BUILD") "/gpuarray"]);
    assert (gather (sum (gpuArray (magic (40)) + 1)), sum (magic (40) + 1));
    disp (gpuStats ().compiles);'
}

processes=()
for _ in {1..8}; do
  compiles >/dev/null &
  processes+=($!)
done
for process in "${processes[@]}"; do wait "$process"; done
[[ $(compiles) == 0 ]]

truncate --size=-100 "$GPUARRAY_CACHE_DIR"/*
[[ $(compiles) -gt 0 ]]
[[ $(compiles) == 0 ]]

[[ $(GPUARRAY_CACHE_DIR=/dev/null/impossible compiles) -gt 0 ]]
echo "1 passed, 0 failed, 0 skipped"
