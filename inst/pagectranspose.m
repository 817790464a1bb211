## -*- texinfo -*-
## @deftypefn {} {@var{y} =} pagectranspose (@var{x})
## Transpose and conjugate each page @code{@var{x}(:,:,k)} of a gpuArray or a host array.
##
## @example
## y = pagectranspose (gpuArray (1i * rand (2, 3, 10)));
## @end example
## @seealso{pagetranspose, pagemtimes}
## @end deftypefn

function y = pagectranspose (x)
  if (nargin != 1)
    print_usage ();
  endif
  y = pagetranspose (x);
  if (iscomplex (x))
    y = conj (y);
  endif
endfunction
