## -*- texinfo -*-
## @deftypefn {} {} setConstantMemory (@var{k}, @var{name}, @var{value}, @dots{})
## Fill the @code{__constant__} variable @var{name} of the kernel @var{k} with @var{value}.
##
## The value may be shorter than the variable, and stays for later calls of @var{k}.  It is checked
## and converted as an argument of @code{feval} is.  If @var{k} was made without its source, the
## variable's type is not known, and the value's bytes are copied as they are.
##
## A @code{gpuTexture} is bound to a texture reference, which older code declares as
## @code{texture<float, 3> name}.
##
## @example
## % needs a GPU
## k = parallel.gpu.CUDAKernel (["__constant__ float table[8];", ...
##                               "__global__ void third (float *x) @{ *x = table[2]; @}"]);
## setConstantMemory (k, "table", [10, 20, 30]);
## feval (k, 0)
## @end example
## @seealso{parallel.gpu.CUDAKernel}
## @end deftypefn

function setConstantMemory (k, varargin)
  if (nargin < 3 || mod (nargin, 2) == 0 || ! iscellstr (varargin(1:2:end)))
    error ("setConstantMemory: takes a kernel, and then pairs of a name and a value");
  endif
  for pair = reshape (varargin, 2, [])
    __gpu_set_constant__ (k, pair{:});
  endfor
endfunction
