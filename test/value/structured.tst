## Diagonal and permutation matrices: the host's values, and the host's kind of matrix as the result.

## Each value in ARGS that DEVICE selects is moved. NATIVE forbids the host fallback.
%!function same_kind (f, args, device = 1:numel (args), native = true)
%!  warning ("off", "Octave:singular-matrix", "local");
%!  moved = args;
%!  moved(device) = gpuArray (args(device));
%!  [want, refusal] = attempt (f, args, 1);
%!  fallbacks = gpuStats ().host_fallbacks;
%!  [got, complaint] = attempt (f, moved, 1);
%!  fault = "";
%!  if (! strcmp (complaint, refusal))
%!    fault = sprintf ("error '%s', not '%s'", complaint, refusal);
%!  elseif (isempty (refusal))
%!    kinds = {typeinfo(got{1}), typeinfo(gather (got{1})), typeinfo(want{1})};
%!    fault = disagreement (full (got{1}), full (want{1}), 8, 1);
%!    if (! isequal (kinds{:}))
%!      fault = sprintf ("%s, gathered %s, not %s", kinds{:});
%!    elseif (native && gpuStats ().host_fallbacks > fallbacks)
%!      fault = "took the host fallback";
%!    endif
%!  endif
%!  if (! isempty (fault))
%!    operands = cellfun (@(x) [mat2str(size (x)) " " typeinfo(x)], args, "UniformOutput", false);
%!    error ("%s with %s, moving %s: %s", func2str (f), strjoin (operands, ", "), mat2str (device), fault);
%!  endif
%!endfunction

%!function both_ways (f, x, y, varargin)
%!  for device = {1, 2, 1:2}
%!    same_kind (f, {x, y}, device{1}, varargin{:});
%!    same_kind (f, {y, x}, device{1}, varargin{:});
%!  endfor
%!endfunction

%!shared D, P, M, squares, all_kinds
%! D = diag ([2, 0, -3]);
%! P = eye (3)(:, [2, 3, 1]);
%! M = [1, Inf, 0; 2, 3, NaN; -0, 5, 6];
%! squares = {D, diag([1i, 4, 2]), single(D), eye(3), P};
%! all_kinds = [squares, {diag([5, 7], 2, 3), diag([5, 7], 3, 2), eye(3, 1), eye(0, 3)}];

%!test
%! others = [all_kinds, {P', diag([Inf, 1, 2]), M, single(M), M > 2, M(:, 1), M(1, :), 1:3, zeros(3, 0), ...
%!                       Inf, 2i, single(Inf), true, int8(3)}];
%! for x = all_kinds
%!   for y = others
%!     both_ways (@minus, x{1}, y{1}, ! is_octave_from (11) || size_equal (x{1}, y{1}));
%!     ## Two precisions make a full product, where libraries differ on complex infinities.
%!     if (isreal (x{1}) || ! isa (y{1}, "single") || isscalar (y{1}))
%!       both_ways (@mtimes, x{1}, y{1});
%!     endif
%!   endfor
%!   both_ways (@plus, x{1}, x{1});
%!   both_ways (@plus, x{1}, M);
%! endfor

