## -*- texinfo -*-
## @deftypefn {} {@var{name} =} underlyingType (@var{x})
## Return the class of the elements of a gpuArray, or the class of any other value.
##
## @example
## underlyingType (gpuArray (single (1:3)))
## @end example
## @seealso{isUnderlyingType, isgpuarray, class}
## @end deftypefn

function name = underlyingType (x)
  if (nargin != 1)
    print_usage ();
  endif
  name = __gpu_class__ (x);
endfunction
