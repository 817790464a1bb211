## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isaUnderlying (@var{x}, @var{name})
## Like @code{isa}, for the elements of a gpuArray.
##
## @var{name} is a class, or @qcode{"numeric"}, @qcode{"float"} or @qcode{"integer"}.
##
## @example
## isaUnderlying (gpuArray (single (1:3)), "float")
## @end example
## @seealso{isUnderlyingType, isa}
## @end deftypefn

function tf = isaUnderlying (x, name)
  if (nargin != 2)
    print_usage ();
  endif
  if (isgpuarray (x))
    x = feval (underlyingType (x), 0);
  endif
  tf = isa (x, name);
endfunction
