## -*- texinfo -*-
## @deftypefn {} {@var{r} =} expm (@var{a})
## Return the exponential of a square gpuArray, by scaling and squaring.
##
## @example
## r = expm (gpuArray ([0, 1; -1, 0]));
## @end example
## @seealso{exp}
## @end deftypefn

function r = expm (a)
  if (! isnumeric (a) || ! issquare (a))
    error ("expm: A must be a square matrix");
  elseif (isempty (a))
    r = a;
    return;
  elseif (isinteger (a))
    a = double (a);
  endif
  n = rows (a);
  if (any (strfind (typeinfo (a), "diagonal")))
    r = diag (exp (diag (a)));
    return;
  endif
  is_diagonal = gpuArray ((1:n)') == (1:n);
  diagonal = a(1:n+1:end)(:);
  if (! any ((a != 0 & ! is_diagonal)(:)))
    r = diag (exp (diagonal));
    return;
  endif

  shift = gather (sum (diagonal)) / n;
  shift = merge (real (shift) > 0, shift, 0);
  [a, scales] = balanced (a - shift * is_diagonal, is_diagonal);
  squarings = min (max (0, ceil (log2 (double (norm_1 (a))))), 1023);
  r = pade (a * 2 ^ -squarings, is_diagonal);
  for k = 1:squarings
    r *= r;
  endfor
  r = (scales .* r ./ scales.') * exp (shift);
endfunction

function value = norm_1 (a)
  value = gather (max (sum (abs (a), 1)));
endfunction

## Evens out rows and columns by powers of two, for as long as that shrinks the matrix.  All move at
## once, so each takes half the step that it would alone.
function [a, scales] = balanced (a, is_diagonal)
  scales = 1;
  while (true)
    sizes = abs (a) .* ! is_diagonal;
    steps = 2 .^ round (log2 (sum (sizes, 2) ./ sum (sizes, 1).') / 4);
    steps(steps == 0 | ! isfinite (steps)) = 1;
    if (! (sum ((sizes ./ steps .* steps.')(:)) < 0.9 * sum (sizes(:))))
      break;
    endif
    a = a ./ steps .* steps.';
    scales = scales .* steps;
  endwhile
endfunction

## The Pade approximant of degree 9, which is exact to rounding for a norm up to 2.
function r = pade (a, identity)
  c = cumprod ([1, (9:-1:1) ./ ((18:-1:10) .* (1:9))]);
  square = a * a;
  even = c(9) * square + c(7) * identity;
  odd = c(10) * square + c(8) * identity;
  for k = 5:-2:1
    even = even * square + c(k) * identity;
    odd = odd * square + c(k+1) * identity;
  endfor
  odd *= a;
  r = (even - odd) \ (even + odd);
endfunction
