## Matrix products and powers.

%!test
%! for kind = 1:4
%!   a = sample_matrix (kind, [37, 21]);
%!   b = sample_matrix (kind, [21, 18]);
%!   agree_in_norm (@mtimes, {a, b});
%!   agree_in_norm (@(a, b) a' * b, {a', b});
%!   agree_in_norm (@(a, b) a * b', {a, b'});
%!   agree_in_norm (@(a, b) a.' * b.', {a.', b.'});
%!   agree_in_norm (@mtimes, {a, b(:, 1)});
%!   agree_in_norm (@(v, b) v' * b, {b(:, 1), b});
%!   agree_in_norm (@(a, r) a * r', {a, a(1, :)});
%!   agree_in_norm (@(a) a * a(3, :).', {a});
%!   agree_in_norm (@(a) a(3, :) * a.', {a});
%!   agree_in_norm (@(a) a(3, :) * a', {a});
%!   agree_in_norm (@(a) a(:, 3).' * a, {a});
%!   agree_in_norm (@(a) a' * a(:, 3), {a});
%! endfor

%!test
%! a = sample_matrix (1, [9, 7]);
%! for b = {sample_matrix(2, [7, 5]), sample_matrix(4, [7, 5]), sample_matrix(1, [7, 5]) > 0}
%!   agree_in_norm (@mtimes, {a, b{1}});
%!   agree_in_norm (@mtimes, {a, b{1}}, "device", 2);
%! endfor
%! agree_in_norm (@mtimes, {a > 0, a' > 0});
%! agree_in_norm (@(a, b) sqrt (a) * b, {a, a'});
%! agree_in_norm (@mtimes, {[1i, 2i; 3i, 4i], [1i, 0; 2i, 1i]});

## Inner and outer products need no library.
%!test
%! for kind = [1, 4]
%!   v = sample_matrix (kind, [300, 1]);
%!   agree_in_norm (@(v) v' * v, {v});
%!   agree_in_norm (@(v, w) v.' * (w + 1), {v, v});
%!   agree_in_norm (@(v, w) v * w', {v, v(1:7)});
%! endfor
%! agree (@mtimes, {[0; -1; Inf], [-2, 0]});
%! agree (@mtimes, {[true, true], [true; true]});

%!test
%! a = sample_matrix (3, [20, 30]);
%! agree_in_norm (@(a) a(2:9, 3:2:21) * a(4:13, 5:8), {a});
%! agree_in_norm (@(a) a(1:2:end, end:-1:11) * a(:, [3, 1, 1]), {a});
%! agree_in_norm (@(a) a(3, 1:20) * a, {a});
%! agree_in_norm (@(a) repmat (a(:, 1), 1, 20) * circshift (a, 3), {a});
%! agree_in_norm (@(a) conj (a) * a.', {a});

%!test
%! a = gpuArray (sample_matrix (3, [40, 50]));
%! b = gpuArray (sample_matrix (3, [40, 50], 1));
%! ## Two slices may both be real, which takes a look.
%! for f = {@() a' * b, @() a * b.', @() a(2:9, 3:2:21) * b(4:13, 5:8), @() a(3:9, :)' * b(1:7, 2);
%!          0, 0, 1, 1}
%!   gpuStats ("reset");
%!   before = gpuStats ().bytes_in_use;
%!   product = f{1} ();
%!   assert ([gpuStats().launches, gpuStats().peak_bytes - before],
%!           [1 + f{2}, 16 * numel(product)]);
%! endfor

%!test
%! for kind = 1:4
%!   a = gpuArray (sample_matrix (kind, [700, 33]));
%!   assert (ishermitian (gather (a' * a)) && ishermitian (gather (a * a')));
%!   assert (issymmetric (gather (a.' * a)));
%!   agree_in_norm (@(a) a' * a, {gather(a)});
%!   agree_in_norm (@(a) a.' * a, {gather(a)});
%! endfor

## Small results of very long sums. Whole numbers make every grouping exact.
%!test
%! for depth = [2^18, 2^18 + 2049]
%!   a = single (mod (reshape (1:5 * depth, [], 5) .^ 2, 7) - 3);
%!   for f = {@(a, t) a' * a, @(a, t) t * a(:, 2:4), @(a, t) t(2:3, :) * t', ...
%!            @(a, t) a(:, 1:2:5)' * t', @(a, t) double (a)' * double (a(:, 1:2))}
%!     agree (f{1}, {a, a'});
%!   endfor
%! endfor
%! a = single (mod (reshape (1:70 * (2^18 + 3), [], 70) .^ 2, 5) - 2);
%! for f = {@(a) a' * a(:, 1:33), @(a) a(2:end, 1:17)' * a(1:end-1, 3:15), @(a) a(:, 1:9)' * a(:, 2:3), ...
%!          @(a) double (a(:, 1:16))' * double (a(:, 5:20))}
%!   agree (f{1}, {a});
%! endfor

## A large matrix that is an expression is not stored for a product with a vector, and gives the
## same bits if it has been.
%!test
%! for kind = 1:2
%!   a = sample_matrix (kind, [1030, 1030]);
%!   x = sample_matrix (kind, [1030, 1]);
%!   [g, v] = deal (gpuArray (a), gpuArray (x));
%!   for scaled = {@(a) 1.2 * a, @(a) 1.2 * a', @(a) -a / 3}
%!     for product = {@(m, x) m * x, @(m, x) x' * m}
%!       f = @(a, x) product{1} (scaled{1} (a), x);
%!       agree_in_norm (f, {a, x});
%!       gpuStats ("reset");
%!       before = gpuStats ().bytes_in_use;
%!       fused = gather (f (g, v));
%!       assert (gpuStats ().launches == 1 && gpuStats ().peak_bytes - before < sizeof (a) / 2);
%!       stored = scaled{1} (g);
%!       wait (gpuDevice ());
%!       assert (gather (product{1} (stored, v)), fused);
%!       clear stored;
%!     endfor
%!   endfor
%! endfor

## The scale meets each element before the sum, as on the host.
%!test
%! a = ones (1024);
%! a(1:4, 1:2) = [0, 1; 2^1000, -2^1000; 2^1023, 2^1023; Inf, 1];
%! for scale = [0, Inf, NaN, 2^100, 2^-100]
%!   agree (@(a, x) scale * a * x, {a, [1; 1; zeros(1022, 1)]});
%!   agree (@(a, x) x' * (scale * a'), {a, [1; 1; zeros(1022, 1)]});
%! endfor
%! agree (@mtimes, {a > 0, true(1024, 1)});
%! agree (@mtimes, {a, ones(1024, 1, "single")});

## A second product stores the matrix.
%!test
%! m = exp (gpuArray (1:1024) - gpuArray (1:1024)');
%! v = gpuArray (ones (1024, 1));
%! before = gpuStats ().bytes_in_use;
%! assert (gather (m * v), gather (m * v));
%! assert (gpuStats ().bytes_in_use - before > 7 * numel (m));

## The zeros of diagonal and permutation matrices take no part.
%!test
%! warning ("off", "Octave:singular-matrix", "local");
%! for a = {[1, Inf, 3; 4, 5, NaN; 7, 8, 9], single([1, 2i, 3; 4, 5, 6; 7, 8, 9])}
%!   for s = {diag([2, 0, -4]), eye(3)(:, [2, 3, 1])}
%!     for f = {@(a, s) a * s, @(a, s) s * a, @(a, s) a / s, @(a, s) s \ a, @(a, s) s * a(:, 1)}
%!       agree (f{1}, [a, s], "device", 1, "ulps", 1);
%!     endfor
%!   endfor
%! endfor
%! agree_in_norm (@mrdivide, {eye(2), [1, 2; 3, 4]}, "device", 2);
%! agree (@mtimes, {eye(2), ones(3)}, "device", 2);

## TF32 would drop the low bits.
%!test
%! a = single (1 + (1:512)' .* (1:512) * 2 ^ -23);
%! agree (@mtimes, {a, full(eye (512, "single"))});

%!test
%! agree (@mtimes, {zeros(3, 0), zeros(0, 4, "single")});
%! agree (@mtimes, {zeros(0, 3), ones(3, 4)});
%! agree (@mtimes, {zeros(1, 0), zeros(0, 1)});
%! agree (@mtimes, {ones(2, 3), ones(2, 3)});
%! agree (@(a, b) a' * b, {ones(2, 3), ones(3, 3)});
%! agree (@mtimes, {int8([1, 2]), int8([3; 4])}, "fallback", true);
%! agree (@mtimes, {ones(2, 2, 2), ones(4, 1)}, "fallback", true);

%!test
%! for kind = [1, 4]
%!   for power = [-3, -1, 0, 1, 2, 5]
%!     agree_in_norm (@mpower, {sample_matrix(kind, [9, 9]), power}, "device", 1);
%!   endfor
%! endfor
%! agree_in_norm (@mpower, {[1, 2; 3, 4], single(6)});
%! agree_in_norm (@mpower, {[true, false; true, true], 3});
%! agree_in_norm (@mpower, {[2, 1; 1, 2], 0.5}, "fallback", true);
%! agree_in_norm (@mpower, {2, [2, 1; 1, 2]}, "fallback", true);
%! agree (@mpower, {ones(2, 3), 2});
%! agree (@mpower, {ones(2), int8(2)});
%!warning <singular> gpuArray ([1, 2; 2, 4]) ^ -1;

## A large matrix that is quickly made is not kept for one product, but is for a second.
%!test
%! label = mod ((1:2^17)' .^ 2, 61) + 1;
%! x = mod ((1:2^17)' + [0, 1], 5);
%! [g, member] = deal (gpuArray (x), double (label == 1:64));
%! made = double (gpuArray (label) == 1:64);
%! before = gpuStats ().bytes_in_use;
%! assert (gather (made' * g), member' * x);
%! assert (gather (sum (made)), sum (member));
%! assert (gpuStats ().bytes_in_use - before < sizeof (member) / 2);
%! assert (gather (made * g(1:64, :)), member * x(1:64, :));
%! assert (gpuStats ().bytes_in_use - before > sizeof (member) / 2);
