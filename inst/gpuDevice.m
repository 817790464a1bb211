## -*- texinfo -*-
## @deftypefn  {} {@var{d} =} gpuDevice ()
## @deftypefnx {} {@var{d} =} gpuDevice (@var{index})
## @deftypefnx {} {} gpuDevice ([])
## Describe or select the device that gpuArrays live on.
##
## @var{d} has MATLAB's properties, such as @code{Name}, @code{ComputeCapability},
## @code{TotalMemory} and @code{AvailableMemory}; @code{fieldnames} lists them.
##
## An @var{index} from 1 to @code{gpuDeviceCount ()} selects that GPU, and @code{[]} none.
## Both clear the device, as @code{reset (@var{d})} does: its memory is freed, and using an older
## gpuArray is then the error @code{parallel:gpu:array:InvalidData}.
##
## Until one is selected, the first GPU is used; under @code{mpirun}, each worker takes its own.
##
## The cpu device has the @code{Index} 0.  Where it stands in for a GPU, 1 selects it too.
##
## @example
## d = gpuDevice ();
## printf ("%s has %.1f GB free\n", d.Name, d.AvailableMemory / 1e9);
## @end example
## @seealso{gpuDeviceCount, gpuDeviceTable, wait, existsOnGPU, validateGPU}
## @end deftypefn

function d = gpuDevice (index)
  persistent known known_index;
  if (nargin > 0)
    if (isnumeric (index) && isempty (index))
      __gpu_close__ (0);
      d = [];
      return;
    endif
    select (gather (index));
  endif
  selected = __gpu_selected__ ();
  if (isempty (selected) || isempty (known_index) || selected != known_index)
    known = parallel.gpu.CUDADevice (__gpu_describe__ ());
    known_index = __gpu_selected__ ();
  endif
  d = known;
endfunction

function select (index)
  count = __gpu_count__ ();
  valid = merge (count > 0, 1:count, 0:1);
  if (! (isnumeric (index) && isscalar (index) && any (index == valid)))
    error ("parallel:gpu:device:InvalidIndex",
           "gpuDevice: INDEX must be [] or a whole number from 1 to %d", max (count, 1));
  endif
  __gpu_close__ (max (index, 1));
endfunction
