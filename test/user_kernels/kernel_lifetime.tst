## Kernels and textures through clearing, unloading, exit and faults, each in an Octave of its own.

%!function text = printed_by (varargin)
%!  text = output_of (["addpath (package); warning ('off', 'all');", varargin{:}]);
%!endfunction

## Makes t and, on a GPU, k; `use` prints 1.5 by means of both.
%!function [make, use] = scripts ()
%!  make = "t = gpuTexture (single (1:3), 'Filter', 'linear');";
%!  use = "printf ('%g ', t(1.5));";
%!  if (on_gpu ())
%!    make = [make, "k = parallel.gpu.CUDAKernel (['__global__ void f (float *x, float *y,',", ...
%!            "'cudaTextureObject_t t) { *x = tex1D<float> (t, *y - 0.5f); }']);"];
%!    use = "printf ('%g ', feval (k, 0, t(1.5), t));";
%!  endif
%!endfunction

%!function text = after_fault (statement, varargin)
%!  text = printed_by ("a = 1; g = gpuArray (1:3); lazy = g + 1; t = gpuTexture (g); z = 2;",
%!                    "k = parallel.gpu.CUDAKernel ('__global__ void f (int *x) {", statement, "}');",
%!                    "y = feval (k, 0); file = tempname ();", varargin{:},
%!                    "eval (regexp (lasterr (), 'first run:(.*)', 'tokens'){1}{1}); save (file);",
%!                    "s = load (file); unlink (file); printf ('%d', s.a, s.z, isempty (s.g));");
%!endfunction

%!test
%! [make, use] = scripts ();
%! assert (printed_by (make, use, "clear all; package = fileparts (which ('gpuStats'));",
%!                    make, use, "global held; held = t; clear functions;",
%!                    use, "reset (gpuDevice ()); clear t;", make, use,
%!                    "rmpath (package); copy = t; clear copy;",
%!                    "addpath (package);", use),
%!         "1.5 1.5 1.5 1.5 1.5 ");

%!test
%! [make, use] = scripts ();
%! assert (printed_by (make, use, "f = @() t; rmpath (package);"), "1.5 ");

%!testif ; on_gpu ()
%! text = after_fault ("x[1LL << 44] = 1;",
%!                     "try, gather (y); catch e, printf ('%s|%s|', e.identifier, e.message); end;",
%!                     "try, g + 1; catch e, printf ('%s|', e.identifier); end; clear e;",
%!                     "printf ('%d|', existsOnGPU (g) || existsOnGPU (k) || existsOnGPU (t));",
%!                     "try, printf ('%d|', sum (gpuArray (1:3))); catch e,",
%!                     "printf ('%s|', e.identifier); end; clear e; try, save ('-binary', file); end;");
%! parts = strsplit (text, "|");
%! assert (parts([1, 3, 4, 6]),
%!         {"parallel:gpu:kernel:LaunchFailure", "parallel:gpu:array:InvalidData", "0", "121"});
%! assert (regexp (parts{2}, "Every gpuArray, kernel and texture is lost.*save them"));
%! assert (any (strcmp (parts{5}, {"6", "parallel:gpu:kernel:LaunchFailure"})));

## Saving is the first to meet the fault: before it begins, and on the way.
%!testif ; on_gpu ()
%! assert (after_fault ("__trap ();", "pause (0.1); try, save (file); end;"), "121");
%! assert (after_fault ("for (long long t = clock64 (); clock64 () - t < 400000000;); __trap ();",
%!                      "try, save ('-v7', file); end;"), "121");

%!testif ; on_gpu ()
%! assert (after_fault ("*(int *) ((char *) x + 1 + *x) = 1;",
%!                      "try, gather (gpuArray (magic (9)) * ones (9));",
%!                      "catch e, printf ('%s ', e.identifier); end; clear e; try, save (file); end;"),
%!         "parallel:gpu:kernel:LaunchFailure 121");
