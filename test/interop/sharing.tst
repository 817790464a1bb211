## Lending memory to other code, and wrapping its memory.

%!function n = deleted ()
%!  n = str2double (["0" getenv("DELETED")]);
%!  unsetenv ("DELETED");
%!endfunction
%!function g = owned (values, varargin)
%!  g = gpuWrap (other_library ("allocate", values), size (values), class (values),
%!               "Deleter", other_library ("deleter"), varargin{:});
%!endfunction
%!function bytes = in_use ()
%!  bytes = gpuStats ().bytes_in_use;
%!endfunction

%!shared library
%! library = built_mex ("test/interop/mex/other_library.c");

## A slice is lent as it lies.
%!test
%! A = gpuArray (reshape (1:24, 4, 6));
%! whole = gpuBorrow (A);
%! assert (rmfield (whole, "pointer"),
%!         struct ("base", whole.pointer, "offset", 0, "size", [4, 6], "strides", [1, 4],
%!                 "class", "double", "is_complex", false, "is_contiguous", true,
%!                 "stream", gpuStream ()));
%! assert (class (whole.pointer), "uint64");
%! part = gpuBorrow (A(2:3, 6:-2:1));
%! assert ({part.base, part.offset, part.pointer, part.size, part.strides, part.is_contiguous},
%!         {whole.base, 21, whole.base + 21 * 8, [2, 3], [1, -8], false});
%! assert (other_library ("read", part.pointer, 2), [22, 23]);

