## Loading, clearing and unloading, each in an Octave of its own, and the ways into the interpreter.

## Loading opens no device, even one that cannot be had.
%!assert (output_of (["setenv GPUARRAY_DEVICE none; addpath (package); tic; x = toc;" ...
%!                    "printf ('%d', gpuStats ().launches, isempty (__gpu_selected__ ()));"]), "01")

%!assert (output_of (["addpath (package); g = gpuArray (1); clear all; clear functions;" ...
%!                    "g = [gpuArray.ones(1, 2); 3, 4]; wait (gpuDevice ()); clear -x g;" ...
%!                    "printf ('%g ', mean (g), randi ([5, 5], 'gpuArray'), gpuDevice ().DeviceSelected);"]),
%!        "2 2.5 5 1 ")

%!test
%! probe = "printf ('%d', exist ('gather'), eval ('isgpuarray (randi (3, 1, \"gpuArray\"))', '7'));";
%! assert (output_of (["addpath (package); g = gpuArray (2);" probe "rmpath (package);" probe ...
%!                     "printf ('%d', sum (horzcat (1, 2))); addpath (package);" probe ...
%!                     "printf ('%d', sum ([g, 1; 2, 3](:)));"]), "51073518");

## Help, `which`, and a user's own function of a built-in's name are as they were.
%!test
%! probe = ["disp (hash ('md5', [get_help_text('sum'), which('sum'), which('randi')]));" ...
%!          "disp ([sin(1), logspace(1, 2), exist('sum'), exist('mean')]);"];
%! own = {"sin.m", "function y = sin (x)\n y = 42;\nend\n"
%!        "logspace.m", "function y = logspace (a, b)\n y = 43;\nend\n"};
%! assert (output_of (["addpath (package);" probe], own), output_of (probe, own));

## Another class's operators and brackets outrank a gpuArray's, on either side.
%!test
%! class_files = {"@unit/unit.m", "function u = unit ()\n u = class (struct (), 'unit');\nend\n"
%!                "@unit/mtimes.m", "function r = mtimes (a, b)\n r = [class(a) '*' class(b)];\nend\n"
%!                "@unit/horzcat.m", "function r = horzcat (varargin)\n r = 'joined';\nend\n"};
%! assert (output_of (["addpath (package); g = gpuArray (1);" ...
%!                     "printf ('%s ', g * unit, unit * g, [g, unit]);"], class_files),
%!         "double*unit unit*double joined ");

## Methods are found through handles and feval too, wherever the gpuArray stands.
%!test
%! g = gpuArray ([1, 2]);
%! f = @mean;
%! results = {f(g), feval("mean", g), builtin("sum", g), max(int8 (1), g), cellfun("sum", {g})};
%! assert (cellfun (@isgpuarray, results));

## What is missing or too old is named, with the remedy.
%!function text = complaint (preparation, files = {})
%!  text = output_of ([preparation "addpath (package); warning ('error', 'gpuarray:cpu-device');" ...
%!                     "eval ('gather (gpuArray (1:3) + 1);', 'disp (lasterr ())');"], files);
%!endfunction

%!assert (regexp (complaint ("setenv GPUARRAY_DEVICE cpu; setenv GPUARRAY_CC absent;"),
%!                'needs a C compiler, but "absent" was not found; install gcc'))

%!test
%! list = fileread ([getenv("GPUARRAY_TEST_DIR") "/../src/engine/device/cuda/driver.def"]);
%! names = setdiff (regexp (list, '\<cu[A-Z]\w+(?=,)', "match"), "cuDriverGetVersion");
%! driver = [sprintf("int %s(void) { return 0; }", names{:}), ...
%!           "int cuDriverGetVersion(int *version) { *version = 11080; return 0; }"];
%! for kind = {"cuda", ""}
%!   text = complaint (["system ('cc -shared -fPIC -o lib/libcuda.so.1 lib/old.c');" ...
%!                      "setenv ('CUDA_HOME', pwd ()); setenv ('GPUARRAY_DEVICE', '" kind{1} "');"],
%!                     {"lib/old.c", driver});
%!   assert (regexp (text, "driver is too old, as it runs only CUDA 11.8; install a driver"));
%! endfor
