## Two operands, as a cell, from sample_values. Special values come in every combination.
function pair = sample_pairs (left, right, kind)
  x = sample_values (left, kind, 500);
  y = sample_values (right, kind, 500, 1);
  if (strcmp (kind, "special"))
    [i, j] = ndgrid (1:numel (x), 1:numel (y));
    x = x(i(:));
    y = y(j(:));
    ## The host's mod and rem trap on the least integer and -1.
    for type = intersect ({left, right}, {"int32", "int64"})
      safe = cast (real (x), type{1}) != intmin (type{1}) | cast (real (y), type{1}) != -1;
      x = x(safe);
      y = y(safe);
    endfor
  endif
  pair = {x, y};
endfunction
