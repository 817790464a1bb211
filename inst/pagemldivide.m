## -*- texinfo -*-
## @deftypefn {} {@var{x} =} pagemldivide (@var{a}, @var{b})
## Solve a linear system for each page of two gpuArrays or host arrays, single or double.
##
## @code{@var{x}(:,:,k)} is @code{@var{a}(:,:,k) @backslashchar{} @var{b}(:,:,k)}.  Dimensions
## after the second broadcast.  Several pages in @var{a} take the host fallback unless they are
## square and none is exactly singular.
##
## @example
## x = pagemldivide (gpuArray (rand (4, 4, 100)), ones (4, 1));
## @end example
## @seealso{pageinv, pagefun}
## @end deftypefn

function x = pagemldivide (a, b)
  if (nargin != 2)
    print_usage ();
  endif
  if (! isfloat (a) || ! isfloat (b))
    error ("pagemldivide: A and B must be single or double");
  endif
  x = each_page ("pagemldivide", @mldivide, {a, b}, 1){1};
endfunction
