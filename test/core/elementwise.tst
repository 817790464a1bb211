## Casts, and the element-wise functions that are more than a row of the table of operations.

%!shared x, z, u
%! x = reshape (sample_values ("double", "ordinary", 60), 6, 10);
%! z = reshape (sample_values ("complex double", "ordinary", 60), 6, 10);
%! u = uint8 (mod (reshape (1:60, 6, 10) * 37, 256));

## Every cast. The results are computed together, and then compared.
%!test
%! classes = cellfun (@str2func, element_types ()(2:11), "UniformOutput", false);
%! for type = element_types ()(1:11)
%!   values = sample_values (type{1}, "special");
%!   moved = gpuArray (values);
%!   results = cellfun (@(f) f (moved), classes, "UniformOutput", false);
%!   compute_together (results);
%!   for k = 1:numel (classes)
%!     assert (disagreement (results{k}, classes{k} (values)), "");
%!     for value = values([1, 2, end])'
%!       agree (classes{k}, {value});
%!     endfor
%!   endfor
%! endfor

%!test
%! for f = {@single, @double, @logical, @int8}
%!   agree (f{1}, {z});
%!   agree (f{1}, {complex(single (x), 0)});
%! endfor
%! agree (@single, {[1, 2 + 1e-60i]});
%! agree (@(x) double (single (x)), {x});
%! agree (@(x) int8 (sqrt (x)), {abs(x)});
%! agree (@(x) int8 (sqrt (x)), {x});

## Errors that depend on the data are raised at once, and change nothing.
%!test
%! g = gpuArray ([1, NaN, 0]);
%! for f = {@not, @logical, @(g) g & 1, @(g) 0 | g, @(g) xor (g, 1), @(g) merge (g, 1, 2)}
%!   fail ("f{1} (g)", "NaN");
%!   fail ("f{1} (0 ./ g([1, 3]))", "NaN");
%! endfor
%! fail ("gcd (g(1) + [1, 0.5], 2)", "must be integers");
%! fail ("bitshift (1, g(1) + [1, 0.5])", "integers");
%! assert (gather (g), [1, NaN, 0]);

%!test
%! agree (@angle, {z}, "ulps", 4);
%! agree (@gammaln, {abs(x) + 3}, "ulps", 8);
%! agree (@isna, {[NA, NaN, -NA, 1]});
%! agree (@isna, {[NA("single"), NaN, 1]});
%! agree (@complex, {x});
%! agree (@complex, {z});
%! agree (@hypot, {x, 2, x(:, 1)}, "ulps", 4);
%! agree (@gcd, {[12, 30, -45], 18, [6; 4]});
%! agree (@xor, {x > 0, x > 1, x < 2});
%! agree (@gcd, {[12, 30], [18, 4]}, "outputs", 3, "fallback", true);

%!test
%! for type = {"double", "single"}
%!   agree (@log2, {sample_values(type{1}, "special")}, "outputs", 2);
%! endfor
%! agree (@log2, {u}, "outputs", 2);
%! agree (@log2, {z}, "outputs", 2, "fallback", true);

## Scripts count on these being exact.
%!test
%! for type = {@double, @single}
%!   assert (gather (log2 (gpuArray (type{1} (2 .^ (-100:100))))), type{1} (-100:100));
%!   assert (gather (log10 (gpuArray (type{1} (10 .^ (0:10))))), type{1} (0:10));
%!   assert (gather (2 .^ gpuArray (type{1} (-100:100))), type{1} (2 .^ (-100:100)));
%!   assert (gather (10 .^ gpuArray (type{1} (0:10))), type{1} (10 .^ (0:10)));
%!   assert (gather (gpuArray (type{1} (-40:40)) .^ 4), type{1} ((-40:40) .^ 4));
%! endfor
%! assert (gather (gamma (gpuArray (1:23))), cumprod ([1, 1:22]));
%! agree (@power, {2, -1074:1023});
%! agree (@power, {10, -22:22});
%! agree (@power, {(1:40) .^ 2, 0.5});
%! agree (@log10, {10 .^ (-22:22)});

## The inverses are right to rounding far into the tails, where the host's are not.
%!test
%! y = linspace (0.5, 26, 300);
%! assert (gather (erfcinv (gpuArray (erfc (y)))), y, -8 * eps);
%! tail = 2 .^ -(2:52);
%! assert (gather (erfinv (gpuArray (1 - tail))), gather (erfcinv (gpuArray (tail))), -16 * eps);

%!test
%! for type = {"uint8", "int8", "uint32", "int64", "uint64", "single", "double"}
%!   values = sample_values (type{1}, "special");
%!   values = values(isinteger (values) | abs (values) < 2^40);
%!   [bits, count] = ndgrid (values, [-31, -9, -1, 0, 1, 7, 8, 23, 31, 32, 53, 63, 64, 100]);
%!   agree (@bitshift, {bits, count});
%! endfor
%! agree (@bitshift, {u, -2}, "device", 1);
%! agree (@bitshift, {1, int8(0:5)}, "device", 2);
%! agree (@bitshift, {u, 0.5});
%! agree (@bitshift, {u, 1:10});
%! agree (@bitshift, {u > 9, 1});
%! agree (@bitshift, {u, 1, 4}, "fallback", true);
%! assert (gather (bitshift (gpuArray (uint8 ([255, 255])), [-32, -64])), uint8 ([0, 0]));

