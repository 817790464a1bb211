## What is fused, what is stored on the way, and what is compiled.

%!function total = ten_operations (x, y)
%!  a = 2 * x + y;
%!  b = abs (a - 3) .* x;
%!  total = sum (floor (b ./ (1 + y) + a .^ 2));
%!endfunction

%!test
%! x = (1:300000)' / 1024;
%! y = flipud (x);
%! [gx, gy] = deal (gpuArray (x), gpuArray (y));
%! [stats, total] = counted (@() ten_operations (gx, gy));
%! assert (total, ten_operations (x, y));
%! assert (stats.launches <= 2);
%! assert (stats.peak_bytes < sizeof (x));

## The n-by-n array never exists, even if a variable holds it.
%!test
%! x = mod (37 * (1:3000)', 101);
%! g = gpuArray (x);
%! [stats, sums] = counted (@() sum (abs (g' - g), 2));
%! assert (sums, sum (abs (x' - x), 2));
%! assert (stats.peak_bytes < 8 * 3000^2 / 20);
%! d = g' - g;
%! gpuStats ("reset");
%! assert (gather (sum (d .^ 2, 2) + sum (d, 2)), sum ((x' - x) .^ 2, 2) + sum (x' - x, 2));
%! assert (gpuStats ().peak_bytes < 8 * 3000^2 / 20);

## Sums over the same pairs share kernels, four at most to each. That changes no bit.
%!function sums = moments (x, dim, pause_at)
%!  d = x' - x(2:end);
%!  f = exp (-d .^ 2);
%!  sums = {pause_at(sum (f, dim)), pause_at(mean (f .* d, dim)), pause_at(sum (f .* d .^ 2, dim)), ...
%!          pause_at(sum (f .* x', dim)), pause_at(sum (abs (d), dim))};
%!  sums = cat (dim, sums{:});
%!endfunction

%!function x = evaluated (x)
%!  tic ();
%!endfunction

%!test
%! for example = {"double", 1; "single", 2}'
%!   [x, dim] = deal (cast (sin (1:1029)', example{1}), example{2});
%!   g = gpuArray (x);
%!   [together, got] = counted (@() moments (g, dim, @(s) s));
%!   [apart, want] = counted (@() moments (g, dim, @evaluated));
%!   assert (got, want);
%!   exact = moments (double (x), dim, @(s) s);
%!   assert (double (got), exact, 50 * double (eps (example{1})) * max (abs (exact(:))));
%!   assert (together.launches <= apart.launches - 3);
%!   assert (together.peak_bytes < sizeof (x) * numel (x) / 4);
%! endfor

## Sums that wait meet others that are no siblings, that need them, and writes to their input.
%!function results = interleaved (x)
%!  d = x' - x;
%!  rows = sum (d .^ 2, 2);
%!  columns = sum (abs (d), 1);
%!  sum (d + 1, 1);
%!  total = sum (abs (d)(:));
%!  scaled = sum (d(:) + total);
%!  first = sum (d + 2, 2);
%!  second = sum (d + 3, 2);
%!  x(1:9) = second(1:9);
%!  first(2) = -1;
%!  results = [rows; columns'; total; scaled; first; second; x; sqrt(sum (d - 4, 2))];
%!endfunction

%!test agree (@interleaved, {mod(37 * (1:1024)', 101)}, "ulps", 1);

## Changing scalars are arguments, and a loop is cut at the same place each time.
%!test
%! x = (1:1000)';
%! g = gpuArray (x);
%! tic ();
%! gpuStats ("reset");
%! before = gpuStats ().bytes_in_use;
%! cache = getenv ("GPUARRAY_CACHE_DIR");
%! unwind_protect
%!   setenv ("GPUARRAY_CACHE_DIR", "/dev/null");
%!   for k = 1:20000
%!     [a, b] = deal (cos (k), k / 7);
%!     g = g * a + b;
%!     x = x * a + b;
%!   endfor
%!   assert (gather (g), x);
%! unwind_protect_cleanup
%!   setenv ("GPUARRAY_CACHE_DIR", cache);
%! end_unwind_protect
%! assert (any (gpuStats ().compiles == 1:5));
%! assert (gpuStats ().launches <= 20000 / 16);
%! assert (gpuStats ().peak_bytes - before <= 4 * sizeof (x));

## Evaluating after every step changes no bit.
%!function x = evolve (x, pause_at)
%!  for k = 1:12
%!    y = pause_at (x .* x + 0.1);
%!    z = pause_at (exp (-y) ./ pause_at (1 + y));
%!    x = pause_at (pause_at (sqrt (z)) - pause_at (x / 3));
%!  endfor
%!  x = {gather(x), gather(sum (pause_at (x .* z))), gather(cumsum (pause_at (x + z), 2))};
%!endfunction

%!test
%! for type = {"double", "single"}
%!   g = gpuArray (cast (reshape (sin (1:401 * 300), 401, 300), type{1}))(2:end, :);
%!   assert (evolve (g, @(x) x), evolve (g, @evaluated));
%! endfor

%!test
%! x = reshape (1:40 * 30, 40, 30);
%! g = gpuArray (x);
%! p = [40, 1:39];
%! stencil = @(u) u(p, :) + circshift (u, -1, 2) + repmat (u(1:20, 1:15), 2, 2) + u(end:-1:1, :);
%! [stats, got] = counted (@() stencil (g));
%! assert (got, stencil (x));
%! assert ([stats.launches, stats.bytes_to_device], [1, 0]);

## Known signs spare a square root its wait.
%!test
%! g = gpuArray ([-3, 4]);
%! [stats, got] = counted (@() sqrt (g .^ 2 + abs (g) + 4));
%! assert (got, sqrt ([16, 24]));
%! assert (stats.bytes_to_host, 16);

## The signs of a small upload are known too, wherever the one negative element lies.
%!test
%! for type = {"double", "single"}
%!   for n = [2, 33, 64, 65, 131]
%!     x = ones (n, 1, type{1});
%!     assert (counted (@() sqrt (gpuArray (x) / 3)).waits, 1);
%!     for k = unique ([1, 2, n - 1, n])
%!       assert (gather (sqrt (gpuArray (x - 5 * (1:n == k)'))), sqrt (x - 5 * (1:n == k)'));
%!     endfor
%!   endfor
%! endfor
%! assert (gather (sqrt (1 ./ gpuArray ([1, -0]))), sqrt (1 ./ [1, -0]));

## The clock computes what is held, and gpuStats computes nothing.
%!test
%! g = gpuArray (1:10);
%! tic ();
%! gpuStats ("reset");
%! h = g + 1;
%! assert (gpuStats ().launches, 0);
%! tic ();
%! assert (gpuStats ().launches, 1);
%! k = h * 2;
%! wait (gpuDevice ());
%! assert (gather (k), 4:2:22);
%! assert (gpuStats ().launches, 2);

## Expressions with more inputs than one kernel takes.
%!test
%! x = reshape (1:6^4, 6, 6, 6, 6);
%! g = gpuArray (x);
%! [total, want] = deal (0);
%! for order = perms (1:4)'
%!   for shift = 1:3
%!     total = total + circshift (permute (g, order), [shift, 1, 2, 3]) + gpuArray (x + shift);
%!     want = want + circshift (permute (x, order), [shift, 1, 2, 3]) + (x + shift);
%!   endfor
%! endfor
%! assert (gather (total), want);

## The example in the README.
%!function total = smooth_and_sum (U)
%!  U(2:end-1, :) = 0.5 * (U(1:end-2, :) + U(3:end, :));
%!  total = sum (cumsum (exp (-U .^ 2), 2)(:));
%!endfunction

%!test agree (@smooth_and_sum, {rand(512)}, "ulps", 1e3);

## A sign that was deduced from a real value does not outlive its turning complex.
%!test agree (@(x) sqrt (real (sqrt (x) .^ 2)), {[-4, 9]}, "ulps", 4);
%!test agree (@(x) log (2 + imag (sqrt (x)) .* real (sqrt (x) .^ 2)), {[-4, 9]}, "ulps", 4);
%!test agree (@(x) (@(t) log (t) + sqrt (t)) (sqrt (x) .^ 2), {[-4, -9]}, "ulps", 4);
