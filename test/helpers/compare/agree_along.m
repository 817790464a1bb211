## Calls agree for F (X, DIM), for each X in the cell ARRAYS, along every dimension and one more.
function agree_along (f, arrays, varargin)
  for x = arrays
    for dim = 1:ndims (x{1}) + 1
      agree (f, {x{1}, dim}, "device", 1, varargin{:});
    endfor
  endfor
endfunction
