## As agree, for what a device's libraries compute: errors count against the largest element of the
## first result.
function agree_in_norm (f, args, varargin)
  option = struct ("outputs", 1, varargin{:});
  [want, refusal] = attempt (f, args, option.outputs);
  scale = 0;
  if (isempty (refusal))
    scale = double (max ([0; abs(want{1}(isfinite (want{1}))(:))]));
  endif
  agree (f, args, "ulps", 100, "scale", scale, varargin{:});
endfunction
