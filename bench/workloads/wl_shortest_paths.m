## Floyd and Warshall's shortest paths: a row and a column broadcast against their own matrix.
function job = wl_shortest_paths (to, full)
  n = merge (full, 2048, 40);
  D = to (single (1 + 99 * reshape (spread (n * n, 1), n, n)));
  job = @() relax (D);
endfunction

function check = relax (D)
  for k = 1:rows (D)
    D = min (D, D(:, k) + D(k, :));
  endfor
  check = sum (double (D(:)));
endfunction
