## Searching, counting and sets.

%!test
%! values = [NaN, -Inf, Inf, -1:0.5:40];
%! for table = {[], 2, [1 2], [0 1 1 1 5 8 8], [9 4 4 0]', 0:37, [-Inf 3 Inf]}
%!   agree (@lookup, {table{1}, values});
%!   for option = {"m", "b", "l", "r", "lr", "mb", "o"}
%!     agree (@lookup, {table{1}, values, option{1}});
%!   endfor
%! endfor
%! agree (@lookup, {single([0.1 0.2]), [0.1 0.15; 0.2 0]}, "device", 1);
%! agree (@lookup, {int8([1 2]), [1.6 300]}, "device", 2);
%! agree (@lookup, {intmax("int64") - int64([2 1 0]), intmax("int64") - 1});
%! agree (@(t, y) lookup (t(3:end), y), {1:9, [2 5]});
%! agree (@lookup, {(1:1e5) .^ 2, (1:999) .^ 3});
%! agree (@lookup, {1:3, zeros(0, 2)});
%! agree (@lookup, {1:3, true});

%!test
%! x = tied_values ("double", [40 5 3], true);
%! for edges = {-3:3, [-Inf 0 0 Inf]}
%!   agree_along (@(x, dim) histc (x, edges{1}, dim), {x}, "outputs", 2);
%! endfor
%! agree (@histc, {uint8(mod ((1:1e5) .^ 2, 251)), 0:50:255}, "outputs", 2);
%! agree (@histc, {x(:, :), [0 2]}, "outputs", 2);
%! agree (@histc, {x(:, :), 1, 2}, "outputs", 2, "device", 1);
%! agree (@histc, {single(2), 1:4});
%! agree (@histc, {i, 1:4});

%!test
%! k = 2 * abs (tied_values ("double", [5000 2])) + 1;
%! for type = {"double", "single", "complex double", "int8", "logical"}
%!   v = tied_values (type{1}, [5000 1]);
%!   agree (@accumarray, {k(:, 1), v});
%!   agree (@accumarray, {k, v, [10 12], @sum, 7}, "device", 1:2);
%! endfor
%! agree (@accumarray, {int32(k), 1}, "device", 1);
%! agree (@(a, b, v) accumarray ({a, b}, v), {k(:, 1), k(:, 2), k(:, 1)});
%! agree (@accumarray, {[1; 3], [1 2], [2 2]}, "device", 2);

%!test
%! k = 2 * abs (tied_values ("double", [5000 1])) + 1;
%! v = sin (1:5000)';
%! for values = {v, abs(v), -abs(v), single(v), int16(99 * v), merge(v > 0.5 | k == 3, NaN, v)}
%!   for f = {@min, @max}
%!     agree (@accumarray, {k, values{1}, [], f{1}}, "device", 1:2);
%!     agree (@accumarray, {k, values{1}, [12 1], f{1}, 5}, "device", 1:2);
%!   endfor
%! endfor
%! for f = {@mean, @numel}
%!   agree (@accumarray, {k, round(9 * v), [], f{1}}, "device", 1:2);
%!   agree (@accumarray, {k, single(v > 0), [12 1], f{1}, NaN}, "device", 1:2);
%! endfor
%! agree (@accumarray, {k, v, [], @(x) x(1)}, "device", 1:2, "fallback", true);
%! assert (accumarray ([1; 1], 2, gpuArray ([2 1])), [4; 0]);

## The groups are even and odd, empty, of one element, and not finite.
%!test
%! k = [2 * abs(tied_values ("double", [500 1])) + 1; 2; 4; 4; 6; 6; 6; 8; 8];
%! v = [round(8 * sin (1:500)') / 4; 3; 0; 0; 1; 2; 0; -1; 5];
%! odd = v;
%! odd([502, 504, 508]) = [NaN, Inf, -Inf];
%! for f = {@median, @mode, @var, @std, @prod, @sumsq, @meansq, @range, @any, @all, @nnz}
%!   options = {"device", 1:2, "ulps", 64};
%!   agree (@accumarray, {k, v, [], f{1}}, options{:});
%!   agree (@accumarray, {uint8(k), v', [1 12], f{1}, NaN}, options{:});
%!   agree (@accumarray, {[k, 1 + (v > 0)], single(v), [], f{1}}, options{:});
%!   agree (@accumarray, {k, odd, [], f{1}, 7}, options{:}, "fallback", isequal (f{1}, @mode));
%!   agree (@accumarray, {k, int8(v), [], f{1}}, options{:}, "fallback", true);
%!   agree (@accumarray, {k, v, [3 1], f{1}}, options{:}, "fallback", true);
%!   agree (@accumarray, {k - 1, v, [], f{1}}, options{:});
%! endfor
%! agree (@accumarray, {k, single(v), [], @median, NaN}, "device", 1:2);

%!test
%! for args = {{[1; 0], 1}, {[1; 1.5], 1}, {[1; NaN], 1}, {[1; 3], 1, [2 1]}, {[1; 2], 1:3}, ...
%!             {[1 2], 1, [2 2 2]}, {[1 3], 1, [2 2]}}
%!   agree (@accumarray, args{1}, "device", 1);
%! endfor

%!test
%! for type = {"double", "uint8"}
%!   x = tied_values (type{1}, [40 2], true);
%!   y = tied_values (type{1}, [5 2]);
%!   agree (@unique, {x}, "outputs", 3);
%!   agree (@unique, {x(:)', "last"}, "outputs", 3);
%!   agree (@unique, {x, "rows"}, "outputs", 3);
%!   agree (@unique, {x, "stable"}, "outputs", 2);
%!   for option = {{}, {"rows"}}
%!     agree (@ismember, [{x, y}, option{1}], "outputs", 2);
%!     agree (@union, [{x, y}, option{1}], "outputs", 3);
%!     agree (@intersect, [{x, x(3:9, :)}, option{1}], "outputs", 3);
%!     agree (@setdiff, [{x, y}, option{1}], "outputs", 2);
%!   endfor
%! endfor

## Subscripts that have passed once are not checked again, unless the size is smaller or they change.
%!test
%! [k, v] = deal (gpuArray (mod (1:9000, 7)' + 1), gpuArray (ones (9000, 1)));
%! first = accumarray (k, v, [7, 1]);
%! [stats, again] = counted (@() accumarray (k, v, [9, 1]));
%! assert (gather (again), [gather(first); 0; 0]);
%! assert ([stats.waits, stats.compiles], [1, 0]);
%! fail ("accumarray (k, v, [6, 1])");
%! k(5) = 0;
%! fail ("accumarray (k, v, [7, 1])");
