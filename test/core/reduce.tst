## Reductions along one dimension.

%!shared types, floats, small, large, empties
%! floats = {"double", "single", "complex double", "complex single"};
%! types = [floats, {"logical", "int8", "int32", "int64", "uint8", "uint16", "uint64"}];
%! small = @(type, special) {tied_values(type, [7 5 3], special)};
%! large = {[300001 1], [3 50001], [4097 19], [33 700 4], [256 300]};
%! empties = cellfun (@zeros, {[0 0], [0 1], [1 0], [0 3], [3 0], [0 0 2], [2 0 3], [1 1 0]},
%!                    "UniformOutput", false);

%!test
%! for type = types
%!   agree_along (@sum, small (type{1}, any (strcmp (type, floats))));
%!   agree_along (@prod, small (type{1}, false), "ulps", 1);
%! endfor

%!test
%! for type = {"logical", "int8", "int64", "uint8", "uint32", "single"}
%!   for f = {@sum, @prod}
%!     agree_along (@(x, dim) f{1} (x, dim, "native"), small (type{1}, true));
%!     agree (f{1}, {tied_values(type{1}, [6 4]), "double"});
%!   endfor
%! endfor
%! agree (@sum, {int8([127 1 -1]), "native"});
%! agree (@sum, {single([2^24 1 1]), "extra"});
%! agree (@sum, {repmat(intmax ("int32"), 5, 1)});

%!test
%! for type = types
%!   ## Octave 11 alone takes the angle of -Inf - 1i for the least; see doc/differences.md.
%!   x = small (type{1}, ! (is_octave_from (11) && startsWith (type, "complex")));
%!   for f = {@min, @max}
%!     agree_along (@(x, dim) f{1} (x, [], dim), x, "outputs", 2);
%!     agree (f{1}, x);
%!   endfor
%! endfor

%!test
%! for x = {[NaN NaN], [NaN -Inf], [NaN Inf], [0 -0], [-0 0], [1 -1 i -i], [NaN, NaN + i]}
%!   agree (@min, x, "outputs", 2);
%!   agree (@max, x, "outputs", 2);
%! endfor
%! agree (@sum, {[-0 -0]});
%! agree (@sum, {[i -i]});
%! agree (@prod, {[Inf 0 2]});

%!test
%! for type = {"double", "complex single", "logical", "int16"}
%!   agree_along (@any, small (type{1}, true));
%!   agree_along (@all, small (type{1}, true));
%!   agree (@nnz, small (type{1}, true));
%! endfor
%! agree_along (@all, {NaN(2, 8), NaN(2, 9)});
%! for f = {@any, @all, @nnz}
%!   agree (f{1}, {[NaN NaN]});
%!   agree (f{1}, {[0 -0]});
%! endfor

%!test
%! for type = {"double", "single", "complex double", "logical", "int32"}
%!   agree_along (@mean, small (type{1}, false));
%!   agree_along (@sumsq, small (type{1}, false));
%!   ## Octave 8 alone minds the letter case.
%!   for option = {"default", "double", merge(is_octave_from (8) && ! is_octave_from (9), "native", "Native")}
%!     agree (@mean, {tied_values(type{1}, [6 4]), 2, option{1}}, "device", 1);
%!   endfor
%! endfor
%! assert (gather (mean (gpuArray ([1 2 4]), "g")), 2, 4 * eps);
%! assert (gather (mean (gpuArray ([1 2 4]), 2, "h")), 12 / 7, 4 * eps);
%! agree (@mean, {[1 -2 4], "g"});

%!test
%! for f = {@sum, @prod, @sumsq, @any, @all}
%!   agree_along (f{1}, [empties, {single([]), int8([]), false(0, 2), 3}]);
%!   cellfun (@(x) agree (f{1}, {x}), empties);
%! endfor
%! for f = {@min, @max}
%!   agree_along (@(x, dim) f{1} (x, [], dim), [empties, {3}], "outputs", 2);
%!   cellfun (@(x) agree (f{1}, {x}, "outputs", 2), empties);
%! endfor
%! agree_along (@mean, empties, "fallback", true);
%! cellfun (@(x) agree (@mean, {x}, "fallback", true), empties);
%! cellfun (@(x) agree (@nnz, {x}), empties);

## Long, short, contiguous and strided axes.
%!test
%! for type = {"double", "single", "complex double", "uint8"}
%!   arrays = cellfun (@(dims) tied_values (type{1}, dims), large, "UniformOutput", false);
%!   agree_along (@sum, arrays);
%!   agree_along (@(x, dim) max (x, [], dim), arrays, "outputs", 2);
%! endfor

%!test
%! x = tied_values ("double", [301 203]);
%! for view = {@(x) x', @(x) x(end:-1:1, 2:3:end), @(x) circshift(x, [5 7]), @(x) repmat(x(:, 1), 1, 9)}
%!   agree_along (@(x, dim) sum (view{1} (x), dim), {x});
%!   agree_along (@(x, dim) min (view{1} (x), [], dim), {x}, "outputs", 2);
%! endfor

## Fused and stored inputs give the same bits.
%!test
%! for dims = large([1 3 4])
%!   x = gpuArray (single (sin (reshape (1:prod (dims{1}), dims{1}))));
%!   stored = gpuArray (gather (x(end:-1:1, :, :) .* x + 0.1));
%!   for dim = 1:2
%!     assert (gather (sum (x(end:-1:1, :, :) .* x + 0.1, dim)), gather (sum (stored, dim)));
%!   endfor
%! endfor

## Singles are summed at least as well as by the host.
%!test
%! x = single (abs (sin (1:2e6)));
%! exact = sum (double (x));
%! fault = abs (double (gather (sum (gpuArray (x)))) - exact);
%! assert (fault <= max (abs (double (sum (x)) - exact), eps (single (exact))));
%!testif ; on_gpu ()
%! x = single (abs (sin (1:2e6)));
%! assert (double (gather (sum (gpuArray (x)))), sum (double (x)), -4 * eps ("single"));

## The input turns complex, or real again, inside the reduction.
%!test
%! for f = {@sum, @prod, @max, @min, @mean, @sumsq, @any, @nnz}
%!   agree (@(x) f{1} (sqrt (x)), {[4 -9 1 -16]});
%!   agree (@(z) f{1} (z - 2i), {[-5 3 1] + 2i});
%! endfor

%!test
%! x = [1 2; 3 4];
%! for args = {{0}, {-1}, {"Native"}, {"native", 1}, {1, 2}, {{}}}
%!   agree (@sum, [{x}, args{1}], "device", 1);
%! endfor
%! agree (@max, {x, [], 0}, "device", 1);
%! agree (@max, {x, x}, "outputs", 2);
%! agree (@any, {x, -1}, "device", 1);
%! agree (@sum, {x, 2});
%! agree (@sum, {x, 1000}, "device", 1);

%!test
%! assert (gather (min (gpuArray ([1, NaN]), zeros (0, 1), "includenan")), zeros (0, 2));
%! agree (@max, {[1, NaN], zeros(1, 0), "includenan"});

%!test
%! for dims = {"0, 5", "2, 0", "2, 0, 3"}
%!   same_script (["x = G (false (" dims{1} ")); " ...
%!                 "r = {max(x), min(x, [], 2), nthargout(1:2, @max, x)}"]);
%! endfor
