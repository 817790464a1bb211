## -*- texinfo -*-
## @deftypefn  {} {@var{loan} =} gpuBorrow (@var{g})
## @deftypefnx {} {@var{loan} =} gpuBorrow (@var{g}, "contiguous")
## @deftypefnx {} {[@var{loan}, @var{w}] =} gpuBorrow (@var{g}, "write")
## Find out where the gpuArray @var{g} lies in the device's memory, for other code to read.
##
## The struct @var{loan} has these fields:
##
## @table @code
## @item pointer
## The address of the first element, as a uint64.  The memory stays, and gpuArray operations leave
## it alone, for as long as some variable holds this value.
##
## @item base
## @itemx offset
## The address of the allocation, and the number of elements between it and the first.
##
## @item size
## @itemx strides
## The extents, and the steps along them in elements, which may be negative or zero.
##
## @item class
## @itemx is_complex
## The element type.  Real and imaginary parts are interleaved.
##
## @item is_contiguous
## Whether the elements are dense and column-major.  @qcode{"contiguous"} makes them so.
##
## @item stream
## The CUDA stream on which the elements are computed.
## @end table
##
## With @qcode{"write"} the loan is of @var{w}, a contiguous copy of @var{g} that shows what other
## code writes there.
##
## @example
## A = gpuArray (magic (4));
## loan = gpuBorrow (A(2:3, :))
## @end example
## @seealso{gpuWrap, gpuEvent, gpuToDLPack, mexcuda}
## @end deftypefn

function [loan, w] = gpuBorrow (g, access = "read")
  if (nargin < 1)
    print_usage ();
  elseif (strcmpi (access, "write") && nargout < 2)
    error ('gpuBorrow: "write" needs a second result, the array that is written to');
  endif
  [loan, w] = __gpu_borrow__ (g, access);
endfunction
