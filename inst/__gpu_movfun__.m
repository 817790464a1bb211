## -*- texinfo -*-
## @deftypefn {} {@var{result} =} __gpu_movfun__ (@var{f}, @var{x}, @var{window}, @dots{})
## Undocumented internal function.
## @end deftypefn

## Returns {movfun(...)}, or {} for a form that is left to Octave. Octave's own goes column by
## column, with subscripts that the host has made.
function result = __gpu_movfun__ (f = [], x = [], window = [], varargin)
  result = {};
  reducers = {"mean", "sum", "prod", "min", "max", "median", "std", "var", "mad", "range"};
  ## Later versions have other rules for NaN, and for what is handed to F.
  if (! (strncmp (OCTAVE_VERSION (), "7.", 2) && is_function_handle (f)
         && any (strcmp (func2str (f), reducers)) && __gpu_is_standard__ (f, x)
         && isgpuarray (x) && isfloat (x) && isreal (x) && ! issparse (x) && ! isempty (x)
         && is_whole (window) && any (numel (window) == [1, 2]) && mod (numel (varargin), 2) == 0))
    return;
  endif
  [dim, beyond] = deal (find (size (x) > 1, 1), []);
  for option = reshape (varargin, 2, [])
    [name, value] = option{:};
    if (is_word (name, "dim") && is_whole (value) && isscalar (value) && any (value == 1:ndims (x)))
      dim = value;
    elseif (is_word (name, "Endpoints") && isa (value, "double") && isreal (value)
            && isscalar (value))
      beyond = full (value);
    elseif (is_word (name, "Endpoints") && is_word (value, "fill"))
      beyond = NaN;
    elseif (is_word (name, "Endpoints") && is_word (value, "shrink"))
      beyond = [];
    elseif (! (is_word (name, "nancond") && is_word (value, "includenan")))
      return;
    endif
  endfor
  if (isscalar (window))
    window = [floor(window / 2), ceil(window / 2) - 1];
  endif
  if (isempty (dim) || any (window < 1) || sum (window) + 1 >= size (x, dim))
    return;
  endif

  order = [dim, 1:dim-1, dim+1:ndims(x)];
  extents = size (x)(order);
  x = reshape (permute (x, order), extents(1), []);
  [back, ahead, n] = deal (window(1), window(2), rows (x));
  y = zeros (size (x), "gpuArray");
  if (isempty (beyond))
    y(back+1:n-ahead, :) = whole_windows (f, x, back + ahead + 1);
    for k = [1:back, n-ahead+1:n]
      y(k, :) = f (x(max (k - back, 1):min (k + ahead, n), :));
    endfor
  else
    margin = @(count) repmat (gpuArray (beyond), count, columns (x));
    y(:, :) = whole_windows (f, [margin(back); x; margin(ahead)], back + ahead + 1);
  endif
  ## Octave applies the order again, rather than its inverse.
  result = {squeeze(permute (reshape (y, extents), order))};
endfunction

## A reducer may store its windows, so they are taken a bounded number at a time.
function y = whole_windows (f, x, width)
  count = rows (x) - width + 1;
  step = ceil (2^26 / (width * columns (x)));
  parts = {};
  for first = 1:step:count
    starts = gpuArray.colon (first, min (first + step - 1, count));
    windows = x(gpuArray.colon (0, width - 1).' + starts, :);
    parts{end+1} = reshape (f (reshape (windows, width, [])), [], columns (x));
  endfor
  y = vertcat (parts{:});
endfunction

function answer = is_whole (x)
  answer = isa (x, "double") && ! isgpuarray (x) && isreal (x) && all (mod (x(:), 1) == 0);
endfunction

function answer = is_word (x, word)
  answer = ischar (x) && isrow (x) && strcmpi (x, word);
endfunction
