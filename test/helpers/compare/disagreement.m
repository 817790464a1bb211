## Says how the gpuArray RESULT differs from the host's WANT, or returns "" if it does not. Floats
## may be off by ULPS times eps times the larger of their magnitude and SCALE. With no ULPS, real
## zeros must have the same sign too. BAD numbers the elements that differ and are not IGNORED.
function [fault, bad] = disagreement (result, want, ulps = 0, scale = 0, ignored = false)
  got = gather (result);
  fault = "";
  bad = [];
  if (! isa (result, "gpuArray"))
    fault = "the result is on the host";
  elseif (! (strcmp (class (got), class (want)) && size_equal (got, want)
             && iscomplex (got) == iscomplex (want)))
    fault = sprintf ("%s, not %s", type_and_size (got), type_and_size (want));
  else
    same = got == want;
    if (isfloat (want))
      unit = eps (class (want));
      magnitude = hypot (unit * finite_or_zero (real (want)), unit * finite_or_zero (imag (want)));
      least = unit * max (finite_or_zero (scale), realmin (class (want)));
      tolerance = ulps .* max (magnitude, least);
      same = near (real (got), real (want), tolerance) & near (imag (got), imag (want), tolerance);
      if (! any (ulps(:)) && isreal (want))
        same &= want != 0 | 1 ./ got == 1 ./ want;
      endif
    endif
    bad = find (! (same | ignored)(:));
    if (! isempty (bad))
      fault = sprintf ("element %d is %s, not %s", bad(1), number_text (got(bad(1))),
                       number_text (want(bad(1))));
    endif
  endif
endfunction

function x = finite_or_zero (x)
  x(! isfinite (x)) = 0;
endfunction

function same = near (got, want, tolerance)
  same = (got == want | (isnan (got) & isnan (want))
          | (abs (got - want) <= tolerance & isfinite (got - want)));
endfunction
