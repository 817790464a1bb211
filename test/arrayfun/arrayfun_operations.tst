## Every row of the table of operations inside arrayfun, against the host's arrayfun.

## One kernel computes all rows that the host has for the inputs.
%!function sweep_elements (varargin)
%!  arities = __gpu_operations__ ();
%!  names = fieldnames (arities)(cell2mat (struct2cell (arities)) == nargin)';
%!  if (any (cellfun (@iscomplex, varargin)))
%!    names = setdiff (names, {"bitand", "bitor", "bitxor", "complex", "eps", "gcd"});
%!  endif
%!  want = cellfun (@(name) attempt (@arrayfun, [{str2func(name)}, varargin], 1), names,
%!                  "UniformOutput", false);
%!  names = names(! cellfun ("isempty", want));
%!  want = [want{:}];
%!  assert (numel (names) > 5);
%!  list = strjoin ({"a", "b"}(1:nargin), ", ");
%!  f = str2func (sprintf ("@(%s) deal (%s)", list,
%!                         strjoin (strcat (names, "(", list, ")"), ", ")));
%!  moved = cellfun (@gpuArray, varargin, "UniformOutput", false);
%!  previous = gpuFallback ("error");
%!  [got, complaint] = attempt (@arrayfun, [{f}, moved], numel (names));
%!  gpuFallback (previous);
%!  assert (complaint, "");
%!  report = "";
%!  for k = 1:numel (names)
%!    want{k} = without_host_fault (names{k}, varargin, want{k});
%!    [ulps, scale, ignored] = allowed_error (names{k}, varargin, want{k});
%!    [fault, bad] = disagreement (got{k}, want{k}, ulps, scale, ignored);
%!    if (! isempty (fault))
%!      at = cellfun (@(x) number_text (x([bad; 1](1))), varargin, "UniformOutput", false);
%!      report = [report sprintf("\n  %s: %s, for %s", names{k}, fault, strjoin (at, ", "))];
%!    endif
%!  endfor
%!  assert (isempty (report), "%s", report);
%!endfunction

%!function sweep_classes (left, right)
%!  [a, b] = deal (sample_pairs (left, right, "special"){:});
%!  kept = ! (isnan (a) | isnan (b));
%!  sweep_elements (a(kept), b(kept));
%!endfunction

%!test sweep_elements (sample_values ("double", "special"));
%!test sweep_elements (sample_values ("single", "ordinary", 50));
%!test sweep_elements (sample_values ("complex double", "special"));
%!test sweep_elements (sample_values ("int8", "special"));
%!test sweep_elements ([true; false]);
%!test sweep_classes ("double", "double");
%!test sweep_classes ("uint8", "double");
%!test sweep_classes ("single", "int32");
%!test sweep_classes ("int64", "uint64");
%!test sweep_classes ("logical", "single");
%!test sweep_classes ("complex double", "complex double");
%!test sweep_classes ("double", "complex single");
