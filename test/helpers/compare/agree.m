## Asserts that F gives for gpuArrays what it gives on the host: class, size, complexity and values,
## or the same error. Every numeric or logical argument in the cell ARGS is put on the device.
##
##   agree (@plus, {x, y})
##   agree (@max, {x, [], 2}, "outputs", 2, "device", 1)
##
## Options: "outputs", their number; "device", the arguments to move; "ulps", the tolerance in units
## of eps times each value (default 0); "scale", a least magnitude for that; "fallback", true if the
## host fallback may run. The results must be gpuArrays.
function agree (f, args, varargin)
  option = struct ("outputs", 1, "device", 1:numel (args), "ulps", 0, "scale", 0,
                   "fallback", false);
  for k = 1:2:numel (varargin)
    assert (isfield (option, varargin{k}));
    option.(varargin{k}) = varargin{k+1};
  endfor

  moved = args;
  for k = option.device
    if (isnumeric (args{k}) || islogical (args{k}))
      moved{k} = gpuArray (args{k});
    endif
  endfor
  [want, refusal] = attempt (f, args, option.outputs);
  before = gpuStats ().host_fallbacks;
  [got, complaint] = attempt (f, moved, option.outputs);

  fault = "";
  if (! strcmp (complaint, refusal))
    fault = sprintf ("error '%s', not '%s'", complaint, refusal);
  elseif (isempty (refusal) && ! option.fallback && gpuStats ().host_fallbacks > before)
    fault = "took the host fallback";
  endif
  for k = 1:numel (want)
    if (isempty (fault))
      fault = disagreement (got{k}, want{k}, option.ulps, option.scale);
    endif
  endfor
  if (! isempty (fault))
    operands = cellfun (@type_and_size, args, "UniformOutput", false);
    error ("%s with %s: %s", func2str (f), strjoin (operands, ", "), fault);
  endif
endfunction
