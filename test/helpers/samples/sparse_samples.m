## Sparse matrices of one size: real, complex, logical, with one nonzero and with none. Their values
## are small whole numbers, so sums are exact in any order, and often cancel.
function samples = sparse_samples (m, n, seed = 0)
  k = reshape (1:m*n, m, n) + seed;
  values = (mod (k .^ 2, 7) - 2) .* (mod (k .^ 3, 11) < 5);
  values(:, 2:5:end) = 0;
  mixed = sparse (values + 1i * (mod (k, 4) == 1));
  samples = {sparse(values), mixed, sparse(values > 0), sparse(m, n, 3), sparse(m, n)};
endfunction
