## Compiling takes most of the time. One expression of many results makes one kernel store them all.
function compute_together (results)
  results = results(cellfun (@(x) isa (x, "gpuArray"), results));
  for first = 1:20:numel (results)
    any_nan = false;
    for k = first:min (first + 19, numel (results))
      any_nan = any_nan | isnan (results{k});
    endfor
    gather (any_nan);
  endfor
endfunction
