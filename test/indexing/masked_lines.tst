## x(mask, :) and its kin need no count, and give the host's answer however many lines they select.

## Runs CODE with masks M and N of rows and columns that select none, one, two or all. Unless it
## MAY_FAIL, an error on the host fails the test too, as it would hide the other results.
%!function for_each_count (code, may_fail = false)
%!  before = ["X = G (reshape ([3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8], 4, 3)); Y = X .^ 2 - 7; " ...
%!            "P = cat (3, X, Y); u = X(:, 2); v = Y(1, :); S = X(1:3, :); "];
%!  for chosen = {[], 2, [1, 3], 1:4}
%!    masks = sprintf ("m = G (%s); n = G (%s); ", mat2str (ismember ((1:4)', chosen{1})),
%!                     mat2str (ismember (1:3, chosen{1})));
%!    same_script ([before masks code]);
%!    if (! may_fail)
%!      eval (["G = @(x) x; " before masks code ";"]);
%!    endif
%!  endfor
%!endfunction

%!function waits = waits_in (code)
%!  X = gpuArray (rand (40, 3));
%!  [Y, u, v] = deal (2 * X, X(:, 1), X(1, :));
%!  [m, n] = deal (u > median (u), v > min (v));
%!  wait (gpuDevice ());
%!  gpuStats ("reset");
%!  eval (code);
%!  waits = gpuStats ().waits;
%!endfunction

%!test
%! for_each_count (["r = {X(m, :), X(:, n), X(m, 2), X(3, n), X(m, 3:-1:2), X(m', :), P(m, :), " ...
%!                  "P(m, :, :), P(:, n, 2), P(2, 3, n(1:2)), X(m, :, 1), u(m, :), X(n, :)}"]);
%! for_each_count ("r = X(m, 4)", true);
%! for_each_count ("r = X([m; m], :)", true);

## Element-wise work, also against arrays that are spread over the selected lines.
%!test
%! for_each_count (["r = {X(m, :) + Y(m, :), X(m, :) .* u(m), X(m, :) - v, u(m) - v, " ...
%!                  "2 * X(m, :), X(:, n) ./ v(n), X(:, n) > u, P(m, :, :) + X(m, :), " ...
%!                  "-abs(X(m, :)) / 2, X(m, 1) + X(m, 3), u(m) + v(n), X(m, :) * S, " ...
%!                  "max(X(m, :), 2), X(m, :) + P(1, :, :), sqrt(X(m, :)), log(X(m, 1)), " ...
%!                  "v .^ (X(m, :) / 2), X(m, :) * i, int8(X(m, :))}"]);
%! for code = {"S(n, :) + S(:, n)", "X(m, :) + X", "X(m, :) + [1, 2]", "X(m, :) + u", ...
%!             "X(m, :) * v", "X(m, :) + eye (1, 3)", "X(m, :) + sparse (v)", "X(m, :) + []", ...
%!             "X(m, :) & (v / 0 * 0)"}
%!   for_each_count (["r = " code{1}], true);
%! endfor

%!test
%! for name = {"sum", "prod", "sumsq", "any", "all", "mean", "max", "min"}
%!   gap = merge (any (strcmp (name, {"max", "min"})), ", []", "");
%!   forms = strrep (strrep ("F(Z), F(Z_, 1), F(Z_, 2), F(Z_, 3)", "F", name{1}), "_", gap);
%!   for part = {"X(m, :)", "X(:, n)", "X(m, 2)", "X(3, n)", "P(m, :, :)", "u(m)", "v(n)", ...
%!               "X(m & n)", "P(2, 3, n(1:2))"}
%!     for_each_count (["r = {" strrep(forms, "Z", part{1}) "}"]);
%!   endfor
%! endfor
%! for_each_count ("r = {nnz(X(m, :)), norm(X(m, :)), norm(X(m, 1)), max(int8 (X)(m, :))}");
%! for_each_count ("r = mean (X(m, :) > 2, 1)", true);  # Octave 11 fails on none.
%! for_each_count (["X(:, 1) = NaN; X(1, 2) = NaN; [a, k] = max (X(m, :)); " ...
%!                  "r = {a, k, max(X(m, :)), min(X(m, 1))}"]);
%! for_each_count (["X(2, 2) = NaN; r = {all(X(m, :), 2), all(X(m, 2), 2), all(X(m, :)), " ...
%!                  "all([X, X, X](:, [n, n, n]), 2), all(X(2, n)), norm(single (u)(m)), " ...
%!                  "max(X(m, :) > 0, [], 2), min(X(:, n) > 0)}"]);
%! for_each_count ("r = accumarray (abs (X(m, 1)), X(m, 2), [4, 1])", true);
%! for_each_count ("r = accumarray (abs (X(m, 1)), X(m, :), [4, 1])", true);

%!test
%! for code = {"X(m, :) = Y(m, :)", "X(:, n) = -X(:, n)", "X(m, 2) = u(m)", "X(3, n) = v(n)", ...
%!             "X(m, 1:2) += Y(m, 2:3)", "X(m, :) = 0", "X(m, 3) = 2i", "u(m) = X(m, 3)", ...
%!             "X(:, n) = single (0.1)", "X(m, :) = sqrt (Y(m, :))", "X(m, 4) = u(m)", ...
%!             "X(m, :) = int8 (Y(m, :)) / 3", "X(m, 5) = 1", "X(m, :) = []", "S(n, 1) = v(n)", ...
%!             "P(m, :, 2) = X(m, :)", "P(m, 2, :) = X(m, 1:2)", "P(m, :) = [X, X](m, :)", ...
%!             "X = X > 0; X(m, :) = Y(m, :) > 0", "X = X * i; X(m, :) = Y(m, :)", ...
%!             "Y = X(m, :); X(:) = 0; m(:) = true; X = Y"}
%!   for_each_count ([code{1} "; r = {X, P, S, u}"]);
%! endfor
%! for code = {"X(m, :) = u(m)", "X(m, :) = v", "u(m) = X(m, :)", "S(n, :) = S(:, n)"}
%!   for_each_count ([code{1} "; r = {X, S, u}"], true);
%! endfor

%!assert (waits_in ("X(m, :) = Y(m, :) .* u(m) - v; X(:, n) = 0; X(m, 2) = -X(m, 2);"), 0)
%!assert (waits_in ("c = mean (X(m, :), 1); s = sum (sumsq (X(m, :) - c, 2));"), 0)
%!assert (waits_in ("c = mean (X(m, :));"), 1)
%!assert (waits_in ("c = max (X(m, :) > 0.5);"), 1)
