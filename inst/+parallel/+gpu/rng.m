## -*- texinfo -*-
## @deftypefn  {} {} parallel.gpu.rng (@dots{})
## @deftypefnx {} {@var{s} =} parallel.gpu.rng (@dots{})
## The older name of @code{gpurng}.
##
## @example
## parallel.gpu.rng (42);
## @end example
## @seealso{gpurng}
## @end deftypefn

function varargout = rng (varargin)
  [varargout{1:nargout}] = gpurng (varargin{:});
endfunction
