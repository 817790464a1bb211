## Runs one .tst file, and prints its failures and its counts.
function run_test_file (file)
  warning ("off", "gpuarray:cpu-device");
  crash_dumps_octave_core (false);
  [passed, tried, ~, ~, lacking, skipped] = test (file, "quiet", stdout);
  printf ("%d passed, %d failed, %d skipped\n", passed, tried - passed, lacking + skipped);
endfunction
