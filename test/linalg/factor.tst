## Factorisations. Those that are not unique are tested by reconstruction and orthogonality.

## The results of F on the device, which have the sizes and classes of the host's.
%!function varargout = factors (f, a, varargin)
%!  want = varargout = cell (1, nargout);
%!  [want{:}] = f (a, varargin{:});
%!  before = gpuStats ().host_fallbacks;
%!  [varargout{:}] = f (gpuArray (a), varargin{:});
%!  assert (gpuStats ().host_fallbacks, before);
%!  for k = 1:nargout
%!    assert (isa (varargout{k}, "gpuArray"));
%!    varargout{k} = gather (varargout{k});
%!    assert ({size(varargout{k}), class(varargout{k})}, {size(want{k}), class(want{k})});
%!    assert (isreal (varargout{k}) || ! isreal (want{k}));
%!  endfor
%!endfunction

%!function near (got, want)
%!  assert (norm (got - want, 1) / norm (want, 1), zeros (class (got)), 200 * eps (class (got)));
%!endfunction

%!function orthonormal (q)
%!  near (q' * q, eye (columns (q)));
%!endfunction

%!shared shapes
%! shapes = {[19, 19], [40, 13], [13, 40], [5, 1], [1, 5], [1, 1]};

%!test
%! for kind = 1:4
%!   a = sample_matrix (kind, [40, 40]) + 100 * eye (40);
%!   agree_in_norm (@chol, {a});
%!   agree_in_norm (@chol, {a, "Lower"}, "outputs", 2);
%!   a(37, 37) = -1;
%!   agree_in_norm (@chol, {a, "upper"}, "outputs", 2);
%!   agree (@chol, {a});
%! endfor
%! agree_in_norm (@chol, {[-1, 0; 0, 1]}, "outputs", 2);
%! agree_in_norm (@chol, {[1, 1; 1, 1]}, "outputs", 2);

%!test
%! for kind = 1:4
%!   for dims = shapes
%!     a = sample_matrix (kind, dims{1});
%!     [l, u, p] = factors (@lu, a);
%!     assert (istril (l) && all (l(1:rows (l)+1:end) == 1) && istriu (u));
%!     near (l * u, p * a);
%!     [l, u, order] = factors (@lu, a, "vector");
%!     near (l * u, a(order, :));
%!     packed = factors (@lu, a);
%!     assert (triu (packed)(1:rows (u), :), u);
%!     [l, u] = factors (@lu, a);
%!     near (l * u, a);
%!   endfor
%! endfor
%! agree_in_norm (@lu, {[0, 1, 2; 0, 2, 4; 0, 8, 1]}, "outputs", 3);

%!test
%! for kind = 1:4
%!   for dims = shapes
%!     for option = {{}, {0}}
%!       a = sample_matrix (kind, dims{1});
%!       [q, r] = factors (@qr, a, option{1}{:});
%!       assert (istriu (r));
%!       orthonormal (q);
%!       near (q * r, a);
%!     endfor
%!   endfor
%! endfor

%!test
%! for kind = 1:4
%!   for dims = shapes
%!     a = sample_matrix (kind, dims{1});
%!     agree_in_norm (@svd, {a});
%!     for option = {{}, {0}, {1}, {"econ"}}
%!       [u, s, v] = factors (@svd, a, option{1}{:});
%!       assert (isdiag (s));
%!       orthonormal (u);
%!       orthonormal (v);
%!       near (u * s * v', a);
%!     endfor
%!   endfor
%! endfor

%!test
%! for kind = 1:4
%!   a = sample_matrix (kind, [30, 30]);
%!   a += a';
%!   agree_in_norm (@eig, {a});
%!   agree_in_norm (@eig, {a, "matrix"});
%!   [v, d] = factors (@eig, a);
%!   orthonormal (v);
%!   near (v * d * v', a);
%! endfor

%!test
%! for a = [arrayfun(@(kind) {sample_matrix(kind, [30, 30])}, 1:4), {[1, 2; 3, 4], [0, 1; -1, 0]}]
%!   [v, d] = factors (@eig, a{1}, "vector");
%!   near (v .* d.', a{1} * v);
%!   near (sqrt (sumsq (v)), ones (1, rows (v)));
%!   agree_in_norm (@(a) sort (gather (abs (eig (a)))) + 0 * real (a(1)), a);
%! endfor

%!test
%! a = sample_matrix (1, [9, 4]);
%! agree_in_norm (@rank, {[a, a]});
%! agree_in_norm (@cond, {a});
%! agree_in_norm (@norm, {a});
%! agree_in_norm (@cov, {a});
%! agree_in_norm (@corr, {a});

%!test
%! for f = {@chol, @lu, @svd, @eig, @pinv}
%!   for a = {[], [1, NaN; NaN, 1], ones(2, 2, 2), int8([2, 1; 1, 2]), [2, 1; 1, 2] * 1e300}
%!     agree_in_norm (f{1}, a, "fallback", true);
%!   endfor
%! endfor
%! agree (@eig, {ones(2, 3)});
%! agree (@chol, {ones(2, 3)});
%! agree (@chol, {1, "sideways"});
%! agree_in_norm (@eig, {[2, 1; 1, 2], [3, 0; 0, 1]});

%!test
%! a = sample_matrix (1, [19, 7]);
%! for form = {{3, a, 0}, {3, a'}, {3, a, "vector"}, {1, a}, {1, a', 0}, {2, a, a, 0}, {2, a, 1}}
%!   agree_in_norm (@qr, form{1}(2:end), "outputs", form{1}{1}, "device", 1);
%! endfor
%! agree (@(a) nthargout (3, @qr, a, 0), {[1, 0, 2, 0; 0, 1, 0, 2]});
%! agree (@rref, {[a, a(:, 1) + a(:, 2), a(:, 3) .^ 2]}, "outputs", 2, "ulps", 1);
%! for a = {sample_matrix(1, [9, 9]), complex(a(1:7, :), a(8:14, :)), triu(a(1:7, :)), 3}
%!   agree_in_norm (@hess, a, "outputs", 2, "ulps", 1e4);
%! endfor

## Too wide for one launch.
%!test
%! a = sample_matrix (1, [3, 50000]);
%! agree (@(a) nthargout (3, @qr, a(:, 1:600), 0)(1:3), {a});
%! agree (@rref, {a(:, 1:600)}, "ulps", 1);
%! agree (@rref, {a'}, "ulps", 1);

## On a GPU, the lanes of a warp share each of these columns.
%!testif ; canUseGPU ()
%! a = sample_matrix (1, [371, 371]);
%! for a = {a, complex(a, rot90 (a))}
%!   agree_in_norm (@hess, a, "outputs", 2, "ulps", 1e5);
%!   agree (@(a) nthargout (3, @qr, a, 0), a);
%!   agree_in_norm (@rref, {[a{1}(:, 1), a{1}, a{1}(:, 2) .^ 2]}, "outputs", 2);
%! endfor

## Functions of matrices, and what else is composed from factorisations.
%!test
%! a = sample_matrix (1, [17, 17]);
%! [p, s, x] = deal (a' * a + eye (17), a + 9 * eye (17), a(:, 1) / 9);
%! calls = {@sqrtm, p; @sqrtm, s; @logm, p; @(a) a ^ 0.3, p; @(a) 2 ^ a, a; @cholinv, p
%!          @(a) sylvester (a, p, a), s; @(r) cholupdate (r, x), chol(p)
%!          @(r) cholupdate (r, x, "-"), chol(p); @(a) eig (a + a', p), a
%!          @(a) linsolve (a, x, struct ("UT", true)), s; @(a) lsqnonneg (a(:, 2:6), x), a
%!          @(a) lsqnonneg (a(:, 2:6), x, [], optimset ("TolX", 0.1)), a; @(a) a(:, []) \ x, a};
%! for k = 1:rows (calls)
%!   agree_in_norm (calls{k, 1}, calls(k, 2), "ulps", 2000);
%! endfor
%! agree_in_norm (@sqrtm, {[4, 1; 0, 4]}, "fallback", true);
%! agree (@cholupdate, {chol(p), 1000 * x, "-"});
%! [u, t] = factors (@schur, a);
%! orthonormal (u);
%! near (u * t * u', a);
%! blocks = find (diag (t, -1));
%! assert (! isempty (blocks) && all (diff (blocks) > 1) && ! any (tril (t, -2)(:)));
%! assert (diag (t)(blocks), diag (t)(blocks + 1));
%! [~, d, w] = factors (@eig, a);
%! near (d * w', w' * a);

## Scales are powers of two, so balancing is exact.
%!test
%! a = sample_matrix (1, [17, 17]) .* 2 .^ (mod ((1:17) .^ 2, 11) - (1:17)');
%! for outputs = 1:3
%!   agree (@balance, {a}, "outputs", outputs);
%! endfor
%! agree (@balance, {triu(a), "noperm"}, "outputs", 3);
%! agree (@balance, {triu(a)}, "outputs", 3, "fallback", true);
%! p = sample_matrix (1, [5, 5]) + 9 * eye (5);
%! agree_in_norm (@cholinsert, {triu(p(1:4, 1:4)), 5, p(:, 5)}, "device", 1);

%!function both = product_and_sizes (update, q, r, varargin)
%!  [q, r] = update (q, r, varargin{:});
%!  both = [q * r; abs(r)];
%!endfunction

%!test
%! a = sample_matrix (1, [7, 4]);
%! [q, r] = qr (a);
%! by_columns = {{@qrupdate, cos(a), a(1:4, :)}, {@qrinsert, 2, cos(a(:, 1))}, {@qrdelete, 2}, ...
%!               {@qrshift, 1, 3}, {@qrshift, 4, 2}};
%! for form = [by_columns, {{@qrinsert, 8, 1:4, "row"}, {@qrdelete, 1, "row"}}]
%!   agree_in_norm (@(r) product_and_sizes (form{1}{1}, q, r, form{1}{2:end}), {r});
%! endfor
%! for form = by_columns
%!   agree_in_norm (@(r) product_and_sizes (form{1}{1}, q(:, 1:4), r, form{1}{2:end}), {r(1:4, :)});
%! endfor

## The squares of these elements are out of range.
%!test
%! a = sample_matrix (3, [4, 7]);
%! for a = {1e200 * a, 1e-200 * a.', single(1e30 * real (a)), zeros(2)}
%!   agree (@norm, a, "ulps", 16);
%! endfor

## A GPU has a quicker way to the singular values of such matrices, unless some are small.
%!testif ; canUseGPU ()
%! for a = {sample_matrix(1, [130, 130]), sample_matrix(3, [130, 171])}
%!   agree_in_norm (@svd, a);
%! endfor
%! agree (@svd, {full(diag (0.5 .^ (1:130)))}, "ulps", 16);

## A small matrix and a large one get their norm in different ways.
%!test
%! for kind = 1:4
%!   for shape = {[12, 30], [70, 130], [130, 70]}
%!     agree_in_norm (@norm, {sample_matrix(kind, shape{1})});
%!   endfor
%! endfor

## The host ignores some imaginary parts of a diagonal that no Cholesky factor has.
%!test agree (@chol2inv, {[3, 1; 0, 2] * (1 + 2i)}, "fallback", true);
