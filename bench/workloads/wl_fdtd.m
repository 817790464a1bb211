## Electromagnetic waves on a Yee grid: single, updates of slices, a point source and a probe.
function job = wl_fdtd (to, full)
  n = merge (full, 2048, 24);
  speed = to (single (0.3 + 0.2 * reshape (spread (n * n, 1), n, n)));
  job = @() propagate (speed, merge (full, 200, 30));
endfunction

function check = propagate (speed, steps)
  n = rows (speed);
  Ez = Hx = Hy = zeros (n, "like", speed);
  probe = zeros (steps, 1, "like", speed);
  for t = 1:steps
    Hx(:, 1:end-1) -= 0.5 * (Ez(:, 2:end) - Ez(:, 1:end-1));
    Hy(1:end-1, :) += 0.5 * (Ez(2:end, :) - Ez(1:end-1, :));
    Ez(2:end, 2:end) += speed(2:end, 2:end) .* (Hy(2:end, 2:end) - Hy(1:end-1, 2:end) ...
                                                - Hx(2:end, 2:end) + Hx(2:end, 1:end-1));
    Ez(n / 2, n / 2) += sin (0.3 * t);
    probe(t) = Ez(n / 2 + 5, n / 2);
  endfor
  check = sum (double (Ez(:)) .^ 2) + sum (double (probe) .^ 2);
endfunction
