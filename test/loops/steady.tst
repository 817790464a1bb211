## Loops whose statements get the same host values in pass after pass, until something that they
## read changes. Whatever has been recorded of them must not be used again unless it still holds.
## Setting: GPUARRAY_FREEZE_AFTER=1

## Each row of CASES has what comes before a loop, its body, which makes `y`, and what is done after
## pass 140 of 200. Each pass leaves its mark on `trace`. In a longer search that stays on the device,
## which needs many more kernels.
%!function outcomes = changed_late (cases, varargin)
%!  mark = merge (isempty (getenv ("GPUARRAY_TEST_LOOPS")), "trace(k) = gather (total);",
%!                "trace += total; traces += trace;");
%!  for k = 1:rows (cases)
%!    body = sprintf ("%s\ntotal = sum (y(:)); %s\nif (k == 140)\n%s\nend", cases{k, 2}, mark,
%!                    cases{k, 3});
%!    programs{k} = ["x = G (reshape (1:12, 3, 4)); w = G (reshape (12:-1:1, 3, 4)); n = 2; " ...
%!                   "trace = traces = 0; " cases{k, 1} "\n" counting_loop(k, 200, body)];
%!  endfor
%!  outcomes = replayed_alike (programs, varargin{:});
%!endfunction

%!function all_end_well (cases, varargin)
%!  outcomes = changed_late (some_of (cases, 4), varargin{:});
%!  assert (strjoin ({outcomes.message}, ""), "");
%!endfunction

%!function cases = each_change (before, body, changes)
%!  cases = [repmat({before, body}, numel (changes), 1), changes(:)];
%!endfunction

## A host number changes.
%!test
%! all_end_well (each_change ("", "y = x * n + 1;", {"n = 3;", "n = 0;", "n = NaN;", "n = 1i;", ...
%!                            "n = single (2);", "n = true;", "n = G (2);"}));
%! all_end_well ({"n = 0;", "y = sign (1 ./ (x * n));", "n = -0;"
%!                "", "y = x .^ n;", "n = 3;"
%!                "", "y = x / n;", "n = 8;"
%!                "", "y = sqrt (x .* x * n * 2);", "n = -2;"
%!                "", "y = x(n, :) + 1;", "n = 3;"
%!                "", "y = x(1:n, end) + 1;", "n = 0;"
%!                "", "y = sum (x, n)(1);", "n = 1;"
%!                "", "y = circshift (x, n)(1, :) + 1;", "n = 1;"
%!                "", "y = x + ones (3, 4, n);", "n = 3;"
%!                "", "x(n, :) = -x(n, :); y = x;", "n = 1;"
%!                "", "x(1, :) = n; y = x + 1;", "n = 7;"
%!                "", "y = x; for j = 1:n y = y + 1; end", "n = 4;"
%!                "", "if (n > 1) y = x + 1; else y = x * 2; end", "n = 0;"
%!                "I = uint8 (x);", "y = double (I + n);", "n = 250.5;"});

## A host number changes in every pass, and at last leaves what has been seen of it.
%!test
%! all_end_well ({"", "y = x * (141 - k) + k;", ""
%!                "", "y = sqrt (x .* x * 4 * sign (141 - k));", ""
%!                "", "y = sign (1 ./ (x * (141 - k)));", ""
%!                "", "y = x .^ max (2, min (k - 138, 4));", ""
%!                "", "y = x(min (max (k - 139, 1), 3), :) + 1;", ""
%!                "", "n = n + 1; y = x + n; n = n - 0.5; y = y * n;", ""
%!                "p = [ones(1, 140), NaN, Inf, 1:58];", "y = isfinite (x * p(k)) + 1;", ""});

## Host data inside something else changes.
%!test
%! all_end_well ({"h = 1:4;", "y = x + h;", "h(2) = 9;"
%!                "h = ones (3, 4);", "y = x .* h;", "h += 1;"
%!                "h = [1, 3];", "y = x(h, :) + 1;", "h(1) = 2;"
%!                "h = [true, false, true];", "y = x(h, :) + 1;", "h(2) = true;"
%!                "h = magic (3);", "y = h * x;", "h(5) = 0;"
%!                "s.a.n = 2; s.u = x;", "y = s.u * s.a.n;", "s.a.n = 3;"
%!                "s.u = x; s.v = w; p = 'u';", "y = s.(p) .* x;", "p = 'v';"
%!                "s = struct ('u', {x, w});", "y = s(n).u .* x;", "s = s([2, 1]);"
%!                "c = {x, w};", "y = c{n} .* x;", "c{2} = x + 1;"
%!                "m = containers.Map ('n', 2);", "y = x * m('n');", "m('n') = 3;"
%!                "f = @(x) x + n;", "y = f (x);", "n = 5; f = @(x) x + n;"
%!                "f = @(y) y .* w;", "y = f (x);", "w = x; f = @(y) y .* w;"
%!                "f = @plus;", "y = f (x, w);", "f = @minus;"
%!                "", "y = x + abs (2);", "abs = 11:20;"});

