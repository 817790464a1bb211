## The reduction or scan NAME of a host array, with MATLAB's options and vectors of dimensions.
## They are taken out of the call, so that Octave's own function does the arithmetic.
function varargout = matlab_reduction (name, x, varargin)
  if (! (isnumeric (x) || islogical (x) || ischar (x)))
    error ("%s: X must be a numeric or logical array", name);
  endif
  request = read_request (name, varargin);
  results = cell (1, max (nargout, 1));
  if (request.is_extremum && ! request.is_scan && isscalar (request.before)
      && isempty (request.dims) && ! isempty (request.before{1}))
    [results{:}] = feval (name, x, request.before{:}, request.after{:});
    if (request.includes)
      results{1}(isnan (x) | isnan (request.before{1})) = NaN;
    endif
  elseif (request.is_scan)
    [results{:}] = scan (request, x);
  else
    [results{:}] = reduce (request, x);
  endif
  varargout = results;
endfunction

## BEFORE and AFTER are the arguments that Octave's function takes around the dimension.
function request = read_request (name, args)
  request.name = name;
  request.is_scan = strncmp (name, "cum", 3);
  request.is_extremum = endsWith (name, {"min", "max"});
  has_nan_flag = ! any (strcmp (name, {"any", "all", "mode"}));
  [request.omits, args] = take (args, {"omitnan", "omitmissing"}, has_nan_flag, name);
  [request.includes, args] = take (args, {"includenan", "includemissing"}, has_nan_flag, name);
  [request.reverses, args] = take (args, {"reverse"}, request.is_scan, name);
  [~, args] = take (args, {"forward"}, request.is_scan, name);
  [request.is_linear, args] = take (args, {"linear"}, any (strcmp (name, {"min", "max"})), name);
  if (request.omits && request.includes)
    error ("%s: NaN cannot be both omitted and included", name);
  endif
  request.includes &= request.is_extremum;

  request.before = {};
  if (any (strcmp (name, {"min", "max", "var", "std"})))
    request.before = {[]};
    if (! isempty (args) && ! ischar (args{1}))
      [request.before, args] = deal (args(1), args(2:end));
    elseif (request.is_extremum && any (strcmpi (args, "all")))
      error ('%s: "all" must follow [], as in %s (x, [], "all")', name, name);
    endif
  endif
  [request.is_all, args] = take (args, {"all"}, ! request.is_scan, name);
  request.dims = merge (request.is_all, 1, []);
  if (! request.is_all && ! isempty (args) && ! ischar (args{1}))
    [dims, args] = deal (args{1}(:)', args(2:end));
    if (! (isnumeric (dims) && all (isindex (dims)) && numel (unique (dims)) == numel (dims)))
      error ("%s: VECDIM must hold distinct positive integers", name);
    endif
    request.dims = sort (double (dims));
  endif
  if (! iscellstr (args))
    error ("%s: there are too many arguments", name);
  endif
  request.after = args;
endfunction

function [found, args] = take (args, words, is_allowed, name)
  matches = cellfun (@(arg) ischar (arg) && any (strcmpi (arg, words)), args);
  found = any (matches);
  if (found && ! is_allowed)
    error ('%s: the option "%s" does not apply', name, args{matches}(1,:));
  endif
  args(matches) = [];
endfunction

function dim = default_dim (x)
  dim = [find(size (x) != 1), 1](1);
endfunction

function varargout = along (request, x, dim)
  [varargout{1:nargout}] = feval (request.name, x, request.before{:}, dim, request.after{:});
endfunction

function x = without_nan (name, x)
  if (isfloat (x))
    x(isnan (x)) = endsWith (name, "prod");
  endif
endfunction

function varargout = scan (request, x)
  if (numel (request.dims) > 1)
    error ("%s: DIM must be one dimension", request.name);
  endif
  dim = [request.dims, default_dim(x)](1);
  turn = merge (request.reverses, {@(x) flip(x, dim)}, {@(x) x}){1};
  x = turn (x);
  if (request.omits && ! request.is_extremum)
    x = without_nan (request.name, x);
  endif
  [varargout{1:nargout}] = along (request, x, dim);
  if (request.includes && isfloat (x))
    [is_lost, first] = cummax (double (isnan (x)), dim);
    varargout{1}(is_lost > 0) = NaN;
    if (nargout > 1)
      varargout{2}(is_lost > 0) = first(is_lost > 0);
    endif
  endif
  if (request.reverses && nargout > 1)
    varargout{2} = size (x, dim) + 1 - varargout{2};
  endif
  varargout = cellfun (turn, varargout, "UniformOutput", false);
endfunction

function varargout = reduce (request, x)
  dims = request.dims;
  if (request.is_all || (isempty (dims) && size_equal (x, []) && ! request.is_extremum))
    [x, dims] = deal (x(:), 1);
  elseif (isempty (dims))
    dims = default_dim (x);
  elseif (numel (dims) > 1 && nargout > 1 && request.is_extremum && ! request.is_linear)
    error ("%s: positions are not defined for a vector of dimensions", request.name);
  endif
  shape = size (x);
  dims = dims(dims <= ndims (x));
  others = setdiff (1:ndims (x), dims);
  as_columns = @(x) reshape (permute (x, [dims, others]), prod (shape(dims)), prod (shape(others)));
  lines = as_columns (x);
  [varargout{1:nargout}] = reduce_columns (request, lines);
  if (request.is_linear && nargout > 1 && ! isempty (x))
    places = as_columns (reshape (1:numel (x), shape));
    varargout{2} = places(varargout{2} + rows (lines) * (0:columns (lines) - 1));
  endif
  shape(dims) = 1;
  if (request.is_extremum && rows (lines) == 0)
    shape(dims(1)) = 0;
  endif
  varargout = cellfun (@(y) reshape (y, shape), varargout, "UniformOutput", false);
endfunction

function varargout = reduce_columns (request, x)
  if (any (strcmp (request.name, {"mean", "median", "var", "std"})))
    varargout = {statistic(request, x)};
    if (nargout > 1)
      varargout{2} = centre (request, x);
    endif
    return;
  endif
  if (request.omits && ! request.is_extremum)
    x = without_nan (request.name, x);
  endif
  [varargout{1:nargout}] = along (request, x, 1);
  if (request.includes && isfloat (x) && ! isempty (x))
    [is_lost, first] = max (isnan (x), [], 1);
    varargout{1}(is_lost) = NaN;
    if (nargout > 1)
      varargout{2}(is_lost) = first(is_lost);
    endif
  endif
endfunction

## Only Octave before version 9 needs what follows.
function y = statistic (request, x)
  if (isempty (x))
    y = NaN (1, columns (x), merge (isa (x, "single"), "single", "double"));
  elseif (any (strcmp (request.name, {"var", "std"})))
    y = spread (request, x);
  elseif (strcmp (request.name, "median") && isinteger (x))
    ## The sum of the two middle values must not saturate.
    x = sort (x, 1);
    [low, high] = deal (x(ceil (end / 2),:), x(floor (end / 2) + 1,:));
    y = merge ((low < 0) == (high < 0), merge (low < 0, high - (high - low) / 2,
                                               low + (high - low) / 2), (low + high) / 2);
  elseif (request.omits && any (isnan (x(:))))
    ## Sorting puts NaN last, so columns with equally many numbers can go together.
    counts = sum (! isnan (x), 1);
    x = sort (x, 1);
    request.omits = false;
    for count = unique (counts)
      y(1,counts == count) = statistic (request, x(1:count,counts == count));
    endfor
  else
    y = along (request, x, 1);
  endif
endfunction

## The weight of each element, which is 0 for those that are omitted.
function [w, x] = weights (request, x)
  if (! any (strcmp (request.name, {"var", "std"})))
    error ("%s: called with too many outputs", request.name);
  endif
  w = request.before{1}(:);
  if (isempty (w) || (isscalar (w) && any (w == [0, 1])))
    w = ones (rows (x), 1);
  elseif (numel (w) != rows (x) || any (w < 0))
    error ("%s: W must be 0, 1, or a weight of at least 0 for each element", request.name);
  endif
  x = merge (isfloat (x), {x}, {double(x)}){1};
  is_kept = ! (request.omits & isnan (x));
  x(! is_kept) = 0;
  w = w .* is_kept;
endfunction

function y = centre (request, x)
  [w, x] = weights (request, x);
  y = sum (w .* x, 1) ./ sum (w, 1);
endfunction

function y = spread (request, x)
  if (! isempty (request.after))
    error ('%s: the option "%s" is not known', request.name, request.after{1});
  endif
  middle = centre (request, x);
  [w, x] = weights (request, x);
  total = sum (w, 1);
  if (isempty (request.before{1}) || isequal (request.before{1}, 0))
    total -= total > 1;
  endif
  y = sumsq (sqrt (w) .* (full (x) - full (middle)), 1) ./ total;
  if (strcmp (request.name, "std"))
    y = sqrt (y);
  endif
endfunction
