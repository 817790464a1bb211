## accumarray (SUBSCRIPTS, X, size (COUNTS), @NAME, FILL) for all groups at once, where NAME is a
## statistic that the engine does not accumulate itself. COUNTS are the sizes of the groups.
function result = grouped (name, subscripts, x, counts, fill)
  ways = struct ("all", @(g, x, n) total (g, x == 0, n) == 0,
                 "any", @(g, x, n) total (g, x != 0 & x == x, n) > 0,
                 "nnz", @(g, x, n) total (g, x != 0, n),
                 "sumsq", @(g, x, n) total (g, x .^ 2, n),
                 "meansq", @(g, x, n) total (g, x .^ 2, n) ./ n,
                 "range", @(g, x, n) (accumarray (g, x, size (n), @max)
                                      - accumarray (g, x, size (n), @min)),
                 "var", @variances, "std", @(g, x, n) sqrt (variances (g, x, n)),
                 "median", @medians, "mode", @modes, "prod", @products);
  __gpu_require__ (isfield (ways, name),
                   "the function is not one that the device can accumulate with");
  only_tests = any (strcmp (name, {"all", "any", "nnz"}));
  __gpu_require__ (isreal (x) && (isfloat (x) || only_tests) && numel (x) == rows (subscripts),
                   "the values are not real floats, one for each subscript");
  strides = cumprod ([1, size(counts, 1:columns (subscripts) - 1)]);
  groups = sum ((double (subscripts) - 1) .* strides, 2) + 1;
  values = ways.(name) (groups, x(:), counts(:));
  if (fill == 0)
    result = zeros (size (counts), "like", values);
  else
    result = repmat (gpuArray (fill), size (counts));
  endif
  is_used = counts(:) > 0;
  result(is_used) = values(is_used);
endfunction

function sums = total (groups, terms, counts)
  sums = accumarray (groups, terms, size (counts));
endfunction

function v = variances (groups, x, counts)
  means = total (groups, x, counts) ./ counts;
  v = total (groups, (x - means(groups)) .^ 2, counts) ./ max (counts - 1, 1);
endfunction

## By group, and within a group by value.
function [groups, x] = sorted (groups, x)
  [x, order] = sort (x);
  [groups, order] = sort (groups(order));
  x = x(order);
endfunction

function m = medians (groups, x, counts)
  [~, x] = sorted (groups, x);
  last = cumsum (counts);
  at = @(places) x(min (max (places, 1), numel (x)));
  [lower, upper] = deal (at (last - floor (counts / 2)), at (last - floor ((counts - 1) / 2)));
  m = merge (mod (counts, 2) == 1, lower, (lower + upper) / 2);
  m(isnan (at (last))) = NaN;
endfunction

function m = modes (groups, x, counts)
  __gpu_require__ (all (isfinite (x)), "a value is not finite");
  [groups, x] = sorted (groups, x);
  runs = cumsum ([true; diff(groups) != 0 | diff(x) != 0]);
  lengths = accumarray (runs, 1, size (x))(runs);
  x(lengths < accumarray (groups, lengths, size (counts), @max)(groups)) = Inf;
  m = accumarray (groups, x, size (counts), @min);
endfunction

## Each group is a column that is filled up with ones, so that it overflows where the host's does.
function p = products (groups, x, counts)
  longest = gather (max (counts));
  __gpu_require__ (longest * numel (counts) <= 16 * numel (x) + 2^16, "the groups are very uneven");
  [groups, order] = sort (groups);
  places = __gpu__.counting (numel (x)) - (cumsum (counts) - counts)(groups);
  factors = ones (longest, numel (counts), "like", x);
  factors(places + longest * (groups - 1)) = x(order);
  p = prod (factors, 1)';
endfunction
