## The host makes a complex result real as soon as it has no imaginary part. Later results must
## agree with that, whether or not anything looks at the value in between.

%!function x = looked_at (x)
%!  isreal (x);
%!endfunction

%!function agree_either_way (make, use, args, varargin)
%!  try
%!    agree (@(varargin) use (make (varargin{:})), args, varargin{:});
%!    agree (@(varargin) use (looked_at (make (varargin{:}))), args, varargin{:});
%!  catch failure;
%!    error ("%s after %s: %s", func2str (use), func2str (make), failure.message);
%!  end_try_catch
%!endfunction

%!function y = roots_or_nan (x)
%!  y = sqrt (x);
%!  y(x < 0) = NaN;
%!endfunction

%!shared z, w, uses
%! z = [1 + 2i, -3, 0; 2i, -1 - 1i, 4];
%! w = [2 - 2i, 1, 0; -2i, 1 + 1i, -5];
%! uses = {@(y) max (-y .* y), @(y) y ./ [0, 2, 1], @(y) y * Inf, @(y) y .* [1i, NaN, 1], ...
%!         @(y) angle (-y .* [1, NaN, Inf]) .* ! isnan (y .* [1, NaN, Inf]), @(y) sqrt (-y ./ [0, 1, 1]), @(y) (1e200 * y) .^ 3, ...
%!         @(y) (y * 1e308) .* (y * 1e308), @(y) y * 1e308 * 9 < -y, @(y) y * [Inf, 1; 1, 2; 3, 1], ...
%!         @(y) (y * 1e308)' * [9, 1; 2, 3], @(y) cumprod (y * 1e200, 2), @(y) prod ([y, y / 0], 2), ...
%!         @(y) conv2 (y * 1e308 * 9, [1, 9]), @(y) filter ([1, 9], 1, y * 1e308 * 9, [], 2), ...
%!         @(y) filter (1, [1, 9], y * 1e308, [], 2), @(y) kron (y, [1, Inf]), ...
%!         @(y) dot (y, y / 0), @(y) mean (y * 1e308 * 9)};

## Real by the form of the expression, by the values alone, and by selection.
%!test
%! for make = {@(z, w) z .* conj (z), @(z, w) z - z, @(z, w) z + w, @(z, w) (1i * real (w)) * 1i, ...
%!             @(z, w) roots_or_nan (real (z)), @(z, w) z([3, 5, 6; 6, 3, 3]), @(z, w) single (z) + w}
%!   for use = uses
%!     agree_either_way (make{1}, use{1}, {z, w}, "ulps", 4);
%!   endfor
%! endfor

