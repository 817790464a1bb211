## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} existsOnGPU (@var{g})
## Return true if @var{g} is a gpuArray, kernel or texture whose device has not been reset since it
## was made.
##
## @example
## existsOnGPU (gpuArray (1:3))
## @end example
## @seealso{gpuDevice, isgpuarray}
## @end deftypefn

function tf = existsOnGPU (g)
  if (nargin != 1)
    print_usage ();
  endif
  tf = __gpu_exists__ (g);
endfunction
