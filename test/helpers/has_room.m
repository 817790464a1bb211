## Whether a test that stores so many GiB can run. The cpu device is slow at such sizes, so there it
## also takes GPUARRAY_TEST_LARGE=1.
function yes = has_room (gibibytes)
  yes = ((on_gpu () || ! isempty (getenv ("GPUARRAY_TEST_LARGE")))
         && gpuDevice ().AvailableMemory > 1.25 * gibibytes * 2^30);
endfunction