## A complex array keeps complex arithmetic, even for its real elements.
%!test
%! for make = {@(z, w) z, @(z, w) z + 1, @(z, w) z .* w, @(z, w) z(:, [2, 1, 3]), @(z, w) sqrt (real (z))}
%!   for use = [uses([2:6, 10, 17]), {@(y) angle (-y), @(y) angle (conj (y)), @(y) log (y')}]
%!     agree_either_way (make{1}, use{1}, {z, w}, "ulps", 4);
%!   endfor
%! endfor

## Nothing foretells these overflows.
%!test
%! [many_z, many_w] = deal (repmat (z, 30, 20), repmat (w, 30, 20));
%! for make = {@(z, w) z .* w, @(z, w) z + w}
%!   agree_either_way (make{1}, @(y) y .* (real (y) * 1e308 + 1), {many_z, many_w});
%! endfor
%! agree_either_way (@(z, w) (z + w) * 1e200, @(y) (y * 1e200) * y, {many_z + 7, many_w});

## A real value has no zero whose sign could carry it across a cut when it meets a complex one.
%!test
%! for make = {@(z) z .* conj (z), @(z) z + conj (z), @(z) z - 1i * imag (z), @(z) z(2, [3, 3, 3]), ...
%!             @(z) roots_or_nan (real (z))}
%!   for use = {@(y) angle ([-y(:); 1i]), @(y) sqrt (y - [90, 1i, 90]), @(y) angle (-2 * y + [0, 1i, 0]), ...
%!              @(y) angle ([y(:)' * -1, 1i]), @(y) 1 ./ (-y .* y)}
%!     agree_either_way (make{1}, use{1}, {z}, "ulps", 4);
%!   endfor
%! endfor

## Before a cut, that holds too for a value that is real by chance.
%!test
%! for make = {@(z, w) z + w, @(z, w) z * 0 + real (w), @(z, w) floor (z / 8 + 0.5i) - 2, ...
%!             @(z, w) sqrt (real (w)) .^ 2}
%!   for use = {@(y) log (y - [90, 1i, 90]), @(y) angle (y .* [1, 1i, -1]), @(y) sqrt (-y + [0, 1i, 0]), ...
%!              @(y) (conj (y) .* y .* [-1, 1i, -1]) .^ 0.25}
%!     agree_either_way (make{1}, use{1}, {z, w}, "ulps", 4);
%!   endfor
%! endfor

## Every function of a real value, however it came about.
%!test
%! x = [0, -0, 0.3, -0.7, 1, -2.5, 30, -800, 800, 1e300, Inf, -Inf, NaN];
%! for f = {@exp, @expm1, @sin, @cos, @tan, @sinh, @cosh, @tanh, @atan, @asinh, @erf, @erfc, @erfcx, ...
%!          @erfi, @dawson, @abs, @arg, @sign, @round, @sinc, @sumsq, @cumsum, @norm, @var}
%!   late = f{1} (gpuArray (x) + 1i - 1i);
%!   assert ([func2str(f{1}) disagreement(late, gather (f{1} (gpuArray (x) + 0)), 4)], func2str (f{1}));
%! endfor

%!test
%! ## Octave 11 leaves the middle terms out where the input is zero.
%! for b = {-1, [-1, -2], [-1, 2, -3]}(1:end - is_octave_from (11))
%!   for dim = 1:3
%!     x = reshape ([zeros(1, 50), 1:14], 4, 4, 4);
%!     agree (@(x) filter (b{1}, 1, x, [], dim), {x});
%!   endfor
%! endfor
%! agree (@(x) filter ([-1, -1], 1, x, 2), {[0, 0, 0, 1]});

## Results that are real whatever the data need no wait, and nor do products.
%!test
%! y = gpuArray (z) .* gpuArray (w);
%! x = real (y);
%! tic ();
%! for f = {@() angle (y), @() y < 1, @() abs (sqrt (x)), @() real (acos (x)), @() angle (log (x)), ...
%!          @() abs (y .* y ./ x), @() abs (x' * y), @() abs (y / y(1)), @() abs (x ./ y), ...
%!          @() abs (sign (y))}
%!   gpuProfile ("on");
%!   gather (f{1} ());
%!   gpuProfile ("off");
%!   assert (sum ([gpuProfile("report").waits]), 1);
%! endfor

## Every zero has the host's sign, however a value has come to be real.
%!function y = assigned (y, k, value)
%!  y(k) = value;
%!endfunction

%!function text = exactly (x)
%!  parts = [real(gather (x))(:); imag(gather (x))(:)];
%!  parts(isnan (parts)) = NaN;
%!  text = [num2str(iscomplex (x)) sprintf(" %g", parts)];
%!endfunction

%!test
%! [many_z, many_w] = deal (repmat (z(:).' + 0.37i, 1, 50), repmat (w(:).' - 0.37i, 1, 50));
%! line = mod (1:2400, 5) + 1i * (1:2400 > 400);
%! cases = {z(:).', w(:).', @(z, w, L) L(z(1:5)) + L(w(1:5));
%!          many_z, many_w, @(z, w, L) z + w;
%!          many_z, many_w, @(z, w, L) L(L(2 * z) + 1) - 2 * L(1i * imag (z));
%!          line, line, @(z, w, L) L(z + 1)(L(imag (z)) == 0);
%!          line, line, @(z, w, L) z(1:400);
%!          line, line, @(z, w, L) L(z .* (real (z) > 9)) - real (w);
%!          line, line, @(z, w, L) assigned (z, L(imag (z) != 0), 2);
%!          many_z, many_w, @(z, w, L) ifft (L(fft (repmat (real (z(1:2)), 256, 1).')))(:).'};
%! for use = {@(y) 1 ./ (-y .* y), @(y) [-y, 1i], @(y) 1 ./ imag (-y), @(y) assigned (-y, 1, 1i), ...
%!            @(y) assigned (-y, real (y) > 2, 1i), @(y) 1i * real (y) - y, @(y) cumsum (-y) * 1i}
%!   for row = cases'
%!     [first, second, make] = row{:};
%!     want = exactly (use{1} (make (first, second, @(x) x)));
%!     for L = {@(x) x, @looked_at}
%!       got = exactly (use{1} (L{1} (make (gpuArray (first), gpuArray (second), L{1}))));
%!       assert (strcmp (got, want), "%s after %s", func2str (use{1}), func2str (make));
%!     endfor
%!   endfor
%! endfor

## Nothing foretells that this sum is real, and a division or a cut would show the signs of zeros.
%!test
%! [re, im] = deal (mod (1:600, 5), 1:600);
%! for use = {@(y) 1 ./ (-y .* y), @(y) (-y .* y) .^ -1, @(y) angle (-y .* y), @(y) y * Inf}
%!   agree_either_way (@(z, w) z + flip (w), use{1}, {re + 1i * im, -1i * flip(im)});
%! endfor

## The real elements of a complex array gain the host's NaN from an infinity.
%!test
%! agree (@(z, x) (z .* z) .* cumprod (x), {1 + 1i * mod(1:600, 9), repmat(2 ^ 100, 1, 600)});

## The host multiplies a square into 1 + 0i.
%!test
%! y = [-2, complex(2, -0), 1e200 + 1i, 1e200 + 1e200i, Inf + 1i, complex(Inf, NaN), ...
%!      complex(NaN, Inf), complex(1e200, NaN), complex(1, NaN), 1i];
%! for f = {@(y) y .^ 2, @(y) y .^ 3, @(y) y .* y}
%!   assert (exactly (f{1} (gpuArray (y))), exactly (f{1} (y)));
%!   assert (exactly (f{1} (gpuArray (single (y)))), exactly (f{1} (single (y))));
%! endfor

## One imaginary part decides for all, wherever it lies, and also for the values that follow.
%!test
%! use = @(y, x) [signbit(imag (conj (y .* (x > 0)) + complex (x, -0 * x) .* y)); imag(y / 0)];
%! for n = [33, 5000, 300000]
%!   for place = [0, 2, n]
%!     x = mod (1:n, 3) - 1;
%!     y = x + 1i * (1 + (1:n == place));
%!     agree (@(y, x) use (y - 1i, x), {y, x});
%!   endfor
%! endfor

## A loop's values turn real half-way. They are more than one inquiry has room for.
%!function y = fading (y, w)
%!  for k = 1:90
%!    y = -(y .* w + conj (y) * (k == 50)) / 2;
%!  endfor
%!  y = 1 ./ imag (y - conj (1i * (1:numel (y) == 1)));
%!endfunction

%!test
%! y = (mod (1:700, 4) - 2) + 1i * mod (1:700, 3);
%! for run = 1:3
%!   assert (exactly (fading (gpuArray (y), gpuArray (1 + 1i) - 1i)), exactly (fading (y, 1)));
%! endfor

## A transform's own input needs no inquiry, but a variable's zeros can be seen later.
%!test
%! [y, x] = deal (gpuArray (repmat (z, 20, 20)) * 0 + 1, gpuArray (repmat (w, 20, 20)));
%! wait (gpuDevice ());
%! launches = gpuStats ().launches;
%! spectrum = fft (x .* -y);
%! wait (gpuDevice ());
%! spared = gpuStats ().launches - launches;
%! kept = x .* -y;
%! assert (gather (fft (kept)), gather (spectrum));
%! assert (exactly (kept), exactly (repmat (w, 20, 20) * -1));
%! launches = gpuStats ().launches;
%! kept = x .* -y;
%! spectrum = fft (kept);
%! wait (gpuDevice ());
%! assert (gpuStats ().launches - launches, spared + 1);

%!test
%! for seed = 1:12
%!   assert (run_narrowing_program (seed, [1, 7, 100, 30000](1 + mod (seed, 4))), "");
%! endfor
