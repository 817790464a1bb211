## The examples that share memory and order with other code.

%!function yes = python_has (module)
%!  yes = ! system (["python3 -c \"import importlib.util as u, os, sys, sysconfig as c; " ...
%!                   "sys.exit(not (u.find_spec('" module "') and c.get_config_var('Py_ENABLE_SHARED') " ...
%!                   "and os.path.isfile('{LIBDIR}/{INSTSONAME}'.format(**c.get_config_vars()))))\" 2>/dev/null"]);
%!endfunction

## Python stays in a process of its own, which must also exit cleanly with its tensor alive.
%!function exchange_with (module)
%!  library = built_mex ("examples/python_eval.c");
%!  assert (output_of_child (["A = gpuArray (magic (6)); X = A(2:5, 1:2:end);" ...
%!                            "[Y, seen] = python_cumsum (X, '" module "');" ...
%!                            "assert ([seen.X, seen.Y], [gpuBorrow(A).pointer + 8, gpuBorrow(Y).pointer]);" ...
%!                            "assert (gather (Y + 0), cumsum (magic (6)(2:5, 1:2:end)));" ...
%!                            "clear A X; wait (gpuDevice ()); printf ('%d', gpuStats ().bytes_in_use);"]), "0");
%!endfunction

%!shared examples
%! examples = fullfile (getenv ("GPUARRAY_TEST_DIR"), "..", "examples");
%! addpath (examples);

%!test
%! library = built_mex ("examples/dlpack_peer.c");
%! before = gpuStats ().bytes_in_use;
%! A = gpuArray (magic (4));
%! [tensor, address] = dlpack_peer (gpuToDLPack (A(2:4, 1:2)));
%! B = gpuFromDLPack (tensor);
%! assert ([address, gpuBorrow(B).pointer], gpuBorrow (A).pointer + [8, 8]);
%! clear A dlpack_peer;
%! assert (gather (B + 0), magic (4)(2:4, 1:2)');
%! clear B;
%! assert (gpuStats ().bytes_in_use, before);

%!testif ; on_gpu () && python_has ("cupy")
%! exchange_with ("cupy");
%!testif ; on_gpu () && python_has ("torch")
%! exchange_with ("torch");
## NumPy has had DLPack 1 since 2.1, which also brought `unstack`.
%!testif ; ! on_gpu () && python_has ("numpy") && ! system ("python3 -c 'from numpy import unstack' 2>/dev/null")
%! exchange_with ("numpy");

%!testif ; on_gpu () && has_nvcc ()
%! library = built_mex ("examples/times_two.cu");
%! a = rand (300, 200);
%! x = gpuArray (a);
%! gpuStats ("reset");
%! for step = 1:20
%!   x = times_two (x' + 1) / 4;
%!   a = 2 * (a' + 1) / 4;
%! endfor
%! assert ([gpuStats().bytes_to_host, gpuStats().bytes_to_device], [0, 0]);
%! assert (gather (x), a);
%! assert (size (times_two (zeros (0, 3, "gpuArray"))), [0, 3]);
%! fail ("times_two (single (x))", "must be real and double");
%! reset (gpuDevice ());
%! assert (gather (times_two (gpuArray (1:3))), [2, 4, 6]);

%!testif ; ! on_gpu () && has_nvcc ()
%! library = built_mex ("examples/times_two.cu");
%! warning ("off", "parallel:gpu:device:Unavailable", "local");
%! fail ("times_two (gpuArray (1:3))", "times_two: this MEX file needs a GPU");

%!testif ; on_gpu () && has_nvcc ()
%! library = built_mex ("examples/cuda_ramp.cu");
%! g = cuda_ramp (1e6);
%! views = {g(end-9:end), g(1:2:end)};
%! assert (gather (sum (g)), sum (1:1e6));
%! clear g;
%! views(2) = [];
%! assert (gather (views{1}), (1e6 - 9:1e6)');
%! assert (cuda_ramp (), 0);
%! clear views;
%! assert (cuda_ramp (), 1);
%! g = cuda_ramp (10);
%! reset (gpuDevice ());
%! clear g;
%! assert (cuda_ramp (), 2);
%! assert (output_of_child (["g = cuda_ramp (4); h = cuda_ramp (3); clear cuda_ramp; clear g;" ...
%!                           "printf ('%d ', cuda_ramp (), sum (h)); clear cuda_ramp; clear h;" ...
%!                           "h = cuda_ramp (2); printf ('%d', sum (h));"]), "1 6 3");

## Were the streams not ordered, the transform would race with the work before and after it.
%!testif ; on_gpu () && has_nvcc ()
%! library = built_mex ("examples/cufft_columns.cpp", "-lcufft");
%! for round = 1:3
%!   A = complex (rand (4096, "gpuArray"), 1) * rand (4096, "gpuArray");
%!   X = A(3:2:end, 10:end);
%!   assert (gpuBorrow (X).base, gpuBorrow (A).pointer);
%!   Y = foreign_fft (X) * 2;
%!   assert (gather (norm (Y - 2 * fft (X), "fro") / norm (Y, "fro")) < 1e-13);
%! endfor
%! assert (gather (foreign_fft (A(2:9, 3:2:7))), fft (gather (A(2:9, 3:2:7))), 1e-8);
