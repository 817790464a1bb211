## A MEX file's write to its input reaches the variable that was passed, and no other.

%!function x = returning (way, x)
%!  scribble (way, x);
%!endfunction
%!function in_place (way, x)
%!  scribble (way, x);
%!endfunction
%!function x = marked (x)
%!  x(1) = -7;
%!endfunction

%!shared library, ways, before
%! library = built_mex ("test/interop/mex/scribble.c");
%! ways = {"cast", "read only", "host"};
%! before = gpuStats ().bytes_in_use;

## However the array is stored, and whatever else was made from it.
%!test
%! h = magic (4);
%! for way = ways
%!   for f = {@(x) x, @(x) x', @(x) x(2:3, :), @(x) x(2:9), @(x) abs (x), @(x) zeros (3, "like", x), @(x) x(3)}
%!     source = gpuArray (h);
%!     a = f{1} (source);
%!     b = a;
%!     made = {a(1), a * 2, a(:), gpuArray(a), @() a};
%!     scribble (way{1}, a);
%!     want = f{1} (h);
%!     assert ({gather(a), gather(b), gather(source)}, {marked(want), want, h});
%!     made{end} = made{end} ();
%!     assert (made, {want(1), want * 2, want(:), want, want});
%!     assert (gather (sqrt (a)(1)), sqrt (-7), 1e-15);
%!   endfor
%! endfor

## An array that nothing shares is written where it lies, at no cost, and its facts are forgotten.
%!test
%! a = abs (gpuArray (1:1000));
%! wait (gpuDevice ());
%! gpuStats ("reset");
%! scribble ("read only", a);
%! assert ([gpuStats().launches, gpuStats().peak_bytes - gpuStats().bytes_in_use], [0, 0]);
%! assert (gather (sqrt (a)(1:2)), sqrt ([-7, 2]), 1e-15);

%!test
%! for way = ways
%!   s = struct ("x", gpuArray (1:3), "c", {{0, gpuArray(4:6)}});
%!   [t, u] = deal (s);
%!   scribble (way{1}, s.x);
%!   scribble (way{1}, s.c{2});
%!   scribble (way{1}, u);
%!   assert ({s.x, s.c{2}, t.x, t.c{2}, u.x}, {[-7, 2, 3], [-7, 5, 6], 1:3, 4:6, [-7, 2, 3]});
%! endfor

%!test
%! for way = ways
%!   a = b = c = d = e = gpuArray (1:3);
%!   result = returning (way{1}, a);
%!   in_place (way{1}, b);
%!   feval ("scribble", way{1}, c);
%!   handle = @scribble;
%!   handle (way{1}, d);
%!   assert ({a, e}, {1:3, 1:3});
%!   assert ({result, b, c, d}, repmat ({[-7, 2, 3]}, 1, 4));
%! endfor

## Results see the write, a temporary's goes no further, and another input is not touched.
%!test
%! for way = [ways, {"duplicate"}]
%!   a = b = gpuArray (1:4);
%!   assert ({scribble(way{1}, a(1:2)), a}, {[-7, 2], 1:4});
%!   result = scribble (way{1}, a);
%!   assert ({result, b, a(1)}, {[-7, 2:4], 1:4, merge(strcmp (way{1}, "duplicate"), 1, -7)});
%! endfor
%!test
%! a = gpuArray (1:4);
%! b = a(:);
%! assert ({scribble("cast", a, b), a, b}, {(1:4)', [-7, 2:4], (1:4)'});

%!test
%! for way = ways
%!   a = gpuArray (diag ([1, 2]));
%!   scribble (way{1}, a);
%!   assert (gather (a), [-7, 0; 0, 2]);
%! endfor

## In a script, with a global variable, and with a property of a handle object.
%!test
%! box = {"box.m", "classdef box < handle\n properties\n x\n end\nend\n"};
%! setenv ("GPUARRAY_TEST_PATH", path ());
%! assert (output_of (["addpath (getenv ('GPUARRAY_TEST_PATH')); warning off gpuarray:cpu-device;\n" ...
%!                     "global g; a = b = g = gpuArray (1:2); h = box (); h.x = a + 0;\n" ...
%!                     "if (true) scribble ('cast', ...\n b); end\n scribble ('cast', g);" ...
%!                     "scribble ('host', h.x); printf ('%d', a, b, g, h.x);"], box), "12-72-72-72");

%!test
%! a = b = gpuArray (sparse ([0, 2; 3, 0]));
%! scribble ("host", a);
%! assert ({issparse(a), full(a), full(b)}, {true, [0, 2; -7, 0], [0, 2; 3, 0]});

%!test
%! a = b = gpuArray (1:3);
%! try
%!   scribble ("fail", a);
%! end_try_catch
%! assert ({lasterr(), a, b}, {"scribble: failed on purpose", [-7, 2, 3], 1:3});

## In `eval`, as at the prompt, only a value that one variable holds tells which was passed.
%!test
%! for way = ways
%!   a = b = gpuArray (1:3);
%!   fail ("scribble (way{1}, a)", "which variable was meant cannot be told");
%!   assert ({a, b}, {1:3, 1:3});
%!   a = gpuArray (a);
%!   eval ("scribble (way{1}, a)");
%!   assert ({a, b}, {[-7, 2, 3], 1:3});
%! endfor

%!error <returned the input itself>
%! a = b = gpuArray (1:3);
%! result = scribble ("host, same array", a);

%!test
%! a = gpuArray (1:3);
%! scribble ("keep", a);
%! fail ("scribble ('kept', [])", "from an earlier call");
%! assert (gather (a), 1:3);
%! clear a;
%! scribble ("kept", []);
%! scribble ("keep", []);

%!test
%! g = gpuArray (single (1:40));
%! assert (arrayfun (@(k) scribble ("misalignment", g(k:end)), 1:5), zeros (1, 5));

%!assert (gpuStats ().bytes_in_use, before)
