## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isUnderlyingType (@var{x}, @var{name})
## Return true if the elements of @var{x} are of the class @var{name}.
##
## @example
## isUnderlyingType (gpuArray (single (1:3)), "single")
## @end example
## @seealso{underlyingType, isaUnderlying}
## @end deftypefn

function tf = isUnderlyingType (x, name)
  if (nargin != 2)
    print_usage ();
  elseif (! ischar (name))
    error ("isUnderlyingType: NAME must be a string");
  endif
  tf = strcmp (underlyingType (x), name);
endfunction
