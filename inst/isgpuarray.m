## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isgpuarray (@var{x})
## Return true if @var{x} is a gpuArray.
##
## @example
## isgpuarray (gpuArray (1:3))
## @end example
## @seealso{gpuArray, existsOnGPU, underlyingType}
## @end deftypefn

function tf = isgpuarray (x)
  if (nargin != 1)
    print_usage ();
  endif
  tf = isa (x, "gpuArray");
endfunction
