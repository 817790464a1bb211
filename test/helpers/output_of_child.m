## As output_of, in an Octave that has this one's path.
function text = output_of_child (code)
  setenv ("GPUARRAY_TEST_PATH", path ());
  text = output_of (["addpath (getenv ('GPUARRAY_TEST_PATH')); " code]);
endfunction
