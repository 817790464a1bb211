## Whether the user has asked for the cpu device.
function tf = is_cpu_chosen ()
  tf = ! isempty (regexpi (getenv ("GPUARRAY_DEVICE"), '^\W*cpu\W*$')) && __gpu_count__ () == 0;
endfunction
