## -*- texinfo -*-
## @deftypefn {} {@var{y} =} pagetranspose (@var{x})
## Transpose each page @code{@var{x}(:,:,k)} of a gpuArray or a host array.
##
## @example
## y = pagetranspose (gpuArray (rand (2, 3, 10)));
## @end example
## @seealso{pagectranspose, pagemtimes}
## @end deftypefn

function y = pagetranspose (x)
  if (nargin != 1)
    print_usage ();
  endif
  y = permute (x, [2, 1, 3:ndims(x)]);
endfunction
