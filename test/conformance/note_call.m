## Calls F, and notes the call if a gpuArray could be passed to it. Without arguments, hands over
## the calls noted so far.
function varargout = note_call (f, varargin)
  persistent calls = {};
  if (nargin == 0)
    varargout = {calls};
    calls = {};
    return;
  endif
  is_array = (cellfun ("isnumeric", varargin) | cellfun ("islogical", varargin)) ...
             & ! cellfun (@issparse, varargin);
  if (any (is_array) && all (is_array | cellfun ("isclass", varargin, "char"))
      && all (cellfun ("numel", varargin) <= 1e4))
    args = varargin;
    args(is_array) = cellfun (@plain, args(is_array), "UniformOutput", false);
    calls{end+1} = struct ("name", func2str (f), "args", {args}, "outputs", max (nargout, 1));
  endif
  [varargout{1:max (nargout, 1)}] = f (varargin{:});
endfunction

## Ranges become ordinary arrays.
function b = plain (a)
  if (any (regexp (typeinfo (a), "diagonal|permutation", "once")))
    b = a;
    return;
  endif
  b = reshape (full (a)(:), size (a));
  if (iscomplex (a))
    b = complex (real (b), imag (b));
  endif
endfunction
