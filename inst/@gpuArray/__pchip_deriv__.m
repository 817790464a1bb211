## Slopes at the points X that keep a piecewise cubic through Y monotonic where the data is,
## after Fritsch and Butland.  They run along the rows of Y if DIM is 2, else down its columns.

function slopes = __pchip_deriv__ (x, y, dim = 1)
  if (dim != 2)
    slopes = __pchip_deriv__ (x, y.', 2).';
    return;
  endif
  ## Octave 7 drops imaginary parts here.
  if (iscomplex (y) && iscomplex (__pchip_deriv__ ([0, 1], [0, 1i], 2)))
    slopes = complex (__pchip_deriv__ (x, real (y), 2), __pchip_deriv__ (x, imag (y), 2));
    return;
  endif
  if (numel (x) < 2)
    error ("__pchip_deriv__: X must be at least of length 2");
  elseif (numel (x) != columns (y))
    error ("__pchip_deriv__: X and Y dimension mismatch");
  endif
  if (isaUnderlying (x, "single") || isaUnderlying (y, "single"))
    [x, y] = deal (single (x), single (y));
  else
    [x, y] = deal (double (x), double (y));
  endif
  h = diff (x(:).');
  secants = diff (real (gpuArray (y)), 1, 2) ./ h;
  if (isscalar (h))
    slopes = [secants, secants];
    return;
  endif
  first = at_end (h(1), h(2), secants(:, 1), secants(:, 2));
  inner = between (h(1:end-1), h(2:end), secants(:, 1:end-1), secants(:, 2:end));
  last = at_end (h(end), h(end-1), secants(:, end), secants(:, end-1));
  slopes = [first, inner, last];
endfunction

## A weighted harmonic mean of the secants, scaled against overflow; 0 at an extremum.
function slope = between (h_left, h_right, left, right)
  span = h_left + h_right;
  larger = max (abs (left), abs (right));
  slope = min (abs (left), abs (right)) ./ ((span + h_left) ./ (3 * span) .* (left ./ larger)
                                            + (span + h_right) ./ (3 * span) .* (right ./ larger));
  slope(left == 0 | right == 0 | sign (left) == -sign (right)) = 0;
endfunction

## The slope of the parabola through three points, limited so that the cubic does not overshoot.
function slope = at_end (h_near, h_far, near, far)
  span = h_near + h_far;
  slope = (span + h_near) / span * near - h_near / span * far;
  is_flat = near == 0 | sign (slope) == -sign (near);
  slope = merge (sign (near) == -sign (far) & abs (slope) > abs (3 * near), 3 * near, slope);
  slope(is_flat) = 0;
endfunction
