## On the cpu device, neither a kernel's form nor the number of threads changes a bit. Other tests
## compare the plain form with the host.

%!function text = on_cpu (warm_up, threads, code = "puts (cpu_digests ());")
%!  text = output_of_child (sprintf (["setenv GPUARRAY_DEVICE cpu; setenv GPUARRAY_WARM_UP %s;" ...
%!                                    "setenv OMP_NUM_THREADS %s; %s"], warm_up, threads, code));
%!endfunction

%!shared plain
%! plain = strsplit (on_cpu ("1T", "1"), "\n");

%!assert (numel (plain), 29)
%!assert (setdiff (strsplit (on_cpu ("0", "1"), "\n"), plain), cell (1, 0))

%!testif ; nproc ("current") > 1
%! assert (setdiff (strsplit (on_cpu ("0", "64"), "\n"), plain), cell (1, 0));
%! assert (setdiff (strsplit (on_cpu ("1T", "64"), "\n"), plain), cell (1, 0));

%!test
%! code = "printf ('%d', gpuDevice ().MultiprocessorCount);";
%! assert (on_cpu ("0", "1", code), "1");
%! assert (on_cpu ("0", "many", code), num2str (min (nproc ("current"), 64)));

%!assert (on_cpu ("soon", "1", "try, gpuArray (1:3); catch failure, puts (failure.message); end"),
%!        'gpuArray: GPUARRAY_WARM_UP must be a size such as 500M or 4G, not "soon"')

## Runs a loop that earns an optimised form, whose compiler does OPTIMISING instead, and then CODE.
## Gives what is printed, the numbers of cached kernels, and of temporary files left at the end.
%!function text = while_optimising (optimising, code)
%!  folder = tempname ();
%!  mkdir (folder);
%!  setenv ("GPUARRAY_TEST_TMPDIR", folder);
%!  wrapper = {"wrap", ['#!/bin/sh\ncase "$*" in *-O3*) ' optimising ';; esac; exec cc "$@"\n']};
%!  text = output_of (["addpath (package); system ('chmod +x wrap'); setenv GPUARRAY_DEVICE cpu;" ...
%!                     "setenv GPUARRAY_CC ./wrap; setenv GPUARRAY_CACHE_DIR cache;" ...
%!                     "setenv GPUARRAY_WARM_UP 1M; setenv ('TMPDIR', getenv ('GPUARRAY_TEST_TMPDIR'));" ...
%!                     "step = @(n) gather (gpuArray (1:n) * 3)(end); kept = @() numel (glob ('cache/*.kernel'));" ...
%!                     "for k = 1:10, last = step (5e4); end;" code "printf ('%d %d', last, kept ());"], wrapper);
%!  text = sprintf ("%s %d", text, numel (glob ([folder "/*"])));
%!  confirm_recursive_rmdir (false, "local");
%!  rmdir (folder, "s");
%!endfunction

%!assert (while_optimising (":", "for k = 1:2000, step (2); if (kept () > 1) break; end; pause (0.05); end;"),
%!        "150000 2 0")
%!assert (while_optimising ("exit 1", "for k = 1:9, last = step (5e4); end;"), "150000 1 0")
%!assert (while_optimising ("sleep 1000", "pid = fork (); last = step (4); if (pid == 0) exit; end; waitpid (pid);"),
%!        "12 1 0")
