## gpu/mxGPUArray.h, and gpuArrays in ordinary MEX files.

%!shared library, before
%! library = built_mex ("test/interop/mex/mx_calls.c");
%! before = gpuStats ().bytes_in_use;

%!assert (mx_calls ("kind", gpuArray (1:3)), [0, 1, 1, 1, 0])
%!assert (mx_calls ("kind", {gpuArray(1:3)}), [0, 1, 1, 1, 0])
%!assert (mx_calls ("kind", 1:3), [0, 0, 0, 0, 1])

%!test
%! for a = {true(2, 3), int8(1:4), uint16(1), int32([]), ones(2, 1, 3, "uint64"), single([1i, 2]), pi}
%!   g = gpuArray (a{1});
%!   assert (mx_calls ("describe", g, a{1}), [1, iscomplex(a{1}), 0, numel(a{1}), size(a{1})]);
%!   assert (mx_calls ("gather", g), a{1});
%!   assert (isgpuarray (mx_calls ("gather", g)), false);
%!   assert (gather (mx_calls ("pass", a{1})), a{1});
%!   assert (gather (mx_calls ("create", int64 (size (a{1})), a{1}, false)),
%!           cast (zeros (size (a{1})), class (a{1})));
%! endfor

## Nothing goes through the host, and only a copy has another address.
%!test
%! g = gpuArray (magic (4));
%! gpuStats ("reset");
%! for command = {"pass", "copy", "copy in", "real", "cast away const"}
%!   [results.(strrep (command{1}, " ", "_")), address] = mx_calls (command{1}, g);
%!   assert (gpuBorrow (struct2cell (results){end}).pointer, address);
%!   assert (address == gpuBorrow (g).pointer, any (strcmp (command{1}, {"pass", "cast away const"})));
%! endfor
%! counts = gpuStats ();
%! assert ([counts.bytes_to_host < sizeof(g), counts.bytes_to_device, counts.host_fallbacks], [1, 0, 0]);
%! assert (structfun (@(x) isgpuarray (x) && isequal (x, magic (4)), results));

%!test
%! g = gpuArray (magic (4));
%! [result, address] = mx_calls ("pass", g(2:3, :)');
%! assert ({gpuBorrow(result).is_contiguous, gpuBorrow(result).pointer}, {true, address});
%! assert (gather (result), magic (4)(2:3, :)');
%! assert (gather (mx_calls ("pass", {sqrt(-g)})), sqrt (-magic (4)), 1e-15);
%! assert ([mx_calls("same", g, g), mx_calls("same", g, g + 0), mx_calls("same", g, g(:, 1))],
%!         [true, false, false]);
%! assert (gather (mx_calls ("reshape", g, int64 ([2, 1, 3]))), reshape (magic (4)(1:6), 2, 1, 3));

%!test
%! z = gpuArray (single ([1+2i, 3+4i]));
%! assert (gather (mx_calls ("real", z)), single ([1, 3]));
%! assert (gather (mx_calls ("imag", z)), single ([2, 4]));
%! assert (gather (mx_calls ("imag", int8 ([1, 2]))), int8 ([0, 0]));
%! assert (gather (mx_calls ("complex", [1, 2], [0, 0])), complex ([1, 2], 0));
%! assert (gather (mx_calls ("create", int64 (3), single (1), true)), complex (zeros (3, 1, "single")));

%!test
%! g = gpuArray (1:3);
%! assert (isgpuarray (mx_calls ("duplicate", g)));
%! assert (mx_calls ("duplicate", "text"), "text");

## Octave's own accessors get a copy on the host, which is counted.
%!test
%! gpuStats ("reset");
%! assert (mx_calls ("sum on host", gpuArray (1:3)), [6, 0]);
%! assert (mx_calls ("sum on host", gpuArray ([1+2i, 3+4i])), [4, 6]);
%! assert (gpuStats ().host_fallbacks, 2);

%!assert (gpuStats ().bytes_in_use, before)

%!test
%! a = sparse ([0, 2i, 0; 3, 0, 0]);
%! for given = {a, gpuArray(a)}
%!   assert (mx_calls ("describe", given{1}, a), [1, 1, 1, 6, 2, 3]);
%!   assert (mx_calls ("gather", given{1}), a);
%!   copy = mx_calls ("copy", given{1});
%!   assert ({isgpuarray(copy), gather(copy)}, {true, a});
%! endfor
%!error <mx_calls: a sparse mxGPUArray can only> [~, ~] = mx_calls ("pass", gpuArray (speye (2)))
%!error <must be a numeric or logical array> mx_calls ("pass", struct ())
%!error <must be numeric or logical> mx_calls ("create", int64 (1), "a", false)
%!error <only single and double> mx_calls ("create", int64 (1), int8 (1), true)
%!error <mx_calls: dimensions must not be negative> mx_calls ("create", int64 (-1), 1, false)
%!error <so many dimensions> mx_calls ("create", ones (1, 33, "int64"), 1, false)
%!error id=parallel:gpu:array:OOM mx_calls ("create", int64 ([2^19, 2^19]), 1, false)
%!error <of one size> mx_calls ("complex", 1:2, 1:3)
%!error <cannot add elements> mx_calls ("reshape", 1:2, int64 (3))

%!test
%! g = gpuArray (1:3);
%! reset (gpuDevice ());
%! assert (mx_calls ("kind", g), [0, 1, 0, 1, 0]);
%! fail ("mx_calls ('pass', g)", "no longer exists");

## An mxGPUArray that is never destroyed lasts from call to call, but not beyond a reset.
%!test
%! other = built_mex ("test/interop/mex/other_library.c");
%! pointer = other_library ("allocate", 1:3);
%! mx_calls ("keep", gpuWrap (pointer, [1, 3], "double", "Deleter", other_library ("deleter")));
%! assert ({mx_calls("keep", []), getenv("DELETED")}, {pointer, ""});
%! reset (gpuDevice ());
%! assert (getenv ("DELETED"), "1");
%! fail ("mx_calls ('keep', [])", "no longer exists");

## The package exports all that its headers declare.
%!test
%! folder = mexcuda ("-print-include");
%! text = cellfun (@(name) fileread (fullfile (folder, name)),
%!                 {"gpuarray.h", "gpuarray_mex.h", "gpu/mxGPUArray.h"}, "UniformOutput", false);
%! names = regexp ([text{:}], '^(?!static|typedef|inline)\w[\w *]*[ *]((?:ga_|mx)\w+)\(', "tokens", "lineanchors");
%! setenv ("GPUARRAY_TEST_LIBRARY", which ("__gpuarray__"));
%! [~, exported] = system ('nm -D --defined-only "$GPUARRAY_TEST_LIBRARY"');
%! assert (numel (names) > 150);
%! assert (strjoin (setdiff ([names{:}], regexp (exported, '\w+$', "match", "lineanchors"))), "");
