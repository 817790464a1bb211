## Runs the random program with this SEED on the host and on the device, side by side. Returns ""
## if they agree, and otherwise the program up to the first difference, and what that is.
##
## Looking at a value computes it, so values are only compared now and then, and at the end. One
## step also computes a formula twice on the device, fused and an operation at a time.
##
## With LOOKS, every value is compared after every step, and the program is otherwise the same.
## STATEMENT writes the steps, as random_statement does.
function fault = run_random_program (seed, steps = 12, longest = 4, looks = false, ...
                                     statement = @random_statement)
  rand ("state", seed);
  names = {"a", "b", "c", "d"};
  host_a = host_b = host_c = host_d = [];
  program = fault = "";
  formula_step = numel (names) + randi (steps);

  for step = 1:numel (names) + steps
    before = {host_a, host_b, host_c, host_d};
    text = statement (before, longest, names(step:min (step, end)){:});
    on_host = strrep (strrep (text, "$(", "("), "$", "host_");
    on_device = strrep (strrep (text, "$(", "gpuArray ("), "$", "device_");
    refusal = complaint = "";
    eval (on_host, "refusal = last_error ();");
    after = {host_a, host_b, host_c, host_d};
    is_too_large = any (cellfun ("numel", after) > 50 * longest ^ 2);
    if (! isempty (refusal) || is_too_large)
      [host_a, host_b, host_c, host_d] = before{:};
    endif
    if (is_too_large || is_refused_by_host_alone (refusal))
      continue;
    endif

    program = [program strrep(on_device, "device_", "") "\n"];
    fallbacks = gpuStats ().host_fallbacks;
    eval (on_device, "complaint = last_error ();");
    if (! strcmp (complaint, refusal))
      fault = sprintf ("error '%s', not '%s'", complaint, refusal);
    elseif (isempty (refusal) && gpuStats ().host_fallbacks > fallbacks)
      fault = "took the host fallback";
    endif
    if (isempty (fault) && step == formula_step)
      name = names{randi (end)};
      formula = random_formula (name, randi ([2, 4]), false);
      program = [program "## Fused and not: " formula "\n"];
      fault = fusion_difference (formula, name, eval (["device_" name]));
    endif
    for name = names(1:min (step, end))
      look = step == numel (names) + steps || rand () < 0.08 || looks;
      if (isempty (fault))
        fault = eval (sprintf ("difference ('%s', device_%s, host_%s, look)", name{[1, 1, 1]}));
      endif
    endfor
    if (! isempty (fault))
      fault = sprintf ("%s## seed %d: %s\n", program, seed, fault);
      return;
    endif
  endfor
endfunction

## See "Indexing" in doc/differences.md: some mixed assignments to a scalar, and an empty value for
## three or more subscripts.
function yes = is_refused_by_host_alone (refusal)
  shapes = regexp (refusal, '=: .*op1 is (\w+x\w+x\w+), op2 is (\w+)', "tokens", "once");
  both_empty = ! isempty (shapes) && ! any (cellfun ("isempty", regexp (shapes, '(^|x)0', "once")));
  yes = both_empty || any (regexp (refusal, "assignment of .* to indexed '[^']*scalar'", "once"));
endfunction

function text = last_error ()
  [message, id] = lasterr ();
  text = ["[" id "] " regexprep(message, '(host|device)_', "")];
endfunction

function fault = difference (name, result, want, look)
  fault = "";
  if (! isa (result, "gpuArray"))
    fault = [name " is on the host"];
  elseif (! size_equal (result, want))
    fault = sprintf ("%s is %s, not %s", name, mat2str (size (result)), mat2str (size (want)));
  elseif (look)
    got = gather (result);
    if (! strcmp (class (got), class (want)) || iscomplex (got) != iscomplex (want))
      fault = sprintf ("%s is %s, not %s", name, typeinfo (got), typeinfo (want));
    elseif (! all (got(:) == want(:) | (isnan (got(:)) & isnan (want(:)))))
      fault = sprintf ("%s is %s, not %s", name, num2str (got(:).'), num2str (want(:).'));
    endif
  endif
endfunction

function x = computed (x)
  __gpu_wait__ ();
endfunction

function fault = fusion_difference (formula, name, x)
  results = {};
  for mark = {"", "computed "}
    try
      results{end+1} = gather (eval (["@(" name ") " strrep(formula, "#", mark{1})]) (x));
    catch
      results{end+1} = last_error ();
    end_try_catch
  endfor
  descriptions = cellfun (@describe, results, "UniformOutput", false);
  fault = merge (strcmp (descriptions{:}), "", sprintf ("fused %s, unfused %s", descriptions{:}));
endfunction

## Tells all values apart, other than one NaN from another.
function text = describe (x)
  text = x;
  if (! ischar (x))
    text = [typeinfo(x) mat2str(size (x)) sprintf(" %.17g", real (x), imag (x))];
  endif
endfunction
