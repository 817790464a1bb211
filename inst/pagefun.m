## -*- texinfo -*-
## @deftypefn {} {[@var{y1}, @dots{}] =} pagefun (@var{f}, @var{x1}, @dots{})
## Apply the function @var{f} to each page of gpuArrays or host arrays.
##
## @code{@var{y1}(:,:,k)} is @code{@var{f} (@var{x1}(:,:,k), @dots{})}.  Dimensions after the
## second broadcast.  @code{mtimes}, @code{mldivide}, @code{mrdivide}, @code{inv},
## @code{transpose}, @code{ctranspose} and element-wise arithmetic take all pages at once; any other
## function is called once for each.
##
## @example
## z = pagefun (@@mtimes, gpuArray (rand (4, 4, 100)), rand (4, 2));
## @end example
## @seealso{pagemtimes, pagemldivide, pageinv}
## @end deftypefn

function varargout = pagefun (f, varargin)
  if (nargin < 2)
    print_usage ();
  endif
  if (ischar (f))
    f = str2func (f);
  elseif (! is_function_handle (f))
    error ("pagefun: F must be a function handle or a name");
  endif
  turn = @pagetranspose;
  batched = struct ("mtimes", @pagemtimes, "mldivide", @pagemldivide, "inv", @pageinv,
                    "mrdivide", @(a, b) turn (pagemldivide (turn (b), turn (a))),
                    "transpose", turn, "ctranspose", @pagectranspose, "plus", f, "minus", f,
                    "times", f, "rdivide", f, "ldivide", f, "power", f);
  name = func2str (f);
  if (nargout <= 1 && isfield (batched, name) && all (cellfun (@isfloat, varargin))
      && __gpu_is_standard__ (f, varargin{:}))
    varargout = {batched.(name)(varargin{:})};
  else
    varargout = each_page ("pagefun", f, varargin, max (nargout, 1));
  endif
endfunction
