## Frozen passes with products and transforms, which a GPU gets as graphs that hold their addresses.
## Setting: GPUARRAY_FREEZE_AFTER=1

## Each row of CASES has a body, and what is done after pass 140 of 200. All values stay whole.
%!function all_end_well (cases)
%!  for k = 1:rows (cases)
%!    programs{k} = ["x = G (magic (8)); W = G (hankel (1:8)); P = G (reshape (1:1920, 8, [])); " ...
%!                   "c = {};\n" counting_loop(k, 200, sprintf ("%s\nif (k == 140)\n%s\nend",
%!                                                              cases{k, :}))];
%!  endfor
%!  assert (strjoin ({replayed_alike(programs).message}, ""), "");
%!endfunction

%!test
%! products = "x = mod (W * x + k, 17); x = mod (x' * W + 1, 19); y = W * x;";
%! all_end_well ({products, "W = W + 1;"
%!                products, "kept = x; also = y;"
%!                products, "x = single (x);"
%!                [products "c{k} = y;"], ""
%!                "x = mod (W * x + P(:, k:k+7) * x, 17) * W;", ""
%!                "j = mod (k, 3) + 1; x = mod (W * x + P(:, j:j+7) * x, 17) * W;", "P = -P;"});

## So many other transforms come between that the plan is made anew.
%!test
%! transforms = "x = mod (abs (round (real (ifft2 (fft2 (x) .* fft2 (W))))) + k, 23);";
%! all_end_well ({transforms, "W = W + 1;"
%!                transforms, "for n = 10:30 y = gather (fft (x, n))(1) > 0; end"
%!                [transforms "x = mod (cumsum (x(:))(1:8) + W * x, 7);"], ""});

%!test
%! product = "if (k == 1) S = G (sparse (mod (magic (8), 3))); end\nx = mod (S * x(:, 1) + S' * x + x * S + k, 13);";
%! before = gpuStats ().frozen_passes;
%! all_end_well ({product, ""
%!                product, "S = S';"
%!                product, "S(1, 2) = 5;"
%!                product, "S = G (sparse (mod (magic (8), 3)(:, [2:8, 1])));"
%!                product, "S = full (S);"
%!                product, "S = S > 1;"
%!                product, "S = gather (S);"});
%! assert (gpuStats ().frozen_passes - before >= 7 * 130);

## The number of lines that a mask selects changes from pass to pass, down to none.
%!test
%! step = "x = mod (x + W + k, 17); m = x(:, 1) > 7 + 9 * (k > 180); ";
%! before = gpuStats ().frozen_passes;
%! all_end_well ({[step "x(m, :) = W(m, :) + x(m, 2); x(! m, 3) = 1;"], "W = single (W);"
%!                [step "part = x(m, :); s = sum (part, 1); y = part - s;"], "n = rows (part);"
%!                [step "m(1:2) = k < 190; t = max (x(m, :)) + sum (W(m, :));"], ""
%!                ["if (k == 1) v = W(W > 3); end\n" step "t = sum (v * k);"], "v = x(x > 3);"});
%! assert (gpuStats ().frozen_passes - before >= 4 * 130);

## The host reads a grid that is on the device, and a frozen pass has the device check it.
%!test
%! grids = "if (k == 1) [X, Y] = meshgrid (G (0:2:18)); Z = G (magic (10)); g = G (0:19); end\n";
%! step = [grids "x = mod (16 * interp2 (X, Y, Z, mod (x, 17), W, 'linear', 0) + k, 17);"];
%! line = [grids "x = mod (4 * interp1 (g, Z(1:20), mod (x, 17), 'linear', 0) + k, 17);"];
%! before = gpuStats ().frozen_passes;
%! all_end_well ({step, "X(1, end) = 20;"
%!                step, "Y = Y - 2;"
%!                line, "g(9) = 5;"
%!                line, "g = 2 * g;"});
%! assert (gpuStats ().frozen_passes - before >= 4 * 130);
