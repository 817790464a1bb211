## -*- texinfo -*-
## @deftypefn {} {} wait (@var{d})
## Compute all deferred gpuArrays, and wait until the device @var{d} has finished.
##
## @example
## g = exp (gpuArray (1:10));
## wait (gpuDevice ());
## @end example
## @seealso{gpuDevice}
## @end deftypefn

function wait (d)
  if (nargin != 1 || ! isa (d, "parallel.gpu.CUDADevice"))
    error ("wait: D must be a device from gpuDevice");
  endif
  __gpu_wait__ ();
endfunction
