## nvcc's FLAGS without the architectures that are too old for it. If there are none, or some
## were left out, the newest that the selected GPU runs is added.
function flags = with_architectures (nvcc, flags)
  option = '^--?(arch|code|gencode|gpu-architecture|gpu-code|generate-code)';
  for k = fliplr (find (matches (flags, [option "$"])))
    flags = [flags(1:k-1), {[flags{k} "=" flags{k+1}]}, flags(k+2:end)];
  endfor
  is_choice = matches (flags, [option "="]);
  if (! any (is_choice) && __gpu_count__ () == 0)
    return;
  endif
  [~, listed] = run_program ({nvcc, "--list-gpu-arch"});
  known = numbers_in (listed);
  is_old = is_choice & cellfun (@(flag) any (numbers_in (flag) < min ([known, Inf])), flags);
  is_old &= ! isempty (known);
  for flag = flags(is_old)
    printf ("mexcuda: leaving out %s, which this nvcc no longer knows\n", flag{1});
  endfor
  flags(is_old) = [];
  if (__gpu_count__ () > 0 && (any (is_old) || ! any (is_choice)))
    capability = __gpu_describe__ (max ([__gpu_selected__(), 1])).ComputeCapability;
    newest = max (known(known <= str2double (strrep (capability, ".", ""))));
    if (! isempty (newest))
      flags{end+1} = sprintf ("-gencode=arch=compute_%d,code=[sm_%d,compute_%d]",
                              newest([1, 1, 1]));
    endif
  endif
endfunction

function yes = matches (flags, pattern)
  yes = cellfun (@(flag) any (regexp (flag, pattern, "once")), flags);
endfunction

function numbers = numbers_in (text)
  numbers = str2double (regexp (text, '(?<=compute_|sm_)\d+', "match"));
endfunction
