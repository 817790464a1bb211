## -*- texinfo -*-
## @deftypefn  {} {@var{tensor} =} gpuToDLPack (@var{g})
## @deftypefnx {} {@var{tensor} =} gpuToDLPack (@var{g}, "contiguous")
## @deftypefnx {} {[@var{tensor}, @var{w}] =} gpuToDLPack (@var{g}, "write")
## @deftypefnx {} {@dots{} =} gpuToDLPack (@dots{}, "legacy")
## Lend the gpuArray @var{g} to another library, without copying it.
##
## @var{tensor} is the uint64 address of a DLPack @code{DLManagedTensorVersioned}, or with
## @qcode{"legacy"} of a @code{DLManagedTensor}.  It has the size of @var{g}, with column-major
## strides.  The memory stays until the consumer calls the tensor's deleter, which it must do once.
##
## The consumer must not write to it.  With @qcode{"write"} it may: the tensor is then that of
## @var{w}, a contiguous copy of @var{g}.
##
## @example
## tensor = gpuToDLPack (gpuArray (magic (4)));
## g = gpuFromDLPack (tensor)
## @end example
## @seealso{gpuFromDLPack, gpuBorrow, gpuEvent}
## @end deftypefn

function [tensor, w] = gpuToDLPack (g, varargin)
  is_legacy = strcmpi (varargin, "legacy");
  access = [varargin(! is_legacy), {"read"}];
  if (nargin < 1 || numel (access) > 2)
    print_usage ();
  elseif (strcmpi (access{1}, "write") && nargout < 2)
    error ('gpuToDLPack: "write" needs a second result, the array that is written to');
  endif
  [tensor, w] = __gpu_to_dlpack__ (g, access{1}, any (is_legacy));
endfunction
