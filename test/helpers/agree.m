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
  option = struct ("outputs", 1, "device", 1:numel (args), "ulps", 0, "scale", 0, "fallback", false);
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
      fault = difference (got{k}, want{k}, option);
    endif
  endfor
  if (! isempty (fault))
    error ("%s with %s: %s", func2str (f), strjoin (cellfun (@describe, args, "UniformOutput", false), ", "), fault);
  endif
endfunction

function [results, message] = attempt (f, args, count)
  results = cell (1, count);
  message = "";
  try
    [results{:}] = f (args{:});
  catch err
    results = {};
    message = ["[" err.identifier "] " err.message];
  end_try_catch
endfunction

function text = describe (x)
  text = [merge(iscomplex (x), "complex ", ""), class(x), " ", mat2str(size (x))];
endfunction

function fault = difference (result, want, option)
  got = gather (result);
  fault = "";
  if (! isa (result, "gpuArray"))
    fault = "the result is on the host";
  elseif (! strcmp (describe (got), describe (want)))
    fault = sprintf ("%s, not %s", describe (got), describe (want));
  else
    same = got == want;
    if (isfloat (want))
      tolerance = option.ulps * eps (class (want)) * max (abs (want), option.scale);
      tolerance(! isfinite (tolerance)) = 0;
      same = near (real (got), real (want), tolerance) & near (imag (got), imag (want), tolerance);
      if (option.ulps == 0 && isreal (want))
        same &= want != 0 | 1 ./ got == 1 ./ want;
      endif
    endif
    bad = find (! same, 1);
    if (bad)
      fault = sprintf ("element %d is %s, not %s", bad, num2str (got(bad), 17), num2str (want(bad), 17));
    endif
  endif
endfunction

function same = near (got, want, tolerance)
  same = got == want | (isnan (got) & isnan (want)) | abs (got - want) <= tolerance;
endfunction