## Whatever is not stored, or not stored in order, is computed.
%!test
%! a = magic (4);
%! for f = {@(x) x', @(x) x + 1, @(x) circshift (x, 1), @(x) repmat (x(1), 2, 2), ...
%!          @(x) ones (3, "like", x), @(x) x(3), @(x) x(4:-1:1, 2)}
%!   loan = gpuBorrow (f{1} (gpuArray (a)), "Contiguous");
%!   assert (loan.is_contiguous);
%!   assert (other_library ("read", loan.pointer, prod (loan.size)), f{1} (a)(:)');
%! endfor
%!test
%! loan = gpuBorrow (sqrt (gpuArray ([-4, 9])));
%! assert (loan.is_complex);
%! assert (other_library ("read", loan.pointer, 4), [0, 2, 3, 0]);
%!assert (gpuBorrow (zeros (0, 3, "gpuArray")).pointer, uint64 (0))

## Lent memory is neither assigned to nor freed.
%!test
%! before = in_use ();
%! A = gpuArray (reshape (1:400, 20, 20));
%! pointer = gpuBorrow (A(:, 2)).pointer;
%! A(1, 2) = -1;
%! assert (gather (A(1, 2)), -1);
%! clear A;
%! assert (in_use () - before, 3200);
%! assert (other_library ("read", pointer, 2), [21, 22]);
%! clear pointer;
%! assert (in_use (), before);

## A write reaches no other variable, view or deferred expression, made before or during the loan.
%!test
%! g = gpuArray ([1, 2, 3]);
%! earlier = {g, g(1:2), g * 2};
%! [loan, w] = gpuBorrow (g, "write");
%! x = gpuArray ([0, 0, 0]);
%! x(:) = w;
%! during = {w(1:2), w * 2, w', sum(w, 1), w(gpuArray ([3, 1])), gpuArray(w), x};
%! texture = gpuTexture (w);
%! other_library ("write", loan.pointer, [7, 8, 9]);
%! assert (gather (texture(1, 2)), 2);
%! assert (gather (w), [7, 8, 9]);
%! assert (earlier, {[1, 2, 3], [1, 2], [2, 4, 6]});
%! assert (during, {[1, 2], [2, 4, 6], [1; 2; 3], [1, 2, 3], [3, 1], [1, 2, 3], [1, 2, 3]});

## Nothing that was known of the values, or learnt during the loan, survives a write.
%!test
%! A = gpuArray (10:10:30);
%! [loan, w] = gpuBorrow (abs (find (A)), "write");
%! assert (gather (A(w)), [10, 20, 30]);
%! assert (gather (! w), false (1, 3));
%! other_library ("write", loan.pointer, [1, 4, 1]);
%! fail ("A(w)", "out of bound");
%! other_library ("write", loan.pointer, [1, -4, NaN]);
%! clear loan;
%! fail ("! w", "NaN");
%! assert (gather (sqrt (w)(2)), 2i);
%!test
%! n = 2 ^ 16;
%! [loan, w] = gpuBorrow (gpuArray.colon (1, n), "write");
%! A = zeros (1, n, "gpuArray");
%! A(w) = -w;
%! other_library ("write", loan.pointer, ones (1, n));
%! A(w) = gpuArray.colon (1, n);
%! assert (gather (A(1:2)), [n, -2]);
%!test
%! [loan, w] = gpuBorrow (complex (zeros (1, 2, "gpuArray")), "write");
%! assert (iscomplex (w));
%! other_library ("write", loan.pointer, [1, 2, 3, 4]);
%! assert (gather (w), [1+2i, 3+4i]);

## Once the loan has ended, the array is fused and assigned to like any other.
%!test
%! [loan, w] = gpuBorrow (gpuArray (1:4), "write");
%! address = loan.pointer + 0;
%! clear loan;
%! w(2) = 0;
%! launches = gpuStats ().launches;
%! y = w * 2;
%! assert ({gpuStats().launches, gpuBorrow(w).pointer}, {launches, address});

## Owned memory is deleted once, when no view, expression or loan is left.
%!test
%! g = owned (magic (4));
%! holders = {g(:, 2), g + 1, gpuBorrow(g)};
%! clear g;
%! assert (holders(1), {magic(4)(:, 2)});
%! holders([1, 3]) = [];
%! assert (deleted (), 0);
%! assert (gather (holders{1}), magic (4) + 1);
%! assert (deleted (), 1);
%! clear holders;
%! assert (deleted (), 0);
%!test
%! g = owned (int16 (1:4));
%! address = gpuBorrow (g).pointer + 0;
%! g(2) = 0;
%! assert ({gather(g), gpuBorrow(g).pointer, deleted()}, {int16([1, 0, 3, 4]), address, 0});
%! clear g;
%! assert (deleted (), 1);
%!test
%! pointer = other_library ("allocate", 1:4);
%! g = gpuWrap (pointer + 8, [0, 3], "double", "deleter", other_library ("deleter"), "CONTEXT", pointer);
%! assert ({size(g), deleted()}, {[0, 3], 1});

%!testif ; on_gpu ()
%! g = owned (1:4);
%! other_library ("delay", gpuStream ());
%! y = cumsum (g);
%! setenv ("WATCH_STREAM", "1");
%! clear g;
%! unsetenv ("WATCH_STREAM");
%! assert ({deleted(), getenv("DELETED_EARLY"), gather(y)}, {1, "", [1, 3, 6, 10]});

## Borrowed memory is never written to, and is read when the statement runs.
%!test
%! pointer = other_library ("allocate", 1:6);
%! g = gpuWrap (pointer, [2, 3], "double");
%! before = g + 0.5;
%! other_library ("write", pointer, 11:16);
%! assert ({gather(before), gather(g)}, {[1, 3, 5; 2, 4, 6] + 0.5, [11, 13, 15; 12, 14, 16]});
%! g(1) = 0;
%! assert (other_library ("read", pointer, 1), 11);
%! clear g;
%! assert (deleted (), 0);
%! other_library ("free", pointer);
%! assert (deleted (), 1);

%!test
%! pointer = other_library ("allocate", 1:12);
%! at = @(k, varargin) gather (gpuWrap (pointer + 8 * k, varargin{:}));
%! assert (at (0, [2, 3], "double", "Strides", [3, 1]), [1, 2, 3; 4, 5, 6]);
%! assert (at (11, [2, 2], "double", "Strides", [-2, 0]), [12, 12; 10, 10]);
%! assert (at (2, [1, 2, 1], "double", "Complex", true), [3+4i, 5+6i]);
%! assert (at (1, [1, 1], "double"), 2);
%! assert (gather (typecast (gpuWrap (pointer + 4, [1, 4], "int32"), "double")),
%!         typecast (typecast (1:12, "int32")(2:5), "double"));
%! other_library ("free", pointer);
%! deleted ();

## However it has been used, a wrapped array goes on showing what its owner writes.
%!test
%! pointer = other_library ("allocate", 1:9);
%! w = gpuWrap (pointer, [3, 3], "double", "Strides", [3, 1]);
%! same = full (w);
%! step = 0;
%! for use = {@gather, @(x) x(2:7), @(x) x(:), @(x) sort (x), @(x) fft (x), @(x) x * x, @(x) cumsum (x), ...
%!            @(x) conv2 (x, [1, 1]), @(x) typecast (x(:), "uint8"), @(x) evalc ("disp (x)"), ...
%!            @(x) subsasgn (x, substruct ("()", {2}), 0), @(x) arrayfun (@(k) x(k), x * 0 + 2)}
%!   for repeat = 1:2
%!     values = (1:9) + 10 * ++step;
%!     other_library ("write", pointer, values);
%!     want = reshape (values, 3, 3)';
%!     assert (double (gather (use{1} (w))), double (use{1} (want)), 1e-10);
%!     assert ({gather(w), gather(same)}, {want, want});
%!   endfor
%! endfor
%! gpuBorrow (w, "contiguous");
%! gpuTexture (w);
%! same(1) = 0;
%! other_library ("write", pointer, -(1:9));
%! assert (gather ([w(4), same(1), same(4)]), [-2, 0, want(4)]);
%! other_library ("free", pointer);
%! deleted ();

## A view keeps its base's memory, and is a value.
%!test
%! g = owned (magic (4));
%! diagonal = gpuWrap (gpuBorrow (g).pointer, [4, 1], "double", "Strides", [5, 0], "Base", g);
%! clear g;
%! assert ({deleted(), gather(sum (diagonal))}, {0, 34});
%! clear diagonal;
%! assert (deleted (), 1);
%!test
%! g = gpuArray (1:40);
%! view = gpuWrap (gpuBorrow (g).pointer + 8, [1, 2], "double", "Base", g);
%! g(2) = 0;
%! view(2) = -1;
%! assert ({gather(g(1:4)), gather(view)}, {[1, 0, 3, 4], [2, -1]});
%!test
%! g = gpuArray (1:4);
%! windows = gpuWrap (gpuBorrow (g).pointer, [2, 3], "double", "Strides", [1, 1], "Base", g);
%! clear g;
%! windows(2) = 0;
%! assert (gather (windows), [1, 2, 3; 0, 3, 4]);

## A reset deletes owned memory, but what is lent stays until it is given back.
%!test
%! g = owned (1:3);
%! lent = owned (4:6);
%! loans = [gpuBorrow(lent), gpuBorrow(gpuArray (7:9))];
%! reset (gpuDevice ());
%! assert (deleted (), 1);
%! fail ("gpuBorrow (g)", "no longer exists");
%! other = gpuArray ([0, 0, 0]);
%! assert (arrayfun (@(loan) other_library ("read", loan.pointer, 1), loans), [4, 7]);
%! clear loans;
%! assert (deleted (), 1);
%! clear g lent;
%! assert ({deleted(), gather(other + 1)}, {0, [1, 1, 1]});

## The deleter outlasts its MEX function and the package, and runs at exit at the latest.
%!test
%! make = ["setenv ANNOUNCE 1; g = gpuWrap (other_library ('allocate', 1:3), [1, 3], 'double', " ...
%!         "'Deleter', other_library ('deleter')); say = 'printf (\"here \"); fflush (stdout);';"];
%! assert (output_of_child ([make "clear other_library; clear -f; eval (say); clear all;" ...
%!                           make "clear -f; rmpath (fileparts (which ('gpuWrap'))); eval (say);"]),
%!         "here deleted here deleted ");
%! assert (output_of_child ([make "other_library ('leak', g); clear g; eval (say); clear -f;"]),
%!         "here deleted ");

%!test
%! loan = gpuBorrow (gpuArray (1:3));
%! file = tempname ();
%! save ("-binary", file, "loan");
%! assert (load (file).loan, loan);
%! unlink (file);

## A wrap that fails leaves the memory with its owner.
%!test
%! pointer = other_library ("allocate", 1:4);
%! wrap = @(p, varargin) gpuWrap (p, varargin{:}, "Deleter", other_library ("deleter"));
%! fail ("wrap (double (pointer), [1, 4], 'double')", "POINTER must be a uint64 scalar, not a 1x1 double");
%! fail ("wrap (pointer + 4, [1, 1], 'double')", "not a multiple of the element's size, 8");
%! fail ("wrap (pointer, [1, 2^38], 'double')", "not host memory|its allocation ends");
%! fail ("wrap (pointer, [3, 3], 'double', 'Strides', [2^52, -2^52])", "beyond all memory");
%! fail ("wrap (pointer, [-1, 1], 'double')", "must not be negative");
%! fail ("wrap (pointer, [1.5, 1], 'double')", "SIZE must be whole numbers");
%! fail ("wrap (pointer, 4, 'double')", "SIZE must have from 2 to 32 elements");
%! fail ("wrap (pointer, [1, 4], 'char')", "CLASS must be");
%! fail ("wrap (pointer, [1, 4], 'int8', 'Complex', true)", "only single and double");
%! fail ("wrap (pointer, [1, 4], 'int8', 'Strides', 1)", "as many elements as SIZE");
%! fail ("gpuWrap (pointer, [1, 4], 'int8', 'Deleter', @sin)", "Deleter must be a uint64 scalar");
%! fail ("gpuWrap (pointer, [1, 4], 'int8', 'Deleter', uint64 (8))", "Deleter is not an address");
%! fail ("gpuWrap (pointer, [1, 4], 'int8', 'Base', gpuArray (1:4))", "not lie within the memory");
%! other_library ("free", pointer);
%! assert (deleted (), 1);
%!test
%! g = gpuArray (1:4);
%! fail ("gpuWrap (gpuBorrow (g).pointer, [1, 5], 'double', 'Base', g)", "not lie within the memory");
%! fail ("gpuWrap (gpuBorrow (g).pointer, [1, 4], 'logical', 'Base', g)", "only a logical array");
%!error <the pointer is null> gpuWrap (uint64 (0), [1, 1], "double")
%!error <not host memory|not in memory that the GPU can reach> gpuWrap (uint64 (4096), [1, 1], "int8")
%!error <both a Deleter and a Base> gpuWrap (uint64 (8), [1, 1], "int8", "Base", 1, "Deleter", 1)
%!error <Context needs a Deleter> gpuWrap (uint64 (8), [1, 1], "int8", "Context", 1)
%!error <the options are> gpuWrap (uint64 (8), [1, 1], "int8", "Owner", 1)
%!error <each option needs a value> gpuWrap (uint64 (8), [1, 1], "int8", "Base")
%!error <gpuBorrow: G must be a gpuArray, not a double> gpuBorrow (1)
%!error <gpuBorrow: .* sparse> gpuBorrow (gpuArray (speye (2)))
%!error <ACCESS must be> gpuBorrow (gpuArray (1), "steal")
%!error <needs a second result> gpuBorrow (gpuArray (1), "write")

## DLPack. The legacy form begins with the description, which the other has 32 bytes further on.
%!test
%! place = merge (on_gpu (), 2, 1);
%! kinds = {true, 6, 8; int8(1), 0, 8; uint16(1), 1, 16; int32(1), 0, 32; uint64(1), 1, 64;
%!          single(1), 2, 32; 1, 2, 64; single(1i), 5, 64; 1i, 5, 128};
%! for kind = kinds'
%!   a = repmat (kind{1}, [2, 3, 4]);
%!   g = gpuArray (a);
%!   tensor = gpuToDLPack (g);
%!   assert (other_library ("describe", tensor + 32), [place, 0, kind{2:3}, 1, 2, 3, 4, 1, 2, 6]);
%!   back = gpuFromDLPack (tensor);
%!   assert (gpuBorrow (back).pointer, gpuBorrow (g).pointer);
%!   assert (gather (back), a);
%! endfor
%!test
%! before = in_use ();
%! A = gpuArray (magic (4));
%! tensors = [gpuToDLPack(A(2:3, 1:2:end), "legacy"), gpuToDLPack(A(4:-1:1, :), "LEGACY")];
%! assert (other_library ("data", tensors(1)), gpuBorrow (A).pointer + 8);
%! assert (other_library ("describe", tensors(1))(6:end), [2, 2, 1, 8]);
%! assert (other_library ("describe", tensors(2))(6:end), [4, 4, 1, 4]);
%! A(2) = 0;
%! clear A;
%! assert (other_library ("read", other_library ("data", tensors(1)), 2), [5, 9]);
%! other_library ("consume", tensors(1));
%! other_library ("consume in a thread", tensors(2));
%! wait (gpuDevice ());
%! assert (in_use (), before);
%!test
%! g = gpuArray (1:3);
%! [tensor, w] = gpuToDLPack (g, "legacy", "write");
%! other_library ("write", other_library ("data", tensor), 4:6);
%! other_library ("consume", tensor);
%! assert ({gather(g), gather(w)}, {1:3, 4:6});
%!assert (gather (gpuFromDLPack (gpuToDLPack (zeros (0, 3, "int8", "gpuArray")))), zeros (0, 3, "int8"))

## Without strides a tensor is row-major.
%!test
%! doubles = [merge(on_gpu (), 2, 1), 2, 64, 1];
%! import = @(fields) gpuFromDLPack (other_library ("produce", 1:8, [doubles, fields]), "legacy");
%! assert (gather (import ([0, 2, 3])), [1, 2, 3; 4, 5, 6]);
%! assert (gather (import ([16, 3])), [3; 4; 5]);
%! assert (gather (import (8)), 2);
%! assert (gather (import ([0, 2, 2, 2])), permute (reshape (1:8, 2, 2, 2), [3, 2, 1]));
%! assert (deleted (), 4);
%! tensor = other_library ("produce", 1:8, [doubles, 0, 8]);
%! g = gpuFromDLPack (tensor, "legacy");
%! fail ("gpuFromDLPack (tensor, 'legacy')", "imported already");
%! fail ("gpuFromDLPack (tensor)", "not of DLPack's version 1");
%! clear g;
%! assert (deleted (), 1);
%!test
%! fail ("gpuFromDLPack (other_library ('produce version', 2))", "version 1 but of 2");
%! assert (deleted (), 1);
%!test
%! here = merge (on_gpu (), 2, 1);
%! elsewhere = merge (on_gpu (), "is in host memory", "a CUDA tensor needs a GPU");
%! for refused = {[3 - here, 2, 64, 1], elsewhere; [10, 2, 64, 1], "DLPack's type 10";
%!                [here, 2, 16, 1], "code 2, 16 bits"; [here, 2, 32, 4], "4 lanes"}'
%!   tensor = other_library ("produce", 1:8, [refused{1}, 0, 2]);
%!   fail ("gpuFromDLPack (tensor, 'legacy')", refused{2});
%!   other_library ("consume", tensor);
%!   assert (deleted (), 1);
%! endfor
%!test
%! tensor = gpuToDLPack (gpuArray (1:3), "legacy");
%! again = gpuFromDLPack (gpuToDLPack (gpuArray (4:6)));
%! reset (gpuDevice ());
%! assert (other_library ("read", other_library ("data", tensor), 3), 1:3);
%! other_library ("consume", tensor);
%!error <TENSOR must be a uint64 scalar> gpuFromDLPack (1)
%!error <TENSOR is not an address> gpuFromDLPack (uint64 (0))

## Events. Recording one computes what is deferred.
%!test
%! [start, stop] = deal (gpuEvent (), gpuEvent ());
%! fail ("elapsed (start, stop)", "not been recorded");
%! g = gpuArray (1:4) * 2;
%! launches = gpuStats ().launches;
%! record (start);
%! assert (gpuStats ().launches, launches + 1);
%! wait (start);
%! assert (isDone (start));
%! pause (0.02);
%! record (stop, gpuStream ());
%! queueWait (stop);
%! assert (elapsed (start, stop) > 0.015);
%! assert (elapsed (start, start), 0);
%! fail ("record (start, 0)", "STREAM must be a uint64 scalar");
%! fail ("record (start, uint64 (8))", "STREAM is not an address");
%! fail ("elapsed (start, 1)", "expected a gpuEvent");
%! reset (gpuDevice ());
%! fail ("record (start)", "no longer exists");
%!error <HANDLE must be a uint64 scalar> gpuEvent (1)

%!testif ; ! on_gpu ()
%! assert (gpuStream (), uint64 (0));
%! fail ("gpuEvent (uint64 (1234))", "a CUDA event needs a GPU");
%! fail ("gpuEvent ().Handle", "a CUDA event needs a GPU");
%! fail ("record (gpuEvent (), uint64 (1))", "a CUDA stream needs a GPU");

## Our work waits for a wrapped event, and Octave does not. The first round loads the kernel.
%!testif ; on_gpu ()
%! stream = other_library ("stream");
%! handle = other_library ("event", 0);
%! for round = 1:2
%!   [loan, w] = gpuBorrow (gpuArray (1:4), "write");
%!   wait (gpuDevice ());
%!   other_library ("delay", stream);
%!   other_library ("zero", loan.pointer, 16, stream);
%!   other_library ("record", handle, stream);
%!   done = gpuEvent (handle);
%!   queueWait (done);
%!   total = sum (w);
%!   assert (round == 1 || ! isDone (done));
%!   assert (gather (total), 7);
%!   assert (done.Handle, handle);
%!   clear done;
%! endfor

## Another stream waits for our event.
%!testif ; on_gpu ()
%! stream = other_library ("stream");
%! [loan, w] = gpuBorrow (gpuArray (1:4), "write");
%! [ready, done] = deal (gpuEvent (), gpuEvent ());
%! assert (gather (sum (w)), 10);
%! other_library ("delay", gpuStream ());
%! total = sum (w);
%! record (ready);
%! queueWait (ready, stream);
%! other_library ("zero", loan.pointer, 32, stream);
%! record (done, stream);
%! wait (done);
%! assert ({gather(total), gather(w)}, {10, [0, 0, 0, 0]});

## An upload has read pinned memory by the time it returns, even if the device is busy.
%!testif ; on_gpu ()
%! assert (gather (other_library ("upload pinned", 1:1000)), 1:1000);

## The default stream needs no event.
%!testif ; on_gpu ()
%! [loan, w] = gpuBorrow (gpuArray (1:4), "write");
%! assert (gather (sum (w)), 10);
%! other_library ("delay", uint64 (0));
%! other_library ("zero", loan.pointer, 8, uint64 (0));
%! assert (gather (sum (w)), 9);

%!testif ; on_gpu ()
%! untimed = gpuEvent (other_library ("event", 2));
%! record (untimed);
%! fail ("elapsed (untimed, untimed)", "without timing");
