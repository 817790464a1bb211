## Statistics, norms and differences, and the forms of reductions that come from MATLAB.

%!shared x, g, holes, h
%! x = tied_values ("double", [6 5 4]);
%! g = gpuArray (x);
%! holes = [1 NaN 4 NaN; 2 NaN NaN 5; 6 NaN 8 NaN; 9 NaN 3 NaN];
%! h = gpuArray (holes);

%!test
%! for type = {"double", "single", "complex double", "int8", "logical"}
%!   y = {tied_values(type{1}, [6 5 4]), tied_values(type{1}, [9 4], true)};
%!   agree_along (@median, y(1:2 - iscomplex (y{1})), "ulps", 1);
%!   agree_along (@mode, y(1), "outputs", 2, "ulps", 1, "fallback", true);
%!   agree (@mode, y(2), "outputs", 2, "ulps", 1);
%!   ## Octave 9 rounds within the variance of integers, which is left to it.
%!   limits = {"ulps", 8, "fallback", is_octave_from(9) && isinteger(y{1})};
%!   agree_along (@(x, dim) var (x, 0, dim), y(1), limits{:});
%!   agree (@std, {y{1}, 1}, "device", 1, limits{:});
%! endfor
%! agree (@var, {[1 Inf; NaN 2], [], 3}, "device", 1);
%! agree (@var, {x, 1:5, 2}, "device", 1, "ulps", 8);
%! agree (@std, {single(x), 1:6}, "device", 2, "ulps", 8);
%! agree (@var, {x, 0, [1 3]}, "device", 1, "ulps", 8);
%! agree (@var, {x, 1, "all"}, "device", 1, "ulps", 16);
%! for w = {2, 1:4, -(1:6), "a"}
%!   agree (@var, {x, w{1}}, "device", 1);
%! endfor
%! for f = {@var, @median, @mode}
%!   agree (f{1}, {zeros(0, 3)}, "fallback", true);
%! endfor

## "all" and several dimensions.
%!test
%! merged = reshape (permute (x, [1 3 2]), 24, 5);
%! for f = {@sum, @prod, @sumsq, @mean, @median, @mode, @any, @all, @(x, dim) min(x, [], dim), ...
%!          @(x, dim) max(x, [], dim), @(x, dim) std(x, 0, dim)}
%!   assert (gather (f{1} (g, "All")), f{1} (x(:), 1), -32 * eps);
%!   assert (gather (f{1} (g, [3 1])), f{1} (merged, 1), -32 * eps);
%!   assert (gather (f{1} (g, [1 2])), f{1} (reshape (x, 30, 1, 4), 1), -32 * eps);
%!   assert (gather (f{1} (g, [2 3 40])), f{1} (x(:, :), 2), -32 * eps);
%! endfor
%! [value, where] = max (g, [], "all", "linear");
%! assert ({gather(value), gather(where)}, nthargout (1:2, @max, x(:)));
%! assert (gather (sum (gpuArray (int8 ([100 100])), "all", "native")), int8 (127));
%! assert (gather (sum (gpuArray (zeros (0, 3)), "all")), 0);
%! assert (gather (mean (gpuArray (zeros (0, 3)), "all")), NaN);
%! assert (gather (median (gpuArray (zeros (0, 3, 2)), [1 3])), NaN (1, 3));
%!test
%! for pair = {uint8([200 211]), int8([-128 127]), int8([-128 -125]), intmax("int64") - int64([3 0])}
%!   agree (@median, pair);
%! endfor
%! agree (@(x) 1 ./ [median(x), median(x(2:end)), median([x; x])], {-zeros(1, 4)});
%! assert (gather (median (gpuArray (uint8 ([200 211])), "all")), uint8 (206));
%! assert (gather (median (gpuArray (int8 ([-128 -128; 127 -125])), "omitnan")), int8 ([-1 -126]));
%! assert (gather (mean (gpuArray (single ([2^24 1 1])), "all", "double")), (2^24 + 2) / 3);
%!error <sum: VECDIM must hold distinct positive integers> sum (g, [1 1])
%!error <mean: VECDIM must hold distinct positive integers> mean (g, [0 1])
%!error <max: positions are not defined> [~, k] = max (g, [], [1 2])

%!test
%! assert (gather (sum (h, "omitnan")), [18 0 15 5]);
%! assert (gather (sum (h, 2, "includenan")), NaN (4, 1));
%! assert (gather (sum (single (h), "all", "double", "OmitNaN")), 38);
%! assert (gather (sum (h * i, "omitnan")), [18 0 15 5] * i);
%! assert (gather (prod (h, "omitnan")), [108 1 96 5]);
%! assert (gather (mean (h, "omitnan")), [4.5 NaN 5 5]);
%! assert (gather (mean (gpuArray ([]), "omitnan")), NaN);
%! assert (gather (median (h, "omitnan")), [4 NaN 4 5]);
%! assert (gather (median (h, 2, "includenan")), NaN (4, 1));
%! assert (gather (median (gpuArray ([realmax NaN]), "omitnan")), realmax);
%! assert (gather (var (h, "omitnan")), [41/3 NaN 7 0], 16 * eps);
%! assert (gather (std (h, 1, 2, "omitnan")), [1.5; 1.5; 1; 3]);
%! assert (gather (var (h, [1 5 1 2], "omitnan")), [var([1 2 6 9], [1 5 1 2]), NaN, 4.25, 0], 16 * eps);
%! assert (gather (nthargout (2, @var, h, "omitnan")), [4.5 NaN 5 5]);

