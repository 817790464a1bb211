## Applies to ARGS every row of the table of operations that takes so many, and asserts that each
## agrees with the host, as agree does. DEVICE says which arguments are put on the device.
function sweep (args, device = 1:numel (args))
  arities = __gpu_operations__ ();
  names = fieldnames (arities)(cell2mat (struct2cell (arities)) == numel (args));
  assert (! isempty (names));
  moved = args;
  moved(device) = cellfun (@gpuArray, args(device), "UniformOutput", false);

  [faults, got, want] = deal (cell (size (names)));
  for k = 1:numel (names)
    [want{k}, refusal] = attempt (str2func (names{k}), args, 1);
    before = gpuStats ().host_fallbacks;
    [got{k}, complaint] = attempt (str2func (names{k}), moved, 1);
    if (! strcmp (complaint, refusal))
      faults{k} = sprintf ("error '%s', not '%s'", complaint, refusal);
      got{k} = {};
    elseif (isempty (refusal) && gpuStats ().host_fallbacks > before
            && ! may_fall_back (names{k}, args))
      faults{k} = "took the host fallback";
    endif
  endfor

  compute_together ([got{:}]);
  for k = find (cellfun ("isempty", faults) & ! cellfun ("isempty", got))'
    want{k}{1} = without_host_fault (names{k}, args, want{k}{1});
    [ulps, scale, ignored] = allowed_error (names{k}, args, want{k}{1});
    [faults{k}, bad] = disagreement (got{k}{1}, want{k}{1}, ulps, scale, ignored);
    if (! isempty (bad))
      at = cellfun (@(x) number_text (x(mod (bad(1) - 1, numel (x)) + 1)), args,
                    "UniformOutput", false);
      faults{k} = sprintf ("%s, for %s (%d in all)", faults{k}, strjoin (at, ", "), numel (bad));
    endif
  endfor

  report = [names, faults](! cellfun ("isempty", faults), :)';
  if (! isempty (report))
    error ("with %s:\n%s", strjoin (cellfun (@type_and_size, args, "UniformOutput", false), ", "),
           sprintf ("  %s: %s\n", report{:}));
  endif
endfunction

## The host takes the real part of a complex operand to these, or treats it as a Gaussian integer.
function yes = may_fall_back (name, args)
  yes = (any (cellfun (@iscomplex, args))
         && any (strcmp (name, {"bitand", "bitor", "bitxor", "complex", "eps", "gcd"})));
endfunction
