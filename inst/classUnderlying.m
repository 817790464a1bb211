## -*- texinfo -*-
## @deftypefn {} {@var{name} =} classUnderlying (@var{x})
## The older name of @code{underlyingType}.
##
## @example
## classUnderlying (gpuArray (int8 (1:3)))
## @end example
## @seealso{underlyingType}
## @end deftypefn

function name = classUnderlying (x)
  if (nargin != 1)
    print_usage ();
  endif
  name = underlyingType (x);
endfunction
