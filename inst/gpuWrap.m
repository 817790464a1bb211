## -*- texinfo -*-
## @deftypefn  {} {@var{g} =} gpuWrap (@var{pointer}, @var{size}, @var{class})
## @deftypefnx {} {@var{g} =} gpuWrap (@dots{}, @var{option}, @var{value}, @dots{})
## Make a gpuArray of the device memory at @var{pointer}, a uint64, without copying it.
##
## Without @qcode{"Deleter"} or @qcode{"Base"} the memory is borrowed: its owner must keep it for as
## long as @var{g} lasts, and may go on writing to it.
##
## @table @asis
## @item @qcode{"Deleter"}
## Hands the memory over.  The value is the uint64 address of a C function
## @code{void (void *context)}, which is called once, when nothing uses the memory any more.
##
## @item @qcode{"Context"}
## The deleter's argument, a uint64; by default @var{pointer}.
##
## @item @qcode{"Base"}
## A gpuArray in whose memory @var{g} lies, and which @var{g} keeps alive.
##
## @item @qcode{"Strides"}
## The step along each dimension, in elements; by default those of a column-major array.
##
## @item @qcode{"Complex"}
## True for interleaved real and imaginary parts.
## @end table
##
## @example
## A = gpuArray (magic (4));
## loan = gpuBorrow (A);
## diagonal = gpuWrap (loan.pointer, [4, 1], "double", "Strides", [5, 0], "Base", A)
## @end example
## @seealso{gpuBorrow, gpuFromDLPack, mexcuda}
## @end deftypefn

function g = gpuWrap (pointer, dims, class_name, varargin)
  if (nargin < 3)
    print_usage ();
  elseif (mod (numel (varargin), 2) != 0)
    error ("gpuWrap: each option needs a value");
  endif
  options = struct ("complex", false, "strides", []);
  for pair = reshape (varargin, 2, [])
    if (! (ischar (pair{1})
           && any (strcmpi (pair{1}, {"Deleter", "Context", "Base", "Strides", "Complex"}))))
      error ('gpuWrap: the options are "Deleter", "Context", "Base", "Strides" and "Complex"');
    endif
    options.(lower (pair{1})) = pair{2};
  endfor
  if (! (isequal (options.complex, true) || isequal (options.complex, false)))
    error ("gpuWrap: Complex must be true or false");
  elseif (all (isfield (options, {"deleter", "base"})))
    error ("gpuWrap: memory cannot have both a Deleter and a Base");
  elseif (! isfield (options, "context"))
    options.context = pointer;
  elseif (! isfield (options, "deleter"))
    error ("gpuWrap: a Context needs a Deleter");
  endif

  layout = {pointer, dims, class_name, options.complex, options.strides};
  if (isfield (options, "deleter"))
    g = __gpu_wrap_owned__ (layout{:}, options.deleter, options.context);
  elseif (isfield (options, "base"))
    g = __gpu_wrap_view__ (layout{:}, options.base);
  else
    g = __gpu_wrap_borrowed__ (layout{:});
  endif
endfunction
