## Total-variation image reconstruction by Chambolle's method: diff and concatenation.
function job = wl_denoise (to, full)
  n = merge (full, 2048, 24);
  noisy = to (reshape (spread (n * n, 1), n, n));
  job = @() reconstruct (noisy, 0.2, 100);
endfunction

function check = reconstruct (noisy, lambda, steps)
  [m, n] = size (noisy);
  px = py = zeros (m, n, "like", noisy);
  for k = 1:steps
    divergence = [px(1, :); diff(px, 1, 1)] + [py(:, 1), diff(py, 1, 2)];
    u = divergence - noisy / lambda;
    gx = [diff(u, 1, 1); zeros(1, n)];
    gy = [diff(u, 1, 2), zeros(m, 1)];
    scale = 1 + 0.125 * sqrt (gx .^ 2 + gy .^ 2);
    px = (px + 0.125 * gx) ./ scale;
    py = (py + 0.125 * gy) ./ scale;
  endfor
  check = sum ((noisy(:) - lambda * divergence(:)) .^ 2);
endfunction
