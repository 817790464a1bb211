## -*- texinfo -*-
## @deftypefn {} {@var{stream} =} gpuStream ()
## Return the CUDA stream on which gpuArrays are computed, as a uint64.
##
## It is in order with CUDA's default stream, and lasts until the device is reset.  On the cpu
## device it is 0.
##
## @example
## stream = gpuStream ()
## @end example
## @seealso{gpuEvent, gpuBorrow}
## @end deftypefn

function stream = gpuStream ()
  stream = __gpu_stream__ ();
endfunction
