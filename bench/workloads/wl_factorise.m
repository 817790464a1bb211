## Non-negative matrix factorisation by multiplicative updates: products around a quotient.
function job = wl_factorise (to, full)
  n = merge (full, 4096, 40);
  V = to (reshape (spread (n * n, 1), n, n));
  W = to (reshape (spread (n * 16, 2), n, 16));
  H = to (reshape (spread (16 * n, 3), 16, n));
  job = @() factorise (V, W, H, 30);
endfunction

function check = factorise (V, W, H, steps)
  for k = 1:steps
    H = H .* (W' * (V ./ (W * H))) ./ sum (W, 1)';
    W = W .* ((V ./ (W * H)) * H') ./ sum (H, 2)';
  endfor
  R = W * H;
  check = sum (sum (V .* log (V ./ R) - V + R));
endfunction
