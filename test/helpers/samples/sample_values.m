## A column of values of TYPE: a class, or "complex single" or "complex double". KIND is one of
##
##   "special"    zeros of both signs, ties, branch points, the ends of the range, Inf and NaN
##   "ordinary"   COUNT values of both signs, spread over a few powers of 10
##   "whole"      COUNT small whole numbers of both signs
function x = sample_values (type, kind, count = 0, seed = 0)
  if (strncmp (type, "complex", 7))
    type = type(9:end);
    if (strcmp (kind, "special"))
      [re, im] = ndgrid ([0, -0, 0.5, 1, -1, 2, -2, Inf, -Inf, NaN]);
      x = cast (complex (re(:), im(:)), type);
    else
      x = complex (sample_values (type, kind, count, seed),
                   sample_values (type, kind, count, seed + 5)(end:-1:1));
    endif
  elseif (strcmp (kind, "special"))
    x = special_values (type)(:);
  else
    spread = @(step) mod ((1:count)' * step + seed * 0.37, 1);
    x = 10 .^ (3 * spread (sqrt (2 + seed * 0.7)) - 2) .* sign (spread (sqrt (3)) - 0.4);
    if (strcmp (type, "logical"))
      x = x > 0;
    elseif (strcmp (kind, "whole") || isinteger (zeros (1, type)))
      x = cast (round (12 * x), type);
    else
      x = cast (x, type);
    endif
  endif
endfunction

function x = special_values (type)
  if (strcmp (type, "logical"))
    x = [false, true];
  elseif (isfloat (zeros (1, type)))
    x = [0.1, 0.3, 0.5, 1, 1.5, 2, 2.5, 3, 30, 127.5, 2^31, 2^53 + 2, 2^63, 2^64, 1e-9, Inf];
    x = [cast(x, type), 0, 0.5 - eps(type) / 4, realmin(type) / 8, realmax(type)];
    x = [x, -x, NaN];
  else
    top = intmax (type);
    x = [cast([1, 2, 3, 7, 10, 127, 2^24 + 1], type), top / 3, top / 2, top - 1, top];
    x = unique ([0, x, -x, intmin(type), cast(2^53, type) + 1]);
  endif
endfunction
