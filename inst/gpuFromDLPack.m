## -*- texinfo -*-
## @deftypefn  {} {@var{g} =} gpuFromDLPack (@var{tensor})
## @deftypefnx {} {@var{g} =} gpuFromDLPack (@var{tensor}, "legacy")
## Make a gpuArray of another library's array, without copying it.
##
## @var{tensor} is the uint64 address of a DLPack @code{DLManagedTensorVersioned}, or with
## @qcode{"legacy"} of a @code{DLManagedTensor}.  @var{g} has its shape, whatever the order in
## memory; one dimension gives a column.  Unless this fails, the tensor's deleter is called once,
## when nothing uses the memory any more.
##
## @example
## tensor = gpuToDLPack (gpuArray (1:3), "legacy");
## g = gpuFromDLPack (tensor, "legacy")
## @end example
## @seealso{gpuToDLPack, gpuWrap, gpuStream}
## @end deftypefn

function g = gpuFromDLPack (tensor, form)
  if (nargin < 1)
    print_usage ();
  elseif (nargin > 1 && ! (ischar (form) && strcmpi (form, "legacy")))
    error ('gpuFromDLPack: the only option is "legacy"');
  endif
  g = __gpu_from_dlpack__ (tensor, nargin > 1);
endfunction
