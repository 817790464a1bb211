## Exit, fork, and workers of the parallel package.

%!function text = with_package (code)
%!  text = output_of (["warning ('off', 'gpuarray:cpu-device'); addpath (package);\n" code]);
%!endfunction

## Stored, deferred and sparse arrays, in every place that can outlive a script.
%!function code = many_arrays ()
%!  code = ["global shared; g = gpuArray (magic (50)); shared = g + 1; s = gpuArray (speye (9));" ...
%!          "f = @() g(2, :); c = {sqrt(-g), fft(g), g * g}; setappdata (0, 'kept', g');" ...
%!          "function hold (x) persistent held; mlock (); held = x; end; hold (g .* 2);"];
%!endfunction

%!test
%! for ending = {"", "exit (0);", "clear all;", "reset (gpuDevice ());", "rmpath (package);", ...
%!               "reset (gpuDevice ()); h = gpuArray (1:3) + 1; rmpath (package); clear all;"}
%!   assert (with_package ([many_arrays() "printf ('made');" ending{1}]), "made");
%! endfor

%!assert (with_package ([many_arrays() "function last () global shared; disp (gather (shared(1))); end;" ...
%!                       "atexit ('last');"]), sprintf ("%d\n", magic (50)(1) + 1))

%!assert (with_package ([many_arrays() "rmpath (package); clear functions; addpath (package);" ...
%!                       "printf ('%d', isequal (shared, magic (50) + 1), nnz (s), iscomplex (c{1}));"]),
%!        "191")

## The child runs CHILD and exits as usual. Then the parent goes on.
%!function text = forked (before, child)
%!  text = with_package ([before "fflush (stdout); pid = fork ();" ...
%!                        "if (pid == 0) try, " child " catch e, printf ('%s ', e.identifier); end; " ...
%!                        "exit (0); end; [~, status] = waitpid (pid);" ...
%!                        "printf ('%d %d', status, sum (gpuArray (1:4) .* exist ('g', 'var') + 1));"]);
%!endfunction

%!assert (forked ("", "printf ('%d ', sum (gpuArray (1:3)));"), "6 0 4")

%!testif ; ! on_gpu ()
%! assert (forked ("g = gpuArray (ones (2000)); gather (sum (g));",
%!                 "g(1) = 2; printf ('%d ', sum (sum (g + 1)));"), "8000001 0 14");

%!testif ; on_gpu ()
%! assert (forked (many_arrays (), "gather (g + 1);"), "parallel:gpu:device:Unavailable 0 14");
%!testif ; on_gpu ()
%! assert (forked (many_arrays (), "clear g c s; gpuDevice ([]); gpuArray (1:3);"),
%!         "parallel:gpu:device:Unavailable 0 14");

## The child can still time its own work.
%!assert (forked (many_arrays (), "tic; printf ('%d ', toc >= 0);"), "1 0 14")

## Counting the GPUs starts the driver, and the child must not take that for having none.
%!testif ; on_gpu ()
%! assert (forked ("unsetenv GPUARRAY_DEVICE; gpuDeviceCount ();", "gpuArray (1:3);"),
%!         "parallel:gpu:device:Unavailable 0 4");
