classdef GPUDevice < handle
  ## -*- texinfo -*-
  ## @deftypefn  {} {@var{n} =} parallel.gpu.GPUDevice.count ()
  ## @deftypefnx {} {@var{tf} =} parallel.gpu.GPUDevice.isAvailable (@var{index})
  ## @deftypefnx {} {@var{d} =} parallel.gpu.GPUDevice.current ()
  ## @deftypefnx {} {@var{d} =} parallel.gpu.GPUDevice.select (@var{index})
  ## Older names of @code{gpuDeviceCount}, @code{canUseGPU} and @code{gpuDevice}.
  ##
  ## @code{isAvailable} says whether the GPU numbered @var{index} can be used, or without
  ## @var{index}, whether any can.
  ##
  ## @example
  ## parallel.gpu.GPUDevice.isAvailable ()
  ## @end example
  ## @seealso{gpuDevice, gpuDeviceCount, canUseGPU}
  ## @end deftypefn

  methods (Static)
    function n = count ()
      n = gpuDeviceCount ();
    endfunction

    function tf = isAvailable (index)
      if (nargin == 0)
        tf = canUseGPU ();
        return;
      elseif (! (isnumeric (index) && isscalar (index)))
        error ("parallel.gpu.GPUDevice.isAvailable: INDEX must be a number");
      endif
      [~, indices] = gpuDeviceCount ("available");
      tf = any (indices == gather (index));
    endfunction

    function d = current ()
      d = gpuDevice ();
    endfunction

    function d = select (index)
      d = gpuDevice (index);
    endfunction
  endmethods
endclassdef
