## -*- texinfo -*-
## @deftypefn {} {@var{y} =} pageinv (@var{x})
## Invert each page @code{@var{x}(:,:,k)} of a gpuArray or a host array, single or double.
##
## @example
## y = pageinv (gpuArray (rand (4, 4, 100)));
## @end example
## @seealso{pagemldivide, pagefun}
## @end deftypefn

function y = pageinv (x)
  if (nargin != 1)
    print_usage ();
  endif
  if (! isfloat (x) || rows (x) != columns (x))
    error ("pageinv: X must be single or double, with square pages");
  endif
  y = each_page ("pageinv", @inv, {x}, 1){1};
endfunction
