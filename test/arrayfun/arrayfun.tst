## The language that arrayfun compiles, against the host's arrayfun.

%!shared x, n
%! x = reshape (sample_values ("double", "ordinary", 60), 6, 10);
%! n = reshape (1:60, 6, 10);

%!function count = escape_time (re, im, most)
%!  c = complex (re, im);
%!  z = 0;
%!  count = 0;
%!  while (count < most && real (z) ^ 2 + imag (z) ^ 2 <= 4)
%!    z = z * z + c;
%!    count++;
%!  endwhile
%!endfunction

%!function [steps, peak] = collatz (k)
%!  steps = peak = 0;
%!  do
%!    peak = max (peak, k);
%!    if (k == 1)
%!      return;
%!    elseif (mod (k, 2))
%!      k = 3 * k + 1;
%!    else
%!      k /= 2;
%!    endif
%!    steps += 1;
%!  until (steps >= 100)
%!endfunction

%!function total = jumps (k)
%!  total = 0;
%!  for a = 1:k
%!    if (a == 3)
%!      continue;
%!    endif
%!    for b = a:-2:1
%!      if (a * b > 90 || total > 2000)
%!        break;
%!      endif
%!      total += b;
%!    endfor
%!    total -= b;
%!  endfor
%!endfunction

%!function y = chosen (k, mode)
%!  switch (mod (k, 7))
%!    case 0
%!      y = -1;
%!    case {1, 3}
%!      weights = [0.25, 0.5, 2];
%!      y = k * weights(mod (k, 7));
%!    case {k, 2 + 2}
%!      y = k;
%!    otherwise
%!      y = 0.5;
%!  endswitch
%!  switch (mode)
%!    case {"twice", "double"}
%!      y *= 2;
%!  endswitch
%!endfunction

%!test agree_by_element (@(a, b) a * b - a / 3 + 2 \ b, {x, n});
%!test agree_by_element (@(a, b) escape_time (a / 9, b / 60, 2000), {x, n});
%!test agree_by_element (@(a, b) escape_time (a / 9, b / 60, 50), {single(x), single(n)});
%!test agree_by_element (@collatz, {n}, "outputs", 2);
%!test agree_by_element (@collatz, {int8(n)}, "outputs", 2);
%!test agree_by_element (@jumps, {n});
%!test agree_by_element (@(k) chosen (k, "double") + chosen (k + 1, "once"), {n});
%!test agree_by_element (@floor, {x});
%!test agree (@arrayfun, {"collatz", n}, "outputs", 2);

## Large arrays move several elements at a time, and the last group is not whole.
%!test
%! big = single (mod (0:200002, 251));
%! got = arrayfun (@(a, b) merge (a > 100, a - b, a * 2), gpuArray (big),
%!                 gpuArray (uint8 (big)) > 9);
%! assert (gather (got), merge (big > 100, big - (big > 9), big * 2));
%! [steps, peak] = arrayfun (@collatz, gpuArray (mod (0:99999, 60) + 1));
%! [want_steps, want_peak] = arrayfun (@collatz, 1:60);
%! assert (gather ([steps; peak]), [want_steps; want_peak](:, mod (0:99999, 60) + 1));

