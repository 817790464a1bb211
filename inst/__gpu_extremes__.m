## -*- texinfo -*-
## @deftypefn {} {} __gpu_extremes__ (@var{caller}, @var{largest}, @var{x}, @var{k}, @var{dim})
## Undocumented internal function.
## @end deftypefn

## maxk and mink.
function [y, at] = __gpu_extremes__ (caller, largest, x, k, dim)
  if (isempty (dim))
    dim = [find(size (x) != 1, 1), 1](1);
  endif
  is_whole = @(n, least) isnumeric (n) && isreal (n) && isscalar (n) && n >= least && n == fix (n);
  if (! (isreal (x) && ! ischar (x)))
    error ("%s: X must be a real array", caller);
  elseif (! is_whole (k, 0))
    error ("%s: K must be a whole number that is not negative", caller);
  elseif (! (is_whole (dim, 1) && isfinite (dim)))
    error ("%s: DIM must be a valid dimension", caller);
  endif
  dim = min (dim, ndims (x) + 1);
  ## A descending sort would put NaN first.
  negate = largest && isfloat (x);
  if (negate)
    x = -x;
  endif
  sorted = cell (1, nargout);
  if (dim > ndims (x))
    sorted = {x, ones(size (x), "gpuArray")};
  else
    [sorted{:}] = sort (x, dim, merge (largest && ! negate, "descend", "ascend"));
  endif
  first = repmat ({":"}, 1, ndims (x));
  first{dim} = 1:min (double (k), size (x, dim));
  y = sorted{1}(first{:});
  if (negate)
    y = -y;
  endif
  if (nargout > 1)
    at = sorted{2}(first{:});
  endif
endfunction
