## -*- texinfo -*-
## @deftypefn {} {@var{result} =} __gpu_padarray__ (@var{a}, @var{widths}, @dots{})
## Undocumented internal function.
## @end deftypefn

## Returns {padarray(...)}, or {} for a form that is left to the image package.
function result = __gpu_padarray__ (a = [], widths = [], varargin)
  result = {};
  if (! (isgpuarray (a) && ! issparse (a) && ! isempty (a) && numel (varargin) <= 2
         && isa (widths, "double") && ! isgpuarray (widths) && isreal (widths) && isvector (widths)
         && all (widths >= 0 & mod (widths, 1) == 0) && any (widths)))
    return;
  endif
  [value, pattern, direction] = deal (0, "", "both");
  for option = varargin
    given = option{1};
    if ((isnumeric (given) || islogical (given)) && isscalar (given) && ! issparse (given))
      value = given;
    elseif (! (ischar (given) && isrow (given)))
      return;
    elseif (any (strcmpi (given, {"pre", "post", "both"})))
      direction = lower (given);
    elseif (any (strcmpi (given, {"circular", "replicate", "symmetric"})))
      pattern = lower (given);
    elseif (strcmpi (given, "zeros"))
      value = 0;
    else
      return;
    endif
  endfor

  extents = size (a);
  extents(end+1:numel (widths)) = 1;
  widths = [widths(:).', zeros(1, numel (extents) - numel (widths))];
  before = widths * ! strcmp (direction, "post");
  after = widths * ! strcmp (direction, "pre");
  subscripts = cell (size (extents));
  if (isempty (pattern))
    ## The package pads with resize here, which drops the sign of a zero.
    if (! any (before) && value == 0)
      value = 0;
    endif
    padded = repmat (gpuArray (cast (value, underlyingType (a))), extents + before + after);
    for k = 1:numel (extents)
      subscripts{k} = before(k) + (1:extents(k));
    endfor
    padded(subscripts{:}) = a;
  else
    for k = 1:numel (extents)
      subscripts{k} = sources (pattern, -before(k):extents(k) + after(k) - 1, extents(k)) + 1;
    endfor
    padded = a(subscripts{:});
  endif
  result = {padded};
endfunction

## Where the elements at POSITIONS come from, in a line of N. Both count from 0.
function from = sources (pattern, positions, n)
  switch (pattern)
    case "circular"
      from = mod (positions, n);
    case "replicate"
      from = min (max (positions, 0), n - 1);
    case "symmetric"
      from = min (mod (positions, 2 * n), mod (-1 - positions, 2 * n));
  endswitch
endfunction
