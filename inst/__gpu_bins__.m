## -*- texinfo -*-
## @deftypefn {} {} __gpu_bins__ (@var{caller}, @var{x}, @var{edges})
## Undocumented internal function.
## @end deftypefn

## The bin of each element of X, or 0.
function bins = __gpu_bins__ (caller, x, edges)
  if (! (isreal (x) && ! ischar (x)))
    error ("%s: X must be a real array", caller);
  elseif (! (isnumeric (edges) && isreal (edges) && isvector (edges) && numel (edges) > 1
             && all (edges(1:end-1) <= edges(2:end))))
    error ("%s: EDGES must be a vector of at least two numbers that do not decrease", caller);
  endif
  ## lookup would round both to single if either is.
  [x, edges] = deal (gpuArray (x), edges(:));
  if (! strcmp (underlyingType (x), underlyingType (edges)))
    [x, edges] = deal (double (x), double (edges));
  endif
  bins = min (lookup (edges, x), numel (edges) - 1) .* (x <= edges(end));
endfunction
