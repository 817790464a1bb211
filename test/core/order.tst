## A device groups sums and products in its own way, which must change no more than their rounding.

## Extents before, along and after the dimension, to reach each form of the GPU's scan.
%!shared layouts
%! layouts = {[1, 12, 9001], [1, 3001, 5], [1, 300001, 1], [3, 50001, 1], [70, 700, 2], [300, 40, 3]};
%! if (on_gpu ())
%!   layouts = [layouts, {[1, 9000001, 1], [1, 8300, 800], [33, 40001, 1]}];
%! endif

%!test
%! for x = {0:3000, single(0:3000), 3000:-1:0, -(0:3000), [1:200, 0, 1:3000], uint8(0:255), ...
%!          [Inf, 1 ./ (1:3000)], [0, 1:3000, Inf], [1 ./ (1:3000), Inf], [0, 1:3000, NaN]}
%!   agree (@prod, x, "ulps", 200, "scale", 1e-300);
%!   agree (@cumprod, x, "ulps", 200, "scale", 1e-300);
%! endfor
%! assert (nnz (gather (cumprod (gpuArray (0:3000) * (1 + 1i)))), 0);

## The edges of the range.
%!test
%! for type = {"double", "single"}
%!   [~, top] = log2 (realmax (type{1}));
%!   plain = ones (1, 5000, type{1});
%!   for x = {[plain, realmax(type{1}), plain, 0.5], [plain, realmin(type{1}), plain, 2], ...
%!            [2 * plain(1:top), plain, 0.5 * plain(1:top), plain], ...
%!            [2 * plain(2:top), plain, 0.5 * plain(2:top), plain]}
%!     agree (@prod, x);
%!     agree (@cumprod, x);
%!   endfor
%! endfor

## Powers of two multiply exactly. Some lines stay in range though parts of them would not; others
## overflow or vanish, in either order, and then meet a zero or an infinity.
%!test
%! rand ("state", 1);
%! for type = {"double", "single"}
%!   [~, top] = log2 (realmax (type{1}));
%!   for dims = layouts
%!     n = dims{1}(2);
%!     path = round (0.45 * top * (2 * rand (dims{1}) - 1)) .* (rand (dims{1}) < 0.5);
%!     path += round (0.45 * top * sin (9 * (1:n) / n));
%!     x = cast (2 .^ diff (cat (2, 0 * path(:, 1, :), path), 1, 2), type{1});
%!     x(rand (size (x)) < 0.3) *= -1;
%!     agree (@cumprod, {x, 2}, "device", 1);
%!     agree (@prod, {x, 2}, "device", 1);
%!     for factor = [2 ^ (top - 1), 2 ^ (2 - top), 0, Inf]
%!       x(rand (size (x)) < 0.7 / n) = factor;
%!     endfor
%!     agree (@cumprod, {x, 2}, "device", 1);
%!     agree (@prod, {x, 2}, "device", 1);
%!   endfor
%! endfor

%!test
%! z = exp (1i * (1:20001)) .* 2 .^ (900 * [-1, repmat([1, 1, -1, -1], 1, 5000)]);
%! agree (@cumprod, {z}, "ulps", 2e4);
%! agree (@prod, {z}, "ulps", 2e4);

## Sampling by lookup needs sums that never fall, and that stand still at a weight of zero.
%!test
%! rand ("state", 2);
%! for type = {"double", "single"}
%!   for dims = layouts
%!     w = cast (exp (-60 * rand (dims{1})) .* (rand (dims{1}) < 0.6), type{1});
%!     w(:, ceil (end / 3):ceil (end / 2), :) = 0;
%!     sums = gather (cumsum (gpuArray (w), 2));
%!     steps = diff (sums, 1, 2);
%!     assert ([nnz(steps < 0), nnz(steps(w(:, 2:end, :) == 0))], [0, 0]);
%!     exact = cumsum (double (w), 2);
%!     assert (all (abs (sums(:) - exact(:)) <= dims{1}(2) ^ 0.7 * 4 * eps (type{1}) * exact(:)));
%!   endfor
%! endfor

%!test
%! x = gpuArray (repmat (single (1 / 3), 3e6, 1));
%! got = gather ([dot(x, x) * 9, x' * x * 9, sumsq(x) * 9, sum(x) * 3, norm(x) ^ 2 * 9]);
%! assert (got, repmat (single (3e6), 1, 5), -1e-5);
%! assert (gather (mean ([x, x]', 2)), single ([1; 1] / 3), -1e-5);

## A query on a point of the grid takes the cell that the host takes, whose corners all count.
%!test
%! for odd = [NaN, Inf]
%!   V = magic (5);
%!   V(5, 5) = V(2, 3) = odd;
%!   [x, y] = ndgrid (1:0.5:5);
%!   agree (@interpn, {V, x, y}, "ulps", 4, "device", 1);
%!   for n = [2, 3, 6, 11, 16]
%!     for grid = {1:n, (1:n) / 4, (1:n) .^ 2}
%!       W = repmat ((1:n)', 1, n);
%!       W(1:3:end, :) = odd;
%!       agree (@interpn, {grid{1}, grid{1}, W, grid{1}, flip(grid{1})}, "ulps", 4, "device", 3);
%!     endfor
%!   endfor
%!   agree (@interp3, {cat(3, V, V', magic(5)), x, y, min(x, 3)}, "ulps", 4, "device", 1);
%! endfor
