function x = binoinv (p, n, chance)
  __gpu_require__ (nargin == 3, "an argument is missing");
  if (__gpu__.is_count (n) && n < 2^24 && isa (chance, "double") && isscalar (chance)
      && isreal (chance) && chance > 0 && chance < 1)
    __gpu__.require_real (p);
    counts = __gpu__.counting (gather (n));
    x = __gpu__.least_count ([betainc(chance, counts, n + 1 - counts, "upper"); 1], gpuArray (p));
  else
    x = by_bisection (p, n, chance);
  endif
endfunction

function x = by_bisection (p, n, chance)
  [type, p, n, chance] = __gpu__.elementwise_arguments (p, n, chance);
  __gpu_require__ (! isempty (p + n + chance) && ! any (n(:) > flintmax ()),
                   "there is no element, or a huge number of trials");
  is_valid = p >= 0 & p <= 1 & n >= 0 & n == fix (n) & chance >= 0 & chance <= 1;
  [n, chance] = deal (merge (is_valid, n, 0), merge (is_valid, chance, 0));
  [too_few, x] = deal (-1, n);
  for step = 1:nextpow2 (gather (max (n(:))) + 1)
    middle = max (floor ((too_few + x) / 2), 0);
    is_enough = p <= betainc (chance, middle + 1, max (n - middle, 1), "upper");
    [too_few, x] = deal (merge (is_enough, too_few, middle), merge (is_enough, middle, x));
  endfor
  x = cast (merge (is_valid, x, NaN), type);
endfunction
