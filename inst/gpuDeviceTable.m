## -*- texinfo -*-
## @deftypefn  {} {} gpuDeviceTable ()
## @deftypefnx {} {@var{t} =} gpuDeviceTable ()
## @deftypefnx {} {@var{t} =} gpuDeviceTable (@var{names})
## List the GPUs, without selecting or clearing any.
##
## @var{t} is a struct array with an element for each GPU@.  Its fields are the properties of
## @code{gpuDevice} in the cell array @var{names}; by default @code{Index}, @code{Name},
## @code{ComputeCapability}, @code{DeviceAvailable} and @code{DeviceSelected}.
##
## @example
## gpuDeviceTable (@{"Name", "TotalMemory"@})
## @end example
## @seealso{gpuDevice, gpuDeviceCount}
## @end deftypefn

function t = gpuDeviceTable (names)
  if (nargin == 0)
    names = {"Index", "Name", "ComputeCapability", "DeviceAvailable", "DeviceSelected"};
  elseif (ischar (names))
    names = {names};
  endif
  known = properties ("parallel.gpu.CUDADevice");
  if (! (iscellstr (names) && ! isempty (names) && all (ismember (lower (names), lower (known)))))
    error ("gpuDeviceTable: NAMES must be properties of gpuDevice");
  endif
  [~, places] = ismember (lower (names(:)'), lower (known));
  names = known(places)';

  values = cell (gpuDeviceCount (), numel (names));
  for index = 1:rows (values)
    if (__gpu_cpu_counts__ ())
      d = gpuDevice ();
    else
      d = parallel.gpu.CUDADevice (__gpu_describe__ (index));
    endif
    for k = 1:numel (names)
      values{index,k} = d.(names{k});
    endfor
  endfor

  if (nargout > 0)
    t = cell2struct (values, names, 2);
  elseif (isempty (values))
    disp ("No GPU is in use; validateGPU says why.");
  else
    print_table ([names; values]);
  endif
endfunction

function print_table (entries)
  numbers = ! cellfun ("ischar", entries);
  entries(numbers) = cellfun (@mat2str, entries(numbers), "UniformOutput", false);
  template = [sprintf("  %%-%ds", max (cellfun ("numel", entries))), "\n"];
  entries = entries';
  printf (template, entries{:});
endfunction
