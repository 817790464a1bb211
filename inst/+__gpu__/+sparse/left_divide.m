## A \ B with a sparse operand, other than by one triangular sweep. The device has no sparse
## factorisation. So it tries a method that suits the matrix, and keeps the solution only if that
## solves a system within rounding of each given element. Otherwise the host takes the call.
function X = left_divide (A, B)
  __gpu_require__ (is_plain (A) && is_plain (B) && rows (A) == rows (B),
                   "the operands are not double matrices with equally many rows");
  if (! issparse (A))
    X = A \ full (gpuArray (B));
    return;
  endif
  n = rows (A);
  [below, above, on_diagonal] = __gpu_band__ (A);
  is_regular = issquare (A) && on_diagonal == n;
  width = max (below, above);
  if (issparse (B) && is_regular && width == 0)
    [i, ~, v] = __gpu_entries__ (B);
    X = __gpu_with_values__ (B, v ./ nthargout (3, @__gpu_entries__, A)(i));
  elseif (issparse (B))
    __gpu_require__ (__gpu__.sparse.affords_full (B),
                     "the sparse right-hand side has too many columns");
    X = sparse (A \ full (gpuArray (B)));
  elseif (is_regular && n > 256 && width <= 16)
    X = refined (A, gpuArray (B), @(~) __gpu__.factor_banded (A, width),
                 @(~, levels, sides) __gpu__.solve_banded (reshape (levels, 5, []), sides));
  elseif (is_regular && n > 1024 && nnz (A) < numel (A) / 16)
    __gpu_require__ (min (below, above) > 0, "the rows depend on each other in a chain");
    X = refined (A, gpuArray (B), @(spread) {spread},
                 @(d, spread, sides) __gpu__.solve_iteratively (A, d, gather (spread{1}), sides));
  else
    __gpu_require__ (n >= columns (A) && __gpu__.sparse.affords_full (A),
                     "the sparse matrix is wide, or large and not square with a full diagonal");
    X = solve_as_full (A, gpuArray (B));
  endif
endfunction

function answer = is_plain (x)
  answer = ismatrix (x) && isUnderlyingType (x, "double");
endfunction

## A small square matrix keeps its full form, and so its factors.
function X = solve_as_full (A, B)
  if (! isempty (kept = __gpu_kept__ (A)))
    X = kept{1} \ B;
    return;
  endif
  F = full (A);
  if (! issquare (F))
    [Q, F] = qr (F, 0);
    B = Q' * B;
  endif
  __gpu_require__ (rcond (F) > 2^-40, "the sparse matrix is nearly singular");
  X = F \ B;
  if (issquare (A) && rows (A) <= 1024)
    __gpu_keep__ (A, {F});
  endif
endfunction

## SOLVE takes the diagonal, the cell of arrays that PREPARE gives, and right-hand sides. A matrix
## keeps the first two once it has proved to be regular.
function X = refined (A, B, prepare, solve)
  kept = __gpu_kept__ (A);
  is_new = isempty (kept);
  needs_probe = false;
  if (is_new)
    [i, j, v] = __gpu_entries__ (A);
    d = v(find (i == j));
    scales = accumarray (i, abs (v), size (d));
    spread = max (gather (max (scales ./ abs (d))) - 1, 0);
    kept = [{d}, prepare(spread)(:)'];
    ## Unless its diagonal rules that out, a matrix that is singular shows in a further column.
    needs_probe = ! (spread < 1 - 2^-20);
  endif
  if (needs_probe)
    B = [B, scales .* __gpu__.scattered(rows (A))];
  endif
  X = solve (kept{1}, kept(2:end), B);
  for tries_left = 1:-1:0
    residual = B - A * X;
    ## The diagonal's share of the terms usually suffices, and needs no product.
    if (is_rounding (residual, abs (kept{1} .* X) + abs (B), X)
        || is_rounding (residual, abs (A) * abs (X) + abs (B), X))
      break;
    endif
    __gpu_require__ (tries_left > 0, "the solution on the device is not exact enough");
    X += solve (kept{1}, kept(2:end), residual);
  endfor
  if (needs_probe)
    __gpu_require__ (max (abs (X(:, end))) < 2^40, "the sparse matrix is nearly singular");
    X = X(:, 1:end-1);
  endif
  if (is_new)
    __gpu_keep__ (A, kept);
  endif
endfunction

function answer = is_rounding (residual, terms, X)
  answer = abs (residual) <= 2^-42 * terms & isfinite (X);
endfunction