%!test
%! assert (gather (max (h, [], "omitnan")), max (holes));
%! [value, where] = min (h, [], 1, "includenan");
%! assert (gather ([value; where]), [1 NaN NaN NaN; 1 1 2 1]);
%! assert (gather (max (gpuArray ([-Inf; -Inf]), [], "includenan")), -Inf);
%! assert (gather (min (gpuArray ([2i; -1]), [], "includenan")), -1);
%! assert (gather (max (gpuArray (int8 ([-3 -5])), [], "includenan")), int8 (-3));
%! assert (gather (max (h(1, :), 2, "includenan")), [2 NaN 4 NaN]);
%! assert (gather (max (h(1, :), 2, "omitnan")), [2 2 4 2]);
%! assert (gather (cumsum (h(:, 3), "omitnan")), [4; 4; 12; 15]);
%! assert (gather (cumprod (h(:, 3), 1, "reverse", "omitnan")), [96; 24; 24; 3]);
%! assert (gather (cummax (h(:, 3), "includenan")), [4; NaN; NaN; NaN]);
%! assert (gather (cummin (h(1, :), "reverse")), [1 4 4 NaN]);
%! assert (gather (cumsum (g, 2, "forward")), cumsum (x, 2));

%!test
%! for type = {"double", "complex single", "int8", "logical"}
%!   y = tied_values (type{1}, [6 5 4], true);
%!   agree (@diff, {y});
%!   for order = [0 2 5]
%!     agree_along (@(x, dim) diff (x, order, dim), {y});
%!   endfor
%! endfor
%! for args = {{1}, {[]}, {[1 2; 4 8], 2}, {1:3, -1}, {1:3, [], 2}}
%!   agree (@diff, args{1}, "device", 1, "fallback", true);
%! endfor

%!test
%! for type = {"double", "complex single", "int8"}
%!   y = tied_values (type{1}, [6 5 4]);
%!   agree_along (@(y, dim) dot (y, y(end:-1:1, :, :), dim), {y});
%!   agree (@dot, {y(:), x(:)'});
%! endfor
%! for args = {{1:2, 1:3}, {1:2, [1; 2], 1}, {true, true}, {zeros(0, 3), zeros(0, 3)}}
%!   agree (@dot, args{1});
%! endfor

%!test
%! for type = {"double", "single", "complex double"}
%!   y = tied_values (type{1}, [9 7]);
%!   for p = {2, 1, Inf, "-inf", 0, 3.5, "fro"}
%!     agree (@norm, {y(:), p{1}}, "device", 1, "ulps", 8);
%!     agree (@norm, {y, p{1}, "rows"}, "device", 1, "ulps", 8);
%!   endfor
%!   for option = {1, Inf, "fro", "columns", "COLS"}
%!     agree (@norm, {y, option{1}}, "device", 1, "ulps", 8);
%!   endfor
%!   before = gpuStats ().host_fallbacks;
%!   svd (gpuArray (y));
%!   agree (@norm, {y}, "ulps", 32, "fallback", gpuStats ().host_fallbacks > before);
%! endfor

## Norms neither overflow nor underflow.
%!test
%! for scale = [2 .^ [-1074 -600 -302 -301 298 299 600 1021], 0]
%!   agree (@norm, {[3 0 4 1] * scale}, "ulps", 2);
%!   agree (@norm, {[3 4i 1] * scale}, "ulps", 2);
%!   agree (@norm, {[3 0 4 1] * scale, 3}, "device", 1, "ulps", 4);
%! endfor
%! for v = {[1e-200 1 1e200], [1e-200 2^300], single([3e37 4e37]), single([3e-40 4e-40]), ...
%!          [1 Inf], [1e300 NaN], [NaN Inf], [], zeros(1, 0)}
%!   for p = [1 2 3 Inf]
%!     agree (@norm, {v{1}, p}, "device", 1, "ulps", 4);
%!   endfor
%! endfor
%! agree (@norm, {1e200 * sin(1:200001)}, "ulps", 200);
%! agree (@norm, {[1 NaN; 2 3], 1}, "device", 1);
%! agree (@norm, {[NaN 1; 2 3], Inf}, "device", 1);
%! agree (@norm, {[1 Inf; 2 3]}, "fallback", true);
%! for option = {1, "fro", "columns"}
%!   agree (@norm, {zeros(0, 3, "single"), option{1}}, "device", 1);
%! endfor
%! for args = {{int8(1)}, {x}, {eye(2), "rows", 1}, {1:2, "two"}}
%!   agree (@norm, args{1}, "device", 1);
%! endfor

%!assert (gather (var (gpuArray ([1, 2, 3]), [1, NaN, 3], "omitnan")), 0.75)

%!testif ; compare_versions (version (), "9", ">=")
%! agree (@mean, {[intmin("int64"), intmax("int64")]}, "fallback", true);
%! agree (@mean, {int64([3, -8, 100])});
%! agree (@(x) mean (x, 1, "omitnan"), {[]}, "fallback", true);
