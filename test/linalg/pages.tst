## blkmm and the page functions.

%!function z = by_loop (f, x, y)
%!  for p = 1:max (size (x, 3), size (y, 3))
%!    for q = 1:max (size (x, 4), size (y, 4))
%!      z(:, :, p, q) = f (x(:, :, min (p, end), min (q, end)), y(:, :, min (p, end), min (q, end)));
%!    endfor
%!  endfor
%!endfunction

## F equals a loop over EACH, on the host and on the device.
%!function check (f, each, x, y, varargin)
%!  want = by_loop (each, x, y);
%!  assert (f (x, y), want, 100 * eps (class (want)) * max (abs (want(:))));
%!  agree_in_norm (f, {x, y}, varargin{:});
%!endfunction

%!test
%! for kind = 1:4
%!   x = sample_matrix (kind, [5, 4, 3, 2]);
%!   y = sample_matrix (kind, [4, 6, 3, 2]);
%!   agree_in_norm (@blkmm, {x, y});
%!   check (@pagemtimes, @mtimes, x, y);
%! endfor
%! agree (@blkmm, {ones(2, 3, 2), ones(3, 4)});
%! agree (@blkmm, {true(2), ones(2)});

%!test
%! x = sample_matrix (3, [5, 4, 3, 2]);
%! y = sample_matrix (3, [4, 6, 3, 2]);
%! check (@pagemtimes, @mtimes, x(:, :, 1), y);
%! check (@pagemtimes, @mtimes, x, real (y(:, :, 1)), "device", 1);
%! check (@pagemtimes, @mtimes, x(:, :, :, 1), y(:, :, 1, :));
%! check (@pagemtimes, @mtimes, x(1, 1, :, :), y);
%! check (@pagemtimes, @mtimes, x(1, :, :, :), y(:, 1, :, 1));
%! check (@pagemtimes, @mtimes, x(:, 1, :, :), y(1, :, :, :));
%! check (@(x, y) pagemtimes (x, "ctranspose", y, "none"), @(x, y) x' * y, x, x);
%! check (@(x, y) pagemtimes (x, "none", y, "Transpose"), @(x, y) x * y.', y, y);
%! agree_in_norm (@(x, y) pagemtimes (x(2:4, :, end:-1:1, :), y(:, 1:2:5, :, :)), {x, y});
%! agree (@pagemtimes, {zeros(2, 0, 3), zeros(0, 4, "single")});
%! agree (@pagemtimes, {zeros(2, 3, 0), ones(3, 4)});

%!test
%! x = sample_matrix (4, [5, 4, 3, 2]);
%! check (@(x, ~) pagetranspose (x), @(x, ~) x.', x, 1, "fallback", false);
%! check (@(x, ~) pagectranspose (x), @(x, ~) x', x, 1, "fallback", false);

%!test
%! for kind = 1:4
%!   a = sample_matrix (kind, [6, 6, 3, 2]);
%!   check (@pagemldivide, @mldivide, a, sample_matrix (kind, [6, 2, 3, 2]));
%!   check (@(a, ~) pageinv (a), @(a, ~) inv (a), a, 1);
%! endfor

%!test
%! a = sample_matrix (1, [70, 70, 3]);
%! b = sample_matrix (1, [70, 1, 1, 2]);
%! check (@pagemldivide, @mldivide, a, b);
%! check (@pagemldivide, @mldivide, a(:, :, 1), b);
%! check (@pagemldivide, @mldivide, a(:, 1:5, 1), b);
%! check (@pagemldivide, @mldivide, a(1, 1, :), b);
%! check (@pagemldivide, @mldivide, a(:, 1:5, :), b, "fallback", true);
%! assert (pagemldivide (zeros (3, 3, 0), ones (3, 2, "single")), zeros (3, 2, 0, "single"));

%!test
%! warning ("off", "Octave:singular-matrix", "local");
%! a = cat (3, [1, 2; 3, 4], [1, 2; 2, 4]);
%! check (@pagemldivide, @mldivide, a, [1; 2], "fallback", true);
%! agree_in_norm (@pageinv, {a}, "fallback", true);
%!warning <singular> pageinv (gpuArray (cat (3, [1, 2; 3, 4], [1, 2; 2, 4])));
%!warning <rcond = > pagemldivide (gpuArray (cat (3, [1, 2; 3, 4], [1, 2; 0, 1e-20])), [1; 2]);

%!test
%! a = sample_matrix (1, [4, 4, 3]);
%! b = sample_matrix (1, [4, 4, 1, 2]);
%! for f = {@mtimes, @mldivide, @mrdivide, @plus, @(a, b) [a * b, a]}
%!   check (@(a, b) pagefun (f{1}, a, b), f{1}, a, b);
%! endfor
%! agree (@(a) pagefun (@max, a), {a}, "outputs", 2);

%!error <nonconformant pages> pagemtimes (gpuArray (ones (2, 3, 2)), ones (2, 3, 2))
%!error <equal or 1> pagemtimes (gpuArray (ones (2, 2, 2)), ones (2, 2, 3))
%!error <an option must be> pagemtimes (gpuArray (ones (2)), "flip", ones (2), "none")
%!error <single or double> pagemtimes (gpuArray (int8 (ones (2))), ones (2))
%!error <nonconformant> pagemldivide (gpuArray (ones (2, 2, 2)), ones (3, 1))
%!error <square pages> pageinv (gpuArray (ones (2, 3, 2)))
%!error <function handle> pagefun (1, ones (2))
%!error <one size> pagefun (@find, cat (3, [1, 0], [1, 1]))
