## Values turn complex, and real again, as they do on the host, wherever in an expression that is.

%!shared x, z
%! x = [4, -9, 0.25; -1, 16, 2];
%! z = complex (x, [1, 0, -2; 0, 3, 0]);

## Promotion in the middle of a fused expression, and what follows it.
%!test
%! for f = {@(x) 2 * sqrt (x) + x, @(x) abs (sqrt (x)) + 1, @(x) real (log (x) .* x), ...
%!          @(x) tanh (sqrt (x) + 1), @(x) single (sqrt (x)) * 2, @(x) sqrt (x) > 1, ...
%!          @(x) sqrt (x) == 2, @(x) max (sqrt (x), 1.5), @(x) sqrt (x) .^ 2 + 1i, ...
%!          @(x) 1 ./ sqrt (x), @(x) angle (sqrt (x)), @(x) merge (x > 0, sqrt (x), 0), ...
%!          @(x) sign (sqrt (x)), @(x) hypot (sqrt (x), 1), @(x) sqrt (x) & 1}
%!   agree (f{1}, {x}, "ulps", 16);
%!   agree (f{1}, {abs(x)}, "ulps", 16);
%! endfor

## Several checks in one kernel: only the first fails, only the last, or one after another.
%!test
%! for f = {@(x) sqrt (x) + log (x + 10), @(x) sqrt (x + 10) + log (x), ...
%!          @(x) log (sqrt (x + 9) - 1), @(x) sqrt (log (x)), @(x) acos (real (sqrt (x)))}
%!   agree (f{1}, {x}, "ulps", 16);
%! endfor

## The consumer is not a map.
%!test
%! for f = {@(x) sum (sqrt (x)), @(x) cumsum (sqrt (x), 2), @(x) max (sqrt (x)), @(x) sqrt (x)', ...
%!          @(x) sqrt (x)(:), @(x) sqrt (x)(1, [1, 3]), @(x) [sqrt(x), x], @(x) sqrt (x)(x < 0), ...
%!          @(x) sqrt (x(:, 1)) + x(1, :), @(x) sqrt (x(2)) * x}
%!   agree (f{1}, {x}, "ulps", 2);
%! endfor

## A node that several variables share is promoted for all, whichever is computed first.
%!function [a, b, root] = shared_root (x)
%!  root = sqrt (x);
%!  a = root + 1;
%!  b = abs (root) .* root;
%!endfunction

%!test
%! want = nthargout (1:3, @shared_root, x);
%! for order = perms (1:3)'
%!   got = nthargout (1:3, @shared_root, gpuArray (x));
%!   for k = order'
%!     assert (disagreement (got{k}, want{k}, 4), "");
%!   endfor
%! endfor

%!function y = assigned (x)
%!  y = x;
%!  y(:, 2) = sqrt (y(:, 2));
%!endfunction

%!test agree (@assigned, {x});

## Narrowing, and the operations that can tell.
%!test
%! for f = {@(z) z - 1i * imag (z), @(z) z .* conj (z), @(z) z + conj (z) < 0, ...
%!          @(z) sqrt (conj (z + conj (z))), @(z) angle (-(z + conj (z))), @(z) 1 ./ (z - z), ...
%!          @(z) max (z + conj (z), 1), @(z) mod (z + conj (z), 3), @(z) int8 (z + conj (z)), ...
%!          @(z) (z + conj (z)) * int8 (2), @(z) floor (z / 8 + 0.5i), @(z) z(2, [1, 3])}
%!   agree (f{1}, {z}, "ulps", 4);
%! endfor

%!test
%! g = gpuArray (z);
%! assert ([isreal(g), isreal(g - g), isreal(g + 0), isreal(g(:, []))], [false, true, false, true]);
%! assert ([iscomplex(sqrt (real (g))), iscomplex(sqrt (abs (g)))], [true, false]);

## complex (x, 0) stays complex until the next operation.
%!test
%! for f = {@(x) complex (x, 0), @(x) complex (x, 0) + 0, @(x) complex (x, 0)', ...
%!          @(x) complex (x, 0)(:), @(x) sqrt (complex (x, -0)), @(x) complex (x, 0) < 1, ...
%!          @(x) complex (sqrt (abs (x)), 0), @(x) +complex (x, 0), @(x) double (complex (x, 0))}
%!   agree (f{1}, {x}, "ulps", 2);
%! endfor

## A real-only operation on a value that turns complex fails at once.
%!test
%! for f = {@(x) mod (sqrt (x), 2), @(x) atan2 (sqrt (x), 1), @(x) gamma (log (x)), ...
%!          @(x) sqrt (x) + int8 (1), @(x) sqrt (x) < int8 (1)}
%!   agree (f{1}, {x});
%! endfor

## Staying real costs no second kernel, whatever follows the check.
%!test
%! g = gpuArray (abs (x));
%! before = gpuStats ().launches;
%! gather (erfc (log (g)) + tanh (sqrt (g)) .* erf (g .^ 1.5) + sin (acosh (g + 1)));
%! assert (gpuStats ().launches - before, 1);
