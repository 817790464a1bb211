#!/bin/sh
# Checks each list in src/engine/device/cuda against NVIDIA's headers, where they are installed.
set -eu
cd "$(dirname "$0")"
set -- ../../src/engine/device/cuda/*.def ../../src/engine/device/cuda/*/*.def

has_headers() {
  for header in cuda.h nvrtc.h cublas_v2.h cufftXt.h cusolverDn.h cusparse.h crt/host_config.h; do
    [ -f "$1/$header" ] || return 1
  done
}

for folder in "${CUDA_HOME-}/include" "${CONDA_PREFIX-}"/targets/*/include /usr/local/cuda/include \
  /usr/include; do
  if has_headers "$folder" && command -v c++ >/dev/null; then
    if printf '#include "%s"\n' "$@" |
      c++ -std=c++17 -fsyntax-only -w -I"$folder" -I. -DGA_LIST='"/dev/stdin"' declarations.cc; then
      echo "$# passed, 0 failed, 0 skipped"
      exit
    fi
    echo "0 passed, 1 failed, 0 skipped"
    exit 1
  fi
done
echo "0 passed, 0 failed, $# skipped"
