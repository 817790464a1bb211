## -*- texinfo -*-
## @deftypefn  {} {[@var{y}, @var{at}] =} maxk (@var{x}, @var{k})
## @deftypefnx {} {[@var{y}, @var{at}] =} maxk (@var{x}, @var{k}, @var{dim})
## Return the @var{k} largest elements of a real gpuArray along a dimension, in order, and their
## positions. Equal elements keep their order, and NaN comes last.
##
## @example
## y = maxk (gpuArray ([3, 1, 4, 1, 5]), 2);
## @end example
## @seealso{max, mink, sort}
## @end deftypefn

function varargout = maxk (x, k, dim = [])
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "Invalid call to maxk");
  endif
  [varargout{1:max (nargout, 1)}] = __gpu_extremes__ ("maxk", true, x, gather (k), gather (dim));
endfunction
