#!/bin/sh
# Runs every example in the help texts, the demos and the manual.
exec octave-cli --norc --no-history --quiet --eval '
  addpath (genpath ([getenv("GPUARRAY_TEST_DIR") "/helpers"]));
  run_examples (fileparts (getenv ("GPUARRAY_TEST_DIR")), [getenv("GPUARRAY_TEST_BUILD") "/gpuarray"]);'
