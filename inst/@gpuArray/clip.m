## -*- texinfo -*-
## @deftypefn {} {@var{y} =} clip (@var{x}, @var{low}, @var{high})
## Move the elements of a real gpuArray into the range from @var{low} to @var{high}. NaN stays NaN.
##
## @example
## y = clip (gpuArray ([-1, 0.5, 2]), 0, 1);
## @end example
## @seealso{min, max}
## @end deftypefn

function y = clip (x, low, high)
  if (nargin < 3)
    error ("Octave:invalid-fun-call", "Invalid call to clip");
  endif
  if (! (isreal (x) && isreal (low) && isreal (high)))
    error ("clip: X, LOW and HIGH must be real");
  elseif (any ((low > high)(:)))
    error ("clip: LOW must not exceed HIGH");
  endif
  y = min (max (x, low), high);
  if (isfloat (y))
    y = merge (isnan (x) & true (size (y), "gpuArray"), NaN (underlyingType (y)), y);
  endif
endfunction
