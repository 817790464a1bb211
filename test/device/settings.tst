## Environment variables as people type them, each in an Octave of its own.

%!function text = with (name, value, code = "printf ('%d', sum (gpuArray (1:4) * 3));", files = {})
%!  setenv ("GPUARRAY_TEST_VALUE", value);
%!  text = output_of (["addpath (package); warning ('off', 'all'); setenv ('HOME', pwd ());" ...
%!                     "setenv ('" name "', getenv ('GPUARRAY_TEST_VALUE'));" ...
%!                     "try, " code " catch failure, puts (failure.message); end"], files);
%!endfunction

%!assert (with ("GPUARRAY_DEVICE", " 'CPU' \r", "printf ('%d %s', gpuDeviceCount (), gpuDevice ().Name);"),
%!        "0 cpu")
%!assert (with ("GPUARRAY_DEVICE", "cpus"), 'gpuArray: GPUARRAY_DEVICE must be "cuda" or "cpu", not "cpus"')
%!assert (with ("GPUARRAY_CACHE_MB", "a lot"),
%!        'gpuArray: GPUARRAY_CACHE_MB must be a size such as 500M or 4G, not "a lot"')
%!assert (regexp (with ("GPUARRAY_CACHE_DIR", "~no such user/kernels"), "GPUARRAY_CACHE_DIR names the home"))
%!assert (with ("GPUARRAY_CACHE_DIR", " ~/my kernels\r\n",
%!              "gather (gpuArray (1:4) * 3); printf ('%d', numel (glob ('my kernels/*.kernel')));"), "1")

## The wrapper notes that it ran. Its arguments reach it as they are.
%!test
%! wrapper = {"my tools/wrap", '#!/bin/sh\nprintf %s "$1" >noted; shift; exec "$@"\n'};
%! code = ["system ('chmod +x my*/wrap'); setenv GPUARRAY_DEVICE cpu; setenv GPUARRAY_CACHE_DIR cache;" ...
%!         "printf ('%d %s', gather (sum (gpuArray (1:4) * 3)), fileread ('noted'));"];
%! assert (with ("GPUARRAY_CC", " ~/my\\ tools/wrap '$(a b)'  cc -O0\r", code, wrapper), "30 $(a b)");
%! assert (with ("GPUARRAY_CC", "cc 'open", code, wrapper), "gpuArray: GPUARRAY_CC has a quote that is never closed");
