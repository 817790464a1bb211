## -*- texinfo -*-
## @deftypefn  {} {[@var{y}, @var{at}] =} mink (@var{x}, @var{k})
## @deftypefnx {} {[@var{y}, @var{at}] =} mink (@var{x}, @var{k}, @var{dim})
## Return the @var{k} smallest elements of a real gpuArray along a dimension, in order, and their
## positions. Equal elements keep their order, and NaN comes last.
##
## @example
## y = mink (gpuArray ([3, 1, 4, 1, 5]), 2);
## @end example
## @seealso{min, maxk, sort}
## @end deftypefn

function varargout = mink (x, k, dim = [])
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "Invalid call to mink");
  endif
  [varargout{1:max (nargout, 1)}] = __gpu_extremes__ ("mink", false, x, gather (k), gather (dim));
endfunction