## An array on the device changes.
%!test
%! all_end_well (each_change ("", "y = x .* w + x(2, :);", ...
%!                            {"x = w;", "x = x(end:-1:1, :);", "x = [x; x](2:4, :);", "x = x'(:, :)';", ...
%!                             "x = circshift (x, 1);", "x = ones (3, 4, 'like', x);", "x(2) = 0;", ...
%!                             "x = single (x);", "x = x > 4;", "x = x * 1i;", "x = gather (x);", ...
%!                             "x = x(:, 1);", "w = cat (3, x, w);", ...
%!                             "w = w(2);", "w = sum (x);"}));
%! all_end_well ({"", "y = sqrt (x .* x .* sign (w));", "w = -w;"
%!                "w = abs (w);", "y = sqrt (w); y = y(end);", "w(end) = -4;"
%!                "z = x * 1i;", "y = max (-(z + w) .* w);", "z = z * 0;"
%!                "", "y = x(x > 4) + 1;", "x = x + 2;"
%!                "", "y = find (x > 4);", "x = x - 20;"
%!                "", "[y, i] = max (x); y = y + i;", "x = w;"
%!                "p = G ([1, 2]);", "y = x(p) + 1;", "p = p + 3;"
%!                "A = G (magic (3));", "y = A * x;", "A = diag (A(:, 1));"});

## The device's answer changes, with nothing done on the host.
%!test
%! count = @(body) {"z = G (0);", ["z = z + 1; " body], ""};
%! all_end_well ([count("if (z > 140) y = x * 2; else y = x + z; end")
%!                count("y = x + z; if (z == 140) n = 3; printf ('here'); end; y = y * n;")
%!                count("y = x + z; if (z >= 140) break; end; x = x + 1;")
%!                count("y = x + z; if (z >= 140) continue; end; x = x + 1;")
%!                count("y = x + z; if (z >= 140) return; end; x = x + 1;")
%!                count("y = x; while (y(1) < z / 70) y = y + 1; end")
%!                count("y = x + (z > 140 && x(1) > 0);")
%!                count("n = gather (z > 140); y = x + n;")
%!                count("y = x + nnz (x < z - 140);")
%!                count("y = x(x < z - 140);")
%!                count("y = sqrt (4 * sign (140 - z)) * x;")
%!                count("h = 1:3; y = x + h(1 + (z > 140));")
%!                count("y = x + 1; switch (z) case 140, y = -y; end")]);

## A late error leaves done what came before it in its pass, and no more.
%!test
%! around = @(middle) ["z = z + 1; w = w + 1;\n" middle "\nx = x + 1;"];
%! outcomes = changed_late ({"z = G (0);", around("y = x(max (z - 128, 1));"), ""
%!                           "z = G (0);", around("y = ! (0 / (141 - z));"), ""
%!                           "z = G (0);", around("y = x; y(min (141 - z, 1)) = 1;"), ""
%!                           "z = G (0);", around("y = x; if (z > 140) error ('own:id', 'late'); end"), ""
%!                           "z = G (0); v = x;", around("y = x + v;"), "v = v';"
%!                           "z = G (0);", around("y = x(n, :);"), "n = 4;"
%!                           "z = G (0);", around("y = x * n;"), "clear n;"
%!                           "z = G (0); s.n = 1;", around("y = x * s.n;"), "s = struct ();"});
%! assert (arrayfun (@(outcome) outcome.variables.z, outcomes), repmat (141, 1, 8));

## What is kept of one pass is not written by later ones, and variables that come to share an array
## stay apart.
%!test
%! all_end_well ([each_change("", "y = x + w; x(2, :) = y(1, :) - 13; w(:, 1) += 1;", ...
%!                            {"kept = x;", "kept = y;", "kept = w(:, 1);", "kept = y * 2;", ...
%!                             "w = x;", "x = y;", "kept = {y'};"})
%!                {"", "y = x; x = w; w = y + 1;", "kept = x;"
%!                 "", "y = x + 1; w = y; w(1) = 0; x = y;", "kept = w;"
%!                 "kept = {};", "x = x + 1; y = x(1, :); kept{end + 1} = y;", ""
%!                 "s.u = x;", "t = s; s.u(2, :) += 1; y = s.u - t.u;", "kept = t;"}]);

## What a function reads or does besides its arguments.
%!test
%! files = {"scaled.m", "function y = scaled (x)\n global shared_n;\n y = x * shared_n;\nend"
%!          "summed.m", "function y = summed (x)\n persistent z = 0;\n z = z + x;\n y = z;\nend"
%!          "tally.m", "function y = tally (x)\n global shared_n;\n shared_n++;\n y = x + 1;\nend"
%!          "noisy.m", "function y = noisy (x)\n y = x + 1;\n printf ('.');\nend"
%!          "peeked.m", "function y = peeked (name)\n y = evalin ('caller', name);\nend"
%!          "pushed.m", "function pushed (x)\n assignin ('caller', 'y', x + 1);\nend"};
%! all_end_well ({"global shared_n; shared_n = 2;", "y = scaled (x);", "shared_n = 3;"
%!                "global shared_n; shared_n = w;", "y = scaled (2) + x;", "shared_n = x;"
%!                "global shared_n; shared_n = 0;", "y = tally (x);", ""
%!                "", "y = summed (x);", "clear summed;"
%!                "", "y = noisy (x);", ""
%!                "", "w = w + 1; y = peeked ('w') + x;", ""
%!                "", "x = x + 1; pushed (x);", ""
%!                "", "y = x + round (9 * rand ());", ""
%!                "", "y = x + round (9 * rand (3, 4));", ""
%!                "", "y = x(randperm (3), :)(1, :);", ""
%!                "", "y = x + 1; warning ('own:id', 'again');", ""
%!                "", "y = x + 1; inv (0 * y(1:2, 1:2));", ""
%!                "", "y = x + exist ('fresh', 'var');", "fresh = 1;"
%!                "", "x + 1; y = ans * 2;", "x = w;"}, files);
