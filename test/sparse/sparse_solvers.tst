## Solving with sparse gpuArrays: backslash, incomplete factors, eigs and Octave's iterations.

%!function A = diffusion (side)
%!  line = spdiags (ones (side, 1) * [-1, 2.5, -1], -1:1, side, side);
%!  A = kron (line, speye (side)) + kron (speye (side), line);
%!endfunction

%!function agree_solving (A, B, varargin)
%!  agree_sparse (@mldivide, {A, B}, "ulps", 256, "scale", 1, varargin{:});
%!endfunction

%!shared A, drift, b
%! A = diffusion (36);
%! drift = A + triu (A, 1) / 2;
%! b = cos ((1:rows (A))');

%!test
%! for T = {tril(drift), triu(drift), diag(diag(A))}
%!   agree_solving (T{1}, [b, 1 - b]);
%! endfor
%! agree_sparse (@(t, x) x' / t', {tril(drift), b}, "ulps", 256, "scale", 1);
%! agree_solving (diag (diag (A)), drift);

%!test
%! agree_solving (A, [b, 0 * b]);
%! agree_solving (A - speye (rows (A)) * 0.95, b, "scale", 10);
%! agree_solving (drift, b);
%! agree_solving (tril (triu (drift, -1), 1), b);
%! agree_solving (drift(1:40, 1:40), b(1:40));
%! agree_solving (drift(1:40, 1:30), b(1:40));

%!testif ; on_gpu ()
%! n = 50000;
%! v = cos ((1:n)');
%! agree_solving (spdiags ([v, 3 + v], -1:0, n, n), v);
%! agree_solving (spdiags ([v, v, 6 + v, -v, v], -2:2, n, n), [v, 1 - v]);
%! agree_solving (A + 1i * speye (rows (A)), b);
%! agree_solving (tril (A) + 1i * speye (rows (A)), b);
%! agree_sparse (@ilu, {drift + 1i * A'}, "ulps", 64);
%! large = diffusion (700);
%! v = cos ((1:rows (large))');
%! agree_solving (tril (large), [v, 1 - v, v .^ 2]);
%! agree_solving (triu (large), v + 1i);
%! agree (@(a) nonzeros (ichol (a)), {large}, "ulps", 16);
%! agree (@(a) nonzeros (nthargout (2, @ilu, a, struct ("milu", "row"))), {large}, "ulps", 256);

## A matrix keeps its factors, apart from those of its transpose, and loses them when it changes.
%!test
%! band = @(n, width) spdiags (cos ((1:n)' * (1:2*width+1)) + 3 * width * (-width:width == 0),
%!                             -width:width, n, n);
%! for S = {band(300, 1), band(700, 3), band(512, 2) + 1i * band(512, 1), band(40, 5)}
%!   [S, g, v] = deal (S{1}, gpuArray (S{1}), b(1:rows (S{1})));
%!   first = counted (@() g \ v);
%!   [second, got] = counted (@() g \ (1 - v));
%!   assert (got, S \ (1 - v), 1e-13);
%!   assert (second.launches < first.launches && second.host_fallbacks == 0);
%!   assert (gather (g \ [v, v .^ 2]), S \ [v, v .^ 2], 1e-13);
%!   assert (gather (v.' / g), v.' / S, 1e-13);
%!   assert (gather (g.' \ v), S.' \ v, 1e-13);
%!   g(2, 2) = S(2, 2) = 100;
%!   assert (gather (g \ v), S \ v, 1e-13);
%! endfor
%! agree_sparse (@(a, v) [a \ v, a \ -v, a' \ v], {drift, b}, "ulps", 256, "scale", 1);

%!function x = implicit_steps (S, x, changes)
%!  for k = 1:40
%!    x = S \ (x + 1);
%!    if (changes)
%!      S = S * 1.01;
%!    endif
%!  endfor
%!  x = [x, S \ x];
%!endfunction

%!test
%! for n = [30, 400]
%!   for changes = [false, true]
%!     agree (@(s, x) implicit_steps (s, x, changes),
%!            {tril(triu (drift(1:n, 1:n), -1), 1), b(1:n)}, "ulps", 256, "scale", 1);
%!   endfor
%! endfor

## The host takes a system that is singular, and so gives its warning.
%!test
%! warning ("off", "gpuarray:host-fallback", "local");
%! singular = A - diag (sum (A, 2));
%! for T = {singular, tril(A, -1), singular(1:36, 1:36) - diag(sum(singular(1:36, 1:36), 2))}
%!   sides = T{1} * b(1:rows (T{1}));
%!   lastwarn ("");
%!   evalc ("want = T{1} \\ sides;");
%!   said = lastwarn ("");
%!   evalc ("[stats, got] = counted (@() gpuArray (T{1}) \\ sides);");
%!   told = regexprep (lastwarn (), ".*takes the slow host fallback.*", "");
%!   assert ({got, told, stats.host_fallbacks}, {want, said, 1});
%! endfor
%! agree_solving (A, b(2:end), "fallback", true);
%! agree_solving (A, single (b), "fallback", true);

%!test
%! for milu = {"off", "row", "col"}
%!   agree (@(a) ilu (a, struct ("milu", milu{1})), {drift}, "outputs", 2, "ulps", 64);
%! endfor
%! for options = {struct(), struct("michol", "on"), struct("diagcomp", 0.5)}
%!   agree_sparse (@(a) ichol (a, options{1}), {A}, "ulps", 64);
%! endfor
%! agree_sparse (@ichol, {-A}, "fallback", true);
%! agree_sparse (@ilu, {sparse([1, 1; 1, 1])}, "fallback", true);
%! agree_sparse (@ilu, {tril(A, -1)}, "fallback", true);
%! agree_sparse (@(a) ichol (a, struct ("type", "ict", "droptol", 0.01)), {A}, "fallback", true);

## Nothing of the size of a vector travels but the result.
%!test
%! [g, v] = deal (gpuArray (A), gpuArray (b));
%! for solve = {@() pcg(g, v, 1e-12, 60, ichol(g), ichol(g)'), ...
%!              @() gmres(g, v, 10, 1e-12, 10, nthargout(1:2, @ilu, g){:})}
%!   [stats, x] = counted (@() nthargout (1, 2, solve{1}));
%!   assert (x, A \ b, 1e-10);
%!   assert (stats.host_fallbacks == 0 && stats.bytes_to_host < 2 * sizeof (b));
%! endfor

%!test
%! peaks = sparse (1:4, 1:4, [30, -25, 20, -15], rows (A), rows (A));
%! for which = {"lm", "sa", "be"}
%!   agree (@(a) eigs (a, 2, which{1}), {A + peaks}, "ulps", 256);
%! endfor
%! agree (@(a) eigs (a, 3), {drift + peaks}, "ulps", 256);
%! agree (@(a) eigs (a, 2, 21), {(A + peaks)(1:60, 1:60)}, "ulps", 1024);
%! agree (@(a) eigs (@(x) a * x, rows (a), 2), {drift + peaks}, "ulps", 256);
%! agree (@(a) svds (a, 2), {(drift + peaks)(:, 1:100)}, "ulps", 256);
%! [V, D] = eigs (gpuArray (A + peaks), 3);
%! assert (gather (norm ((A + peaks) * V - V * D, 1) + norm (V' * V - eye (3), 1)) < 1e-11);
%! agree (@(a) eigs (a, 2, "no"), {A}, "fallback", true);

## A sparse host matrix is sent once, and again when it has changed.
%!test
%! v = gpuArray (b);
%! S = 3 * drift;
%! assert (counted (@() S * v).bytes_to_device > 8 * nnz (S));
%! [stats, got] = counted (@() S * v + (v' * S)');
%! assert ([stats.bytes_to_device, stats.host_fallbacks], [0, 0]);
%! assert (got, S * b + S' * b, 1e-13);
%! S(700, 700) = 1;
%! assert (gather (S * v), S * b, 1e-13);
%! S = circshift (S, 1);
%! assert (gather (S * v), S * b, 1e-13);

## A multiple of a matrix is not sorted anew for each product of a loop.
%!test
%! [g, v] = deal (gpuArray (drift), gpuArray (b));
%! launches = arrayfun (@(~) counted (@() -g * v).launches, 1:4);
%! assert (launches(end) < launches(1) / 2);
%! assert (gather (-g * v), -drift * b, 1e-13);
