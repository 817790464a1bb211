## Asserts that CODE leaves the same value in `r`, or fails with the same message, whether `G` in it
## is gpuArray or does nothing. PLACE, if given, is "device" or "host": where `r` must be.
function same_script (code, place)
  want = outcome (code, @(x) x);
  got = outcome (code, @gpuArray);
  if (nargin > 1 && ! strcmp (place, merge (isgpuarray (got), "device", "host")))
    error ("%s: the result is not on the %s", code, place);
  endif
  try
    compare (got, want);
  catch failure;
    error ("%s: %s", code, failure.message);
  end_try_catch
endfunction

function r = outcome (code, G)
  try
    eval ([code ";"]);
  catch failure;
    r = ["error: " failure.message];
  end_try_catch
endfunction

function compare (got, want)
  got = gather (got);
  if (ischar (got) && ! isequal (got, want))
    error ("gave '%s', not '%s'", got, strtrim (disp (want)));
  endif
  assert ({class(got), size(got), issparse(got)}, {class(want), size(want), issparse(want)});
  if (iscell (want))
    cellfun (@compare, got, want);
  elseif (isstruct (want))
    assert (fieldnames (got), fieldnames (want));
    compare (struct2cell (got), struct2cell (want));
  elseif (isfloat (want))
    assert (got, want, 100 * eps (class (want)) * max ([1; abs(want(isfinite (want))(:))]));
  else
    assert (got, want);
  endif
endfunction
