## One-dimensional particle-in-cell plasma: accumarray, cumsum and indexing by device arrays.
function job = wl_plasma (to, full)
  n = merge (full, 2^23, 2000);
  cells = merge (full, 2^14, 32);
  x = to (cells * spread (n, 1));
  v = to (spread (n, 2) - 0.5);
  job = @() simulate (x, v, cells, 0.1, 20);
endfunction

function check = simulate (x, v, cells, dt, steps)
  for k = 1:steps
    left = floor (x) + 1;
    right = mod (left, cells) + 1;
    share = x - floor (x);
    rho = accumarray (left, 1 - share, [cells, 1]) + accumarray (right, share, [cells, 1]);
    E = cumsum (rho / mean (rho) - 1);
    E = E - mean (E);
    v = v + dt * (E(left) .* (1 - share) + E(right) .* share);
    x = mod (x + dt * v, cells);
  endfor
  check = sum (v .^ 2);
endfunction
