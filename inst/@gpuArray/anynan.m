## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} anynan (@var{x})
## Return true if some element of a gpuArray is NaN.
##
## @example
## tf = anynan (gpuArray ([1, NaN]));
## @end example
## @seealso{isnan, allfinite}
## @end deftypefn

function tf = anynan (x)
  tf = any (isnan (x(:)));
endfunction
