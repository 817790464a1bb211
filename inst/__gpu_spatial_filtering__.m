## -*- texinfo -*-
## @deftypefn {} {@var{result} =} __gpu_spatial_filtering__ (@var{a}, @var{domain}, @dots{})
## Undocumented internal function.
## @end deftypefn

## The core of the image package's ordfilt2, medfilt2 and rangefilt, for an image that has been
## padded. Returns a cell with the result, or {} for a form that is left to the package.
function result = __gpu_spatial_filtering__ (a = [], domain = [], method = "", heights = [],
                                             nth = [], varargin)
  result = {};
  [domain, heights, nth] = gather (domain, heights, nth);
  if (! (nargin == 5 && isgpuarray (a) && isreal (a) && ! issparse (a) && islogical (domain)
         && any (domain(:)) && ndims (a) == ndims (domain) && all (size (a) >= size (domain))
         && isnumeric (heights) && size_equal (heights, domain) && ! any (heights(:) != 0)))
    return;
  endif
  if (strcmp (method, "ordered") && isscalar (nth) && any (nth == 1:nnz (domain)))
    reduce = @(windows) sort (windows, 1)(nth, :);
  elseif (strcmp (method, "range") && (isfloat (a) || isinteger (a)))
    reduce = @(windows) max (windows, [], 1) - min (windows, [], 1);
  else
    return;
  endif
  ## Where NaN ends up depends on the order of the package's comparisons.
  if (isfloat (a) && any (isnan (a(:))))
    return;
  endif

  extents = size (a) - size (domain) + 1;
  strides = cumprod ([1, size(a)(1:end-1)]);
  places = cell (ndims (a), 1);
  [places{:}] = ind2sub (size (domain), find (domain(:)));
  offsets = gpuArray (([places{:}] - 1) * strides');
  corners = 1;
  for k = 1:ndims (a)
    corners = corners(:) + strides(k) * gpuArray.colon (0, extents(k) - 1);
  endfor

  ## Sorting stores the windows, so they are taken a bounded number at a time.
  filtered = zeros (extents, "like", a);
  step = ceil (2^26 / numel (offsets));
  for first = 1:step:numel (corners)
    part = first:min (first + step - 1, numel (corners));
    filtered(part) = reduce (reshape (a(offsets + corners(part)(:).'), numel (offsets), []));
  endfor
  result = {filtered};
endfunction
