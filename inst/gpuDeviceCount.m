## -*- texinfo -*-
## @deftypefn  {} {@var{n} =} gpuDeviceCount ()
## @deftypefnx {} {[@var{n}, @var{indices}] =} gpuDeviceCount (@var{which})
## Return the number of GPUs, which is 0 where the cpu device is used.
##
## Under @code{gpuCompatibility ("matlab")}, a cpu device that you chose counts as one.
##
## @var{which} is @qcode{"all"} (default), @qcode{"supported"} or @qcode{"available"}.  The last
## leaves out GPUs whose compute mode prohibits their use.
##
## @example
## gpuDeviceCount ("available")
## @end example
## @seealso{canUseGPU, gpuDevice, gpuDeviceTable}
## @end deftypefn

function [n, indices] = gpuDeviceCount (which = "all")
  if (! (ischar (which) && any (strcmpi (which, {"all", "supported", "available"}))))
    error ('gpuDeviceCount: WHICH must be "all", "supported" or "available"');
  endif
  indices = 1:__gpu_count__ () + __gpu_cpu_counts__ ();
  if (strcmpi (which, "available") && ! isempty (indices))
    indices = indices([gpuDeviceTable().DeviceAvailable]);
  endif
  n = numel (indices);
endfunction