## Inputs broadcast, and may be views, deferred values, constants or host arrays.
%!test
%! g = gpuArray (x);
%! f = @(a, b, c, d, k) a + b * c - d / k;
%! [stats, got] = counted (@() arrayfun (f, g(end:-1:1, 2), g(1, :) + 1, cat (3, 2, 3),
%!                                       ones (6, 10, "gpuArray"), 4));
%! assert (got, x(end:-1:1, 2) + (x(1, :) + 1) .* cat (3, 2, 3) - 0.25);
%! assert (stats.host_fallbacks, 0);
%! assert (gather (arrayfun (@(a) a + 1, circshift (g', 1))), circshift (x', 1) + 1);
%!test agree_by_element (@plus, {x, x'});
%!test agree_by_element (@(a) single (a), {zeros(0, 3, "single")});

## Variables change their class as they do on the host.
%!function [total, last] = series (a, count)
%!  total = 0;
%!  last = false;
%!  for k = 1:count
%!    total += a / k;
%!    last = last + total;
%!  endfor
%!endfunction

%!function y = rectified (a)
%!  y = 0.1;
%!  if (a > 0)
%!    y = a;
%!  endif
%!endfunction

%!function y = clipped (y, top)
%!  y(y > 1) = top;
%!endfunction

%!test agree_by_element (@clipped, {int8(x), n / 7});
%!test agree_by_element (@clipped, {[0, 2], single([5, 6])}, "fallback", true);
%!test agree_by_element (@series, {single(x), n}, "outputs", 2);
%!test agree_by_element (@series, {int8(10 * x), n}, "outputs", 2);

## The first element decides the class of the results.
%!test
%! for first = [-1, 1]
%!   agree_by_element (@rectified, {single([first, x(1, :)])});
%!   agree_by_element (@rectified, {int16([first, x(1, :)])});
%! endfor
%! agree_by_element (@(a) merge (a > 0, a, false), {[1, -1, 2]});
%! agree_by_element (@(a) merge (a > 0, a, false), {[-1, 1]}, "fallback", true);

## Numbers turn complex, and real again, element by element.
%!function [y, was_real] = root_and_back (a)
%!  root = sqrt (a);
%!  was_real = isreal (root);
%!  y = root * root;
%!  if (y < 0)
%!    y = mod (y, 3) + int8 (y);
%!  endif
%!  y = double (y);
%!endfunction

%!test
%! agree_by_element (@(a) sqrt (a) + 1, {abs(x)});
%! agree_by_element (@(a) sqrt (a) + 1, {x});
%!test agree_by_element (@root_and_back, {[4, -9, Inf, -16, 0]}, "outputs", 2);
%!test agree_by_element (@(z) deal (z * z, z > -3, iscomplex (z), isreal (complex (z)), z'),
%!                       {[Inf, -2, 1i, 3 - 4i]}, "outputs", 5);
%!test agree_by_element (@(a) complex (a, 0), {x});

## Ranges count as the host's do, rounding included.
%!function [count, total, last] = walk (first, step, limit)
%!  count = total = last = 0 * (first + step + limit);
%!  for k = first:step:limit
%!    count++;
%!    total += k;
%!    last = k;
%!  endfor
%!endfunction

%!test
%! [first, step, limit] = ndgrid ([0, 1, -0.7, 1.85], [0, 1, -1, 0.1, -0.3, 1 / 3, 0.05],
%!                                [0, 0.3, 1, 1.9, -2.5, 3, 4 - 2 * eps]);
%! agree_by_element (@walk, {first, step, limit}, "outputs", 3);
%! agree_by_element (@walk, {single(first), step, limit}, "outputs", 3);
%!test agree_by_element (@walk, {uint8([1, 9, 250, 4]), [2, -4, 1, 1], [8, 0, 255, 3]},
%!                       "outputs", 3);

%!function total = over_literals (a, weights)
%!  total = 0;
%!  for k = 1:3, total += k * a; endfor
%!  for k = 0.5:-0.1:0.1, total += k; endfor
%!  for k = 3:2, total += 100; endfor
%!  for k = 4:4, total += k; endfor
%!  for k = [7, 9, 2], total = total / 2 + k; endfor
%!  for k = weights, total = total / 2 + k; endfor
%!  for k = a, total += k; endfor
%!  total += (2:2:8)(3);
%!endfunction

%!test agree_by_element (@(a) over_literals (a, n), {x(1, :)});
%!test
%! weights = x(2, :);
%! agree_by_element (@(a) over_literals (a, weights), {x});

## Counts compare as doubles do, and go beyond int32.
%!function bits = compared (limit)
%!  bits = 0;
%!  for k = -2:2
%!    bits = 2 * (2 * (2 * (2 * bits + (k < limit)) + (k <= limit)) + (k > limit)) + (k >= limit);
%!    bits = 2 * (2 * (2 * (2 * bits + (limit < k)) + (limit <= k)) + (limit > k)) + (limit >= k);
%!    bits = 2 * (2 * bits + (k == limit)) + (1 - k != k - 1);
%!  endfor
%!endfunction

%!function count = far (limit)
%!  count = -3;
%!  while (count > -limit)
%!    count -= 64;
%!  endwhile
%!endfunction

%!test agree_by_element (@compared, {[-Inf, -1e10, -1.5, -1, -0, 0.5, 1, 2, 2^31, Inf, NaN]});
%!assert (gather (arrayfun (@far, gpuArray ([100, 2^32]))), [-131, -2^32 - 3])

## Near the limit, and at the ends of the range, a magnitude is computed in full.
%!test
%! z = [3 + 4i, 5 * (1 + [-2:2, -64, 64] * eps), 1e200i, 1e-200i, complex(Inf, NaN), NaN, 1 + 1i];
%! agree_by_element (@(z) deal (abs (z) <= 5, abs (z) > 5, abs (z) == 5, z * z), {z}, "outputs", 4);
%! agree_by_element (@(z) z ^ 2, {[z, 1e200 + 1i]});

## Captured values and arrays, also as arguments and fields.
%!function y = laplacian (A, row, column)
%!  [height, width] = size (A);
%!  y = -4 * A(row, column) + A(max (row - 1, 1), column) + A(min (row + 1, height), column) ...
%!      + A(row, mod (column - 2, width) + 1) + A(row, min (column + 1, end));
%!endfunction

%!test
%! [row, column] = ndgrid (1:6, 1:10);
%! agree_by_element (@(r, c) laplacian (x, r, c), {row, column});
%! g = gpuArray (x')';
%! assert (gather (arrayfun (@(r, c) laplacian (g, r, c), gpuArray (int32 (1:6))', 1:10)),
%!         arrayfun (@(r, c) laplacian (x, r, c), row, column));
%!test
%! A = reshape (int16 (n), 3, 4, 5);
%! steps = 1:0.5:40;
%! agree_by_element (@(k) A(k) + A(2, end) + A(3, 1, 5, true) + numel (A) * size (A, 3) ...
%!                        + ndims (A) + rows (A) * columns (A) + length (A) + steps(k), {n});
%!test
%! model = struct ("gain", single (2), "inner", struct ("table", x), "shape", @(a) a * a,
%!                 "name", {{}});
%! apply = @(f, m, k) f (m.inner.table(k));
%! agree_by_element (@(k) model.gain * model.shape (k) + apply (@abs, model, k), {n});

## Constants, classes and Octave's own files.
%!function y = with_defaults (a, b, c = 3)
%!  narginchk (1, 3);
%!  if (nargin < 2)
%!    b = ones (1, class (a));
%!  endif
%!  [~, exponent] = log2 (a);
%!  y = b + c * exponent + nargout;
%!endfunction

%!test agree_by_element (@(a) with_defaults (a) + with_defaults (a, 2, 1), {single(x)});
%!test
%! f = @(a) deal (pi, e ("single"), -Inf, NaN, eps, eps (a), eps ("single"), realmin, 2i, j, true,
%!                realmax ("single"), flintmax, intmin ("int64"), intmax, intmax ("uint64"), 0x1F,
%!                zeros (1, 1, "like", a), cast (a, "uint8"), isa (a, "float"), isa (a, "double"),
%!                strcmp (class (a), "single"), uint64 (18446744073709551613), isscalar (a),
%!                bitshift (uint8 (a), -1), hypot (3 * a, 4 * a, 0) > 0, feval (@minus, a, 1), [a]);
%! agree_by_element (f, {single([1, 300, -2])}, "outputs", 28);
%!test agree_by_element (@(a) deg2rad (a) + sec (a) + acot (a), {x}, "ulps", 8, "scale", 10);
%!test agree_by_element (@sind, {single(0:45:720)}, "ulps", 4);

## Errors that depend on the data are the host's, for the first element that has one.
%!function y = guarded (a)
%!  if (a < 0)
%!    error ("guarded:negative", "%g is negative", a);
%!  elseif (a > 1 | a != 0.5)
%!    y = a;
%!  endif
%!endfunction

%!test
%! for a = {[1, 2], [1, -2, -3], [3, 0.5, -1]}
%!   agree_by_element (@guarded, a);
%! endfor
%!test
%! for k = {[1, 61], [2, 0], 1.5, [1, NaN], -1, 2^53, Inf}
%!   agree_by_element (@(k) x(k), k);
%! endfor
%!test
%! g = gpuArray (x);
%! fail ("arrayfun (@(r) g(r, 2), gpuArray (1:7))", '\(7,_\): out of bound');
%! nothing = [];
%! agree_by_element (@(k) nothing(k), {1});
%!test agree_by_element (@(a) a && true, {[1, NaN]});
%!test agree_by_element (@(a, b) a + b, {int8(1), int16(1)});
%!test agree_by_element (@guarded, {1, 2});
%!test agree_by_element (@guarded, {1}, "outputs", 2);

## An element that would never end is not waited for after an earlier one has failed.
%!function y = endless (a)
%!  assert (a != 3, "three");
%!  y = 0;
%!  while (a > 3)
%!    y++;
%!  endwhile
%!endfunction

%!error <three> arrayfun (@endless, gpuArray (1:100000))
%!test assert (gather (arrayfun (@endless, gpuArray ([1, 2]))), [0, 0]);

## Options.
%!test
%! agree (@arrayfun, {@guarded, [1, 2], "uniformoutput", true}, "device", 2);
%! agree (@arrayfun, {@guarded, [1, 2], "ErrorHandler", @(failure, a) 0}, "device", 2);
%! agree (@arrayfun, {@guarded, [1, -2], "Er", @(failure, a) failure.index}, "device", 2,
%!        "fallback", true);
%! agree (@arrayfun, {@guarded, [1, 2], "Other", true}, "device", 2);
%! cells = arrayfun (@(a, b) [a, b], gpuArray ([1, 2]), [3; 4], "UniformOutput", false);
%! assert (cellfun (@gather, cells, "UniformOutput", false), {[1, 3], [2, 3]; [1, 4], [2, 4]});

## Random numbers come from the device's generator, afresh for each element and each draw.
%!function total = drunk (steps)
%!  total = 0;
%!  for k = 1:steps
%!    total += randn ();
%!  endfor
%!endfunction

%!test
%! gpurng (5);
%! want = gather ([rand(1, 9, "gpuArray"), rand(1, 9, "gpuArray")]);
%! gpurng (5);
%! draw = @() gather (arrayfun (@(a) rand, gpuArray (1:9)));
%! assert ([draw(), draw()], want);
%!test
%! gpurng (1);
%! ends = gather (arrayfun (@drunk, 25 * ones (1, 20000, "gpuArray")));
%! assert ([mean(ends), std(ends)], [0, 5], 0.15);
%!test
%! gpurng (2);
%! [dice, small] = arrayfun (@(k) deal (randi ([-1, k], "int8"), rand (1, "single")),
%!                           gpuArray (4 * ones (1, 6000)));
%! assert ({underlyingType(dice), underlyingType(small)}, {"int8", "single"});
%! assert (histc (gather (double (dice)), -1:4), 1000 * ones (1, 6), 120);
%!assert (unique (gather (arrayfun (@(a) randi ([3, 5]), gpuArray (1:200)))), 3:5)
%!error <bound> arrayfun (@(a) x(randi (61)), gpuArray (1:2000))
