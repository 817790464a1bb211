## What CODE prints in an Octave of its own that has this one's path, and must exit cleanly.
function text = output_of_child (code)
  setenv ("GPUARRAY_TEST_PATH", path ());
  setenv ("GPUARRAY_TEST_CODE", ["warning off gpuarray:cpu-device; " ...
                                 "addpath (getenv ('GPUARRAY_TEST_PATH')); " code]);
  [status, text] = system ('octave-cli --norc -qH --eval "$GPUARRAY_TEST_CODE"');
  assert (status == 0, "exit status %d after: %s", status, text);
endfunction
