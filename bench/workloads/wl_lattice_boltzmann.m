## D2Q9 lattice Boltzmann flow past obstacles: pages of a 3-D array, circshift and a mask.
function job = wl_lattice_boltzmann (to, full)
  n = merge (full, 1024, 24);
  solid = to (reshape (spread (n * n, 1), n, n) < 0.01);
  f = to (1 + 0.01 * reshape (spread (9 * n * n, 2), n, n, 9));
  job = @() flow (f, solid, 0.8, 50);
endfunction

function check = flow (f, solid, tau, steps)
  cx = [0 1 0 -1 0 1 -1 -1 1];
  cy = [0 0 1 0 -1 1 1 -1 -1];
  w = [16 4 4 4 4 1 1 1 1] / 36;
  opposite = [1 4 5 2 3 8 9 6 7];
  for step = 1:steps
    rho = sum (f, 3);
    ux = sum (f .* reshape (cx, 1, 1, 9), 3) ./ rho;
    uy = sum (f .* reshape (cy, 1, 1, 9), 3) ./ rho;
    relaxed = f;
    for k = 1:9
      cu = 3 * (cx(k) * ux + cy(k) * uy);
      feq = w(k) * rho .* (1 + cu + cu .^ 2 / 2 - 1.5 * (ux .^ 2 + uy .^ 2));
      relaxed(:, :, k) = ! solid .* (f(:, :, k) - (f(:, :, k) - feq) / tau) ...
                         + solid .* f(:, :, opposite(k));
    endfor
    for k = 1:9
      f(:, :, k) = circshift (relaxed(:, :, k), [cx(k), cy(k)]);
    endfor
  endfor
  check = sum (ux(:) .^ 2 + uy(:) .^ 2);
endfunction
