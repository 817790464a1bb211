## An array of TYPE and size DIMS with few distinct whole values, so that ties are common and sums
## are exact in any order. TYPE is a class, or "complex " and a class. With SPECIAL, floats also
## hold NaN, infinities and -0, and integers their limits. The same arguments give the same array.
function x = tied_values (type, dims, special = false)
  k = reshape (1:prod (dims), dims);
  scatter = @(salt, count) floor (mod (mod (k * salt, 65521) .^ 2 / 65521, 1) * count);
  name = strrep (type, "complex ", "");
  x = scatter (7919, 9) - 4;
  if (strcmp (name, "logical"))
    x = x > 0;
    return;
  endif
  x = cast (x, name);
  if (special)
    if (isfloat (x))
      unusual = [NaN, NaN, Inf, -Inf, -0, -0];
    else
      unusual = [intmin(name), intmax(name), intmax(name) - 1];
    endif
    choice = scatter (4099, 4 * numel (unusual)) + 1;
    chosen = choice <= numel (unusual);
    x(chosen) = unusual(choice(chosen));
  endif
  if (! strcmp (name, type))
    x = complex (x, scatter (6007, 3) - 1);
  endif
endfunction
