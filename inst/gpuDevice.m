## -*- texinfo -*-
## @deftypefn {} {@var{d} =} gpuDevice ()
## Describe the device that gpuArrays live on.
##
## @example
## gpuDevice ().Name
## @end example
## @seealso{wait, gpuArray}
## @end deftypefn

function d = gpuDevice ()
  d = __gpu_device__ ();
endfunction
