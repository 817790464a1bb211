## -*- texinfo -*-
## @deftypefn {} {@var{bins} =} discretize (@var{x}, @var{edges})
## Return the number of the bin that each element of a real gpuArray falls into, or NaN if there is
## none. A bin includes its left edge, and the last bin includes both.
##
## @example
## bins = discretize (gpuArray ([0.5, 2, 7]), 0:2);
## @end example
## @seealso{histcounts, lookup}
## @end deftypefn

function bins = discretize (x, edges)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "Invalid call to discretize");
  endif
  bins = __gpu_bins__ ("discretize", x, edges);
  bins = merge (bins > 0, bins, NaN);
endfunction