%!test
%! for x = all_kinds([1, 2, 4:7])
%!   for y = {M, M(:, 1:2), M(1:2, :), M > 2, merge(any (strfind (typeinfo (x{1}), "perm")), P', diag ([1, 2, 0]))}
%!     for device = {1, 2, 1:2}
%!       same_kind (@mldivide, {x{1}, y{1}}, device{1});
%!       ## Octave 7 corrupts its memory when it divides a full matrix by a tall diagonal one.
%!       if (rows (x{1}) <= columns (x{1}))
%!         same_kind (@mrdivide, {y{1}, x{1}}, device{1});
%!       endif
%!     endfor
%!   endfor
%!   same_kind (@(x, s) x / s, {x{1}, 0});
%!   same_kind (@(x, s) s \ x, {x{1}, 4});
%!   same_kind (@(x, y) x' * y, {x{1}, M});
%!   same_kind (@(x, y) y * x.', {x{1}, M});
%! endfor
%! assert (gather (M(:, 1:2) / gpuArray (diag ([2, 4], 3, 2))), [M(:, 1:2) ./ [2, 4], zeros(3, 1)]);

%!test
%! for x = {diag([2, 1, -3]), diag([2 + 1i, 4, 2]), eye(3), P}
%!   for exponent = [0, 1, 2, -1, 5, -4]
%!     same_kind (@mpower, {x{1}, exponent}, 1);
%!   endfor
%! endfor
%! same_kind (@mpower, {diag([4, -9]), 0.5});

%!test
%! for x = all_kinds([1, 2, 4:7])
%!   for S = {sparse(M), sparse(M > 2), sparse(M(:, 1:2)), sparse(M(1:2, :)), sparse(3, 3)}
%!     for device = {1, 1:2}
%!       same_kind (@mtimes, {x{1}, S{1}}, device{1});
%!       same_kind (@mtimes, {S{1}, x{1}}, device{1});
%!     endfor
%!     ## With other shapes, Octave 7 gives quotients of the wrong size, and corrupts its memory in sums.
%!     if (issquare (x{1}))
%!       same_kind (@mldivide, {x{1}, S{1}});
%!       same_kind (@mrdivide, {S{1}, x{1}});
%!       both_ways (@minus, x{1}, S{1}, false);
%!     endif
%!   endfor
%!   both_ways (@mtimes, x{1}, sparse (2), false);
%! endfor
%! same_kind (@(S) S + 2 * eye (3), {sparse(M)});

%!test
%! functions = {@uminus, @uplus, @not, @transpose, @ctranspose, @abs, @real, @conj, @sqrt, @double, ...
%!              @single, @int8, @full, @sparse, @squeeze, @sign, @nnz, @diag, @(x) diag (x, 1), ...
%!              @(x) diag (x, -2), @sum, @tril, @fliplr, @flipud, @fftshift, @(x) x .* x, @(x) [x, x], ...
%!              @(x) circshift (x, 1), @(x) resize (x, 4, 2), @(x) reshape (x, size (x)), @(x) cast (x, "single"), ...
%!              @(x) merge (true, x, 1), @(x) permute (x, [1, 2]), @(x) repmat (x, 1, 2), @(x) find (x) + 0};
%! for x = all_kinds(1:end-1)
%!   cellfun (@(f) same_kind (f, x), functions);
%!   same_kind (@pinv, x);
%!   for y = {D, P, M, single(2)}
%!     same_kind (@kron, [x, y]);
%!     same_kind (@kron, [y, x], 1);
%!   endfor
%! endfor
%! for x = squares
%!   cellfun (@(f) same_kind (f, x), {@rot90, @trace, @det, @expm, @(x) permute (x, [2, 1])});
%!   cellfun (@(f) same_kind (f, x, 1, false), {@inv, @sqrtm});
%! endfor
%! same_kind (@inv, {diag([2, 1e-20])});
%! same_kind (@inv, {P});
%! same_kind (@imag, squares(2));
%! same_kind (@complex, squares(2));

## The host misses some subscripts that are out of bounds.
%!error <out of bound> gpuArray (P)(1, 4)
%!error <out of bound> gpuArray (eye (3, 2))(:, 1:3)
%!test
%! subscripts = {":", 1, 2, 0, 1:2, 1:3, 3:-1:1, [3, 1, 2], [1, 1], [], [true, true, false]};
%! same_kind (@(x) x(4, 1), {D});
%! same_kind (@(x) x(1:2, 1:2), all_kinds(7));
%! for x = all_kinds([1, 2, 4:6])
%!   for rows = subscripts
%!     same_kind (@(x, k) x(k), [x, rows], 1);
%!     for columns = subscripts
%!       same_kind (@(x, i, j) x(i, j), [x, rows, columns], 1);
%!     endfor
%!   endfor
%!   same_kind (@(x, k) x(k, k), [x, {[true, true, false]}]);
%!   same_kind (@(x, k) x(:, k), [x, {[2, 1, 3]}]);
%! endfor

%!function x = changed (x, v, statement)
%!  before = x;
%!  copy = full (x);
%!  eval ([statement ";"]);
%!  assert (full (before), copy);
%!endfunction

%!test
%! for statement = {"x(2, 2) = v", "x(5) = v", "x(2) = v", "x(1, 3) = v", "x(4, 4) = v", "x(1:4:9) = v", ...
%!                  "x(:, 1) = []", "x(1, 1) += v", "x *= v", "x++", "x--; x(1, :) = []; x(2) = v"}
%!   for x = squares
%!     for v = {5, 2i, single(7), true}
%!       same_kind (@(x, v) changed (x, v, statement{1}), [x, v], 1);
%!     endfor
%!   endfor
%! endfor

%!test
%! for v = {[1, 2], single([1; 2i]), complex([1, 2], 0), int8([1, 2]), [true, false], 5, zeros(1, 0)}
%!   cellfun (@(f) same_kind (f, v), {@diag, @(v) diag (v, 0), @(v) diag (v, 1), @(v) diag (v, 3, 2)});
%! endfor
%! same_kind (@(x) eye (2, 3, "like", x), {single(1)});
%! same_kind (@(x) eye (2, "like", x), {int8(1)});
%! a = [1, 2, 3; 4, 5, 7; 9, 8, 8];
%! same_kind (@(a) nthargout (3, @lu, a) * M, {a});
%! same_kind (@(a) nthargout (3, @lu, a), {single(a)});
%! same_kind (@(a) round (nthargout (2, 3, @svd, a)(1)) * nthargout (2, 3, @svd, a) * 0, {a(:, 1:2)});
%! same_kind (@(a) nthargout (2, @eig, a), {diag([1, 2]) + 0});
%! same_kind (@(a) nthargout (3, @qr, a), {a}, 1, false);

%!test
%! file = tempname ();
%! for x = {D, single(1i * D), P}
%!   g = gpuArray (x{1});
%!   assert (disp (g), disp (x{1}));
%!   assert (sizeof (g), sizeof (x{1}));
%!   for format = {"-text", "-binary"}
%!     save (format{1}, file, "g");
%!     assert (typeinfo (load (file).g), typeinfo (x{1}));
%!     assert (load (file).g, x{1});
%!   endfor
%!   save ("-v7", file, "g");
%!   assert (load (file).g, full (x{1}));
%!   assert (gather (arrayfun (@(k) g(k), gpuArray (1:9))), x{1}(1:9));
%! endfor
%! unlink (file);

## The memory is that of the columns, even after `toc` has computed all that is held.
%!function total = with_large_matrices (w, S)
%!  W = diag (w);
%!  Q = eye (numel (w), "gpuArray")(end:-1:1, :);
%!  total = sum (Q' * (Q * (inv (W) * ((2 * W - W)' * w)))) + trace (W) + W(end, end) + nnz (W) + nnz (W * S);
%!  total += zeros (1, "like", W);
%!  assert (numel (evalc ("W, Q")) < 1000);
%!  tic ();
%!endfunction

%!test
%! n = 2^20;
%! [stats, total] = counted (@() with_large_matrices (gpuArray (repmat (2, n, 1)), gpuArray (speye (n))));
%! assert (total, 6 * n + 2);
%! assert (stats.host_fallbacks == 0 && stats.peak_bytes < 400 * n);

## Where the host's diagonal matrix counts as full, still only its diagonal is sent.
%!test
%! x = single (reshape (mod (1:90000, 7), 300, 300));
%! x(5) = Inf;
%! g = gpuArray (x);
%! for D = {diag(1:300), diag(single (1:300)), diag((1:300) * 1i)}
%!   for f = {@mtimes, @plus, @times, @vertcat}
%!     [stats, result] = counted (@() gather (f{1} (D{1}, g)));
%!     assert (result, f{1} (D{1}, x));
%!     assert (stats.bytes_to_device <= 16 * 300 && stats.host_fallbacks == 0);
%!   endfor
%! endfor
