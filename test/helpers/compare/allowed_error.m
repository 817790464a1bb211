## How far the row NAME may be from the host's result WANT, in the terms of disagreement. A row that
## is not named here may be 4 ulps off, or 8 if it is complex. Integers and logicals must be equal.
function [ulps, scale, ignored] = allowed_error (name, args, want)
  is_complex = iscomplex (want) || any (cellfun (@iscomplex, args));
  ulps = merge (is_complex, 8, 4);
  scale = 0;
  ignored = is_host_fault (name, args, want);
  x = double (args{1});
  switch (name)
    case {"plus", "minus", "times", "uplus", "uminus", "max", "min", "merge", "real", "imag", ...
          "conj", "complex", "floor", "ceil", "fix", "round", "roundb", "eps", "mod", "rem", ...
          "gcd", "bitand", "bitor", "bitxor"}
      ulps = 0;
    case {"rdivide", "sqrt", "abs", "sign", "arg"}
      ulps = 4 * any (cellfun (@iscomplex, args));
    case "power"
      ## By way of exp (y * log (x)), which magnifies the logarithm's rounding.
      if (is_complex)
        y = double (args{2});
        ulps += 4 * abs (y) .* (1 + abs (log (x + (x == 0))));
        ## No digit of the angle is left, so the signs of infinite parts mean nothing.
        ignored |= isinf (want) & isfinite (x) & isfinite (y) & ulps * eps (class (want)) > 1;
        ulps(! isfinite (ulps)) = 8;
      endif
    case {"erf", "erfc", "erfcx", "erfi", "dawson"}
      ## Most of this is the host's own error.
      ulps = 8;
      if (is_complex || ! any (strcmp (name, {"erf", "erfc"})))
        ulps = merge (is_complex, 256, 32) + min (abs (x), 30) .^ 2;
        ulps = merge (isa (want, "single"), 8, ulps);
      endif
    case {"erfinv", "erfcinv"}
      ## The host's tails are good to 9 digits only. elementwise.tst checks ours against erfc.
      ulps = 16 + (isa (want, "double") & abs (want) > 1.3) * 1e-8 / eps;
    case "gamma"
      ulps = 16;
    case "lgamma"
      ulps = 8 + 24 * (x < 0);
      scale = double (x < 0);
  endswitch
endfunction

## The elements on which doc/differences.md says that the host is not followed.
function ignored = is_host_fault (name, args, want)
  ignored = false;
  x = double (args{1});
  y = double (args{end});
  wide = find (cellfun (@(a) isa (a, "int64") || isa (a, "uint64"), args));
  has_float = any (cellfun (@isfloat, args));
  if (strcmp (name, "power") && iscomplex (want) && isreal (x) && isreal (y))
    [x, y] = deal (cast (x, class (want)), cast (y, class (want)));
    ignored = ! (x < 0 & y != fix (y)) & ! (isfinite (want) & isfinite (x) & isfinite (y));
  elseif (strcmp (name, "power") && isinteger (want) && isa (args{1}, "single"))
    ignored = signbit (x) & abs (y) > 2^24;
  elseif (any (strcmp (name, {"mod", "rem"})) && isfloat (want) && isreal (y))
    y = abs (cast (y, class (want)));
    ignored = y < flintmax (class (want)) & floor (y + 0.5) > y & y == fix (y);
  elseif (isscalar (wide) && has_float && islogical (want))
    ignored = x == y & abs (x) >= 2^63;
  elseif (isscalar (wide) && has_float && any (strcmp (name, {"times", "rdivide"})))
    ignored = args{wide} == intmin ("int64") | (strcmp (name, "times") & args{3 - wide} == -0.5);
  endif
endfunction
