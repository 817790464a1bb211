## The inverse transform NAME of a host array, with MATLAB's "symmetric" or "nonsymmetric".
function y = matlab_ifft (name, x, varargin)
  if (! any (strcmpi (varargin{end}, {"symmetric", "nonsymmetric"})))
    error ('%s: the only options are "symmetric" and "nonsymmetric", in the last place', name);
  endif
  sizes = varargin(1:end-1);
  y = feval (name, x, sizes{:});
  if (strcmpi (varargin{end}, "nonsymmetric"))
    return;
  endif
  switch (name)
    case "ifft2"
      dims = 1:2;
    case "ifftn"
      dims = 1:ndims (y);
    otherwise
      dims = [sizes{2:end}, find(size (x) != 1), 1](1);
  endswitch
  dims = dims(size (y, dims) > 1);
  if (! isempty (dims) && ! isempty (y))
    x = mirrored (resize (cast (full (x), class (y)), size (y)), dims);
    y = feval (name, x, sizes{:});
  endif
  y = real (y);
endfunction

## Replaces the second half of the spectrum X by the conjugate mirror image of the first.
function x = mirrored (x, dims)
  to = from = repmat ({":"}, 1, ndims (x));
  for dim = dims
    from{dim} = [1, size(x, dim):-1:2];
  endfor
  n = size (x, dims(1));
  to{dims(1)} = floor (n / 2) + 2:n;
  from{dims(1)} = n + 2 - to{dims(1)};
  x(to{:}) = conj (x(from{:}));
endfunction
