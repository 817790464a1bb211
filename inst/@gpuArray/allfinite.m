## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} allfinite (@var{x})
## Return true if no element of a gpuArray is Inf or NaN.
##
## @example
## tf = allfinite (gpuArray ([1, Inf]));
## @end example
## @seealso{isfinite, anynan}
## @end deftypefn

function tf = allfinite (x)
  tf = ! any (isnan (x(:)) | isinf (x(:)));
endfunction
