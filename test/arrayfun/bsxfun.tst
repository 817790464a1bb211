## bsxfun, whose function the host calls once for each column.

%!shared column, row, x
%! column = [1; -2; 6];
%! row = [10, 0, -3, 0.5];
%! x = column * row + 1;

%!function y = larger (a, b)
%!  if (a > b)
%!    y = a;
%!  else
%!    y = b + 0 * a;
%!  endif
%!endfunction

%!function total = series (a, count)
%!  total = a;
%!  for k = 1:count
%!    if (mod (k, 2) && count > 2)
%!      total += a / k;
%!    endif
%!  endfor
%!endfunction

%!function y = clipped (a, b)
%!  y = a - b;
%!  y(y < 0) = b;
%!endfunction

%!function y = by_sign (a, b)
%!  switch (sign (b))
%!    case 1
%!      y = a;
%!    case 0
%!      y = int8 (a);
%!    otherwise
%!      y = b;
%!  endswitch
%!endfunction

## Each column meets a scalar here, so these are sure to work by elements.
%!test
%! gain = 3;
%! for f = {@(a, b) gain * a .* max (b, 0), @mtimes, @(a, b) a / (b + 1), @(a, b) (b + 1) \ a, @series, ...
%!          @clipped, @(a, b) merge (a > b, a, b), @(a, b) a > 0 & b, @(a, b) abs (a + 1i * b), ...
%!          @(a, b) a .* exp (1i * a * b), @(a, b) sqrt (a + b), @(a, b) a + column(1 + (b > 0))}
%!   agree (@bsxfun, {f{1}, column, row}, "ulps", 8);
%! endfor
%! agree (@bsxfun, {@(a, b) a .* b + 1, x, column});
%! agree (@bsxfun, {@larger, row, reshape(row, 1, 1, 4)});

## With nothing to expand, the function gets both arrays whole.
%!test
%! for f = {@larger, @(a, b) a - max (b), @(a, b) a' * b, @(a, b) 7 + sum (a), @(a, b) [a, b]}
%!   agree (@bsxfun, {f{1}, column, [10; -20; 3]});
%!   agree (@bsxfun, {f{1}, column, 2});
%! endfor
%! agree (@bsxfun, {@mldivide, column, [10; 20; 30]}, "ulps", 8);
%! agree (@bsxfun, {@(a, b) a + b, zeros(0, 3), row(1:3)});

## What could tell a column from its elements gives the host's answer too.
%!test
%! warning ("off", "Octave:singular-matrix", "local");
%! table = [5, 6, 7];
%! for f = {@larger, @by_sign, @series, @clipped, @mldivide, @mrdivide, @mtimes, @mpower, @(a, b) b, ...
%!          @(a, b) 1, @(a, b) a - max (a), @(a, b) (a > 0 && b > 0) + a, @(a, b) a + numel (a), ...
%!          @(a, b) (a > 0 || b > 0) + a, @(a, b) a + isreal (sqrt (a)), @(a, b) sqrt (a) > b, ...
%!          @(a, b) real (sqrt (a)) + table(1 + (a > 0))(:)(1), @(a, b) merge (b > 0, a, b), ...
%!          @(a, b) sum (table(1 + (a > 0)) + b), @(a, b) sqrt (a) * (1 ./ b(1)), @(a, b) a(1) + b}
%!   for operands = {{column, row}, {row, column}, {x, column}}
%!     agree (@bsxfun, [f, operands{1}], "fallback", true, "ulps", 16);
%!   endfor
%! endfor

## A column shares one random number.
%!test
%! r = gather (bsxfun (@(a, b) 0 * a + rand (), gpuArray (column), row));
%! assert (r, repmat (r(1, :), 3, 1));
%! assert (numel (unique (r)), 4);

%!test
%! gpuCompatibility ("matlab");
%! unwind_protect
%!   [stats, r] = counted (@() bsxfun (@larger, gpuArray (column), row));
%!   assert ({r, stats.host_fallbacks}, {max(column, row), 0});
%!   assert (gather (bsxfun (@mldivide, gpuArray (column), [10; 20; 30])), [10; -10; 5]);
%! unwind_protect_cleanup
%!   gpuCompatibility ("octave");
%! end_unwind_protect