%!test
%! agree (@bitcmp, {u});
%! agree (@bitcmp, {double(u), 8}, "device", 1);
%! agree (@bitget, {u, 3}, "device", 1);
%! agree (@bitset, {u, 3}, "device", 1);
%! agree (@lcm, {int32(u), int32(12)});
%! for rounding = {"fix", "floor", "ceil", "round"}
%!   agree (@idivide, {int32(9 * x), int32(7), rounding{1}}, "device", 1);
%!   agree (@idivide, {int32(90 * x), int32(u) - 99, rounding{1}});
%! endfor

%!test
%! for type = {"uint8", "int16", "uint32", "single", "double", "single complex", "logical", "none"}
%!   for values = {u(:, 1:4)(:), x(1, :), z, 1, zeros(0, 0), zeros(1, 0), u(1:3), ones(1, 1, 2)}
%!     agree (@typecast, {values{1}, type{1}});
%!   endfor
%! endfor
%! agree (@(u) typecast (u(2:9), "uint32") + 1, {u});
%! agree (@(u) typecast (u(5:12), "uint32") + 1, {u});
%! agree (@(x) typecast (sqrt (x), "double"), {x});
%! agree (@typecast, {[1, 0], "double complex"});

%!test
%! g = gpuArray (u(:));
%! words = typecast (g, "uint32");
%! g(2) = 0;
%! assert (gather (words), typecast (u(:), "uint32"));
%! words(3) = 0;
%! assert (gather (g), [u(1); 0; u(3:end)']);

%!test
%! for f = {@minus, @ldivide, "max", @lt, @(p, q) (p - q) .^ 2 + abs (q) ./ 2.5e1, @(p, q) p}
%!   agree (@bsxfun, {f{1}, x(:, 1), x(1, :)});
%! endfor
%! agree (@bsxfun, {@minus, x, x(1, :)}, "device", 3);
%! agree (@bsxfun, {@times, reshape(x, 6, 1, 10), 2});
%! agree (@bsxfun, {@bitand, u(:, 1), u(1, :)});
%! agree (@bsxfun, {@plus, zeros(0, 1), x(1, :)});
%! agree (@bsxfun, {@plus, x, x'});

## These mean something else on whole arrays.
%!test
%! square = x(:, 1:6);
%! for f = {@(p, q) p * q, @(p, q) p - max (p) + q, @(p, q) p + q + p(1), @(p, q) q + abs (p)(1), ...
%!          @(p, q) q + p - mean (p)}
%!   agree (@bsxfun, {f{1}, square, square(1, :)}, "fallback", true);
%! endfor

## Octave's own files, on the rows of the table.
%!test
%! positive = abs (x) + 0.5;
%! for f = {@sec, @csc, @cot, @sech, @acot, @deg2rad, @pow2, @realsqrt, @reallog, @nextpow2, ...
%!          @(x) nthroot (x, 5), @(x) pow2 (x, 3), @(x) pow2 (x, -9 * x), ...
%!          @(x) realpow (x, 1.5), @(x) polyval (1:3, x)}
%!   agree (f{1}, {positive}, "ulps", 8);
%! endfor
%! for f = {@sind, @cosd, @rescale, @(x) beta (x, 2)}
%!   agree (f{1}, {single(positive)}, "ulps", 32, "scale", 1);
%! endfor
%! agree (@sinc, {positive}, "ulps", 4);
%! agree (@cart2pol, {x, positive}, "outputs", 2, "ulps", 4);
%! agree (@realsqrt, {x});

%!test
%! x = [0, -0, NaN, Inf, 1e-30, linspace(-38, 38, 20001)];
%! for y = {x, complex(x(5:end), 0.3), single(complex (x(5:end), 0.3)), single(3 * x)}
%!   want = sinc (y{1});
%!   assert (gather (sinc (gpuArray (y{1}))), want, 8 * eps (class (y{1})) * abs (want));
%! endfor

## A C library that rounds every sine correctly is not the one that single-precision sinc follows.
%!testif ; any (sin (single (1:5000) / 64) != single (sin ((1:5000) / 64)))
%! x = single (linspace (-38, 38, 20001));
%! assert (gather (sinc (gpuArray (x))), sinc (x));

## Octave 7 takes such a divisor for a fraction, and gives 0.
%!test
%! for top = {flintmax("double"), flintmax("single")}
%!   x = top{1} - 10;
%!   assert (gather ([mod(gpuArray (x), x + 1), rem(gpuArray (-x), x + 1)]), [x, -x]);
%! endfor
