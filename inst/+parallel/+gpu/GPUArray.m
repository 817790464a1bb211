classdef GPUArray
  ## -*- texinfo -*-
  ## @deftypefn {} {@var{g} =} parallel.gpu.GPUArray.zeros (@dots{})
  ## The older names of @code{gpuArray.zeros} and the other constructors.
  ##
  ## @example
  ## g = parallel.gpu.GPUArray.ones (2, 3, "single");
  ## @end example
  ## @seealso{gpuArray}
  ## @end deftypefn

  methods
    function g = GPUArray (varargin)
      error ("parallel.gpu.GPUArray: write gpuArray (X) to move an array to the device");
    endfunction
  endmethods

  methods (Static)
    function g = zeros (varargin)
      g = gpuArray.zeros (varargin{:});
    endfunction

    function g = ones (varargin)
      g = gpuArray.ones (varargin{:});
    endfunction

    function g = eye (varargin)
      g = gpuArray.eye (varargin{:});
    endfunction

    function g = Inf (varargin)
      g = gpuArray.Inf (varargin{:});
    endfunction

    function g = inf (varargin)
      g = gpuArray.inf (varargin{:});
    endfunction

    function g = NaN (varargin)
      g = gpuArray.NaN (varargin{:});
    endfunction

    function g = nan (varargin)
      g = gpuArray.nan (varargin{:});
    endfunction

    function g = true (varargin)
      g = gpuArray.true (varargin{:});
    endfunction

    function g = false (varargin)
      g = gpuArray.false (varargin{:});
    endfunction

    function g = rand (varargin)
      g = gpuArray.rand (varargin{:});
    endfunction

    function g = randn (varargin)
      g = gpuArray.randn (varargin{:});
    endfunction

    function g = randi (varargin)
      g = gpuArray.randi (varargin{:});
    endfunction

    function g = randperm (varargin)
      g = gpuArray.randperm (varargin{:});
    endfunction

    function g = colon (varargin)
      g = gpuArray.colon (varargin{:});
    endfunction

    function g = linspace (varargin)
      g = gpuArray.linspace (varargin{:});
    endfunction

    function g = logspace (varargin)
      g = gpuArray.logspace (varargin{:});
    endfunction
  endmethods
endclassdef
