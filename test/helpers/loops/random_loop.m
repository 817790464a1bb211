## The text of a random loop for replayed_alike, and the files that it calls. It runs steadily for
## more than a hundred passes, and then something happens. All values are small whole numbers, so
## every order of summation is exact. If it IS_RERUN, those passes are the runs of a short loop.
function [program, files] = random_loop (seed, statements = 5, is_rerun = false)
  rand ("state", seed);
  lines = arrayfun (@(k) steady_statement (), 1:statements, "UniformOutput", false);
  for k = 1:randi (2)
    lines{end+1} = sprintf ("if (k%s %s %d) %s end", merge (is_rerun, " + 16 * run", ""),
                            pick ("==", "==", ">="), randi ([125, 145]), surprise ());
  endfor
  lines = cellfun (@with_names, lines(randperm (end)), "UniformOutput", false);
  body = strjoin ([{"total = total + k;"}, lines], "\n");
  if (is_rerun)
    last = pick ("", "history(run) += t;", "h(4) = mod (run, 5) + 1;");
    loop = rerun_loop (9, "1:16", [body "\n" last]);
  else
    body = pick (body, body, body, ["try\n" body "\ncatch, caught(end+1) = k; end"],
                 ["unwind_protect\n" body "\nunwind_protect_cleanup, n = mod (n, 3) + 1; end"]);
    tested = ["k = 0; ticks = sum (G ([0, 0])); while (ticks < 150) k += 1; ticks += 1;\n" ...
              body "\nendwhile"];
    loop = pick (counting_loop (randi (3), 150, body), tested);
  endif
  program = ["global shared_step; shared_step = 1; n = 2; caught = []; h = [3, 1, 2, 5];" ...
             "A = G (magic (6)); B = G (rem (magic (6)', 5)); s.u = A + 1; c = {B, A};" ...
             "t = G (1); total = G (0); history = G (zeros (1, 150)); f = @(x) 3 - x;\n" loop];
  files = {"stepped.m", ["function [y, top] = stepped (x, by = 2)\n global shared_step;\n" ...
                         " y = mod (x + by * shared_step, 7);\n" ...
                         " if (nargout > 1)\n top = max (y(:));\n end\nend"]
           "halved.m", ["function x = halved (x)\n if (rows (x) > 1)\n" ...
                        " x(1:floor (end / 2), :) = halved (x(end:-1:ceil (end / 2) + 1, :));\n" ...
                        " end\nend"]};
endfunction

## X is the array that changes, Y is any, and J is a subscript that moves.
function text = with_names (text)
  for letter = "XY"
    text = strrep (text, letter, pick ("A", "A", "B", "s.u", "c{2}"));
  endfor
  text = strrep (text, "J", pick ("mod (k, 5) + 1", "n", "h(mod (k, 4) + 1)", "end - n"));
endfunction

function text = steady_statement ()
  text = pick ("X = mod (X + Y, 7);", "X = mod (X .* Y + k, 11);", "X = Y';", "X = f (X);",
               "X += n; X = mod (X, 9);", "X = stepped (Y);", "[X, t] = stepped (X, k);",
               "[~, t] = stepped (Y, n);", "X = halved (X);", "X = mod (X * Y, 5);",
               "X(2:end-1, 2:end-1) = mod (X(1:end-2, 2:end-1) + Y(2:end-1, 3:end), 7);",
               "X(:, J) = Y(J, :)';", "X(J, 2) = mod (X(2, J) + Y(J, J), 9);", "X(1, :) = n;",
               "X(1:J, 1) = mod (X(1:J, 2) - t, 4);", "X(J, :) += 1;", "kept = X(J:end, 1:2:end);",
               "X = [Y(2:end, :); X(1, :)];", "X = circshift (X, n);", "X(Y > 3) = n;",
               "t = mod (sum (X(:)), 5);", "history(k) = t;", "history(end + 1) = X(J, 1);",
               "X = mod (X + max (Y, [], 2), 9);", "n = mod (n + k, 4) + 1;", "kept = X;",
               "if (sum (X(:)) > 100 + t) X = mod (X, 5); else n = 3; end",
               "if (mod (k, 3) == 0 && n > 1) X = 2 - X; end", "c([1, 2]) = c([2, 1]);",
               "history(k) = t; if (k > 1 && history(k) + history(k - 1) > 99) n = 1; end",
               "for j = 1:n X(j, :) = X(j + 1, :); end", "[A, B] = deal (B, A);",
               "switch (mod (k, 3)) case 0, X = -X; case {1}, t = G (k); end",
               "t = G (mod (randi (9) + numel (kept = X(:, 1:n)), 4));");
endfunction

function text = surprise ()
  text = pick ("break;", "continue;", "return;", "error ('loop:own', 'pass %d', k);", "n = 9;",
               "n = 0;", "n = 1.5;", "n = int8 (2);", "n = true;", "n = G (2);", "n = [1, 2];",
               "h(:) = 7;", "X = single (X);", "X = int32 (X);", "X = X > 2;", "X = X * 1i;",
               "X = gather (X);", "X = X(1:5, 1:5);", "X(7, :) = 1;", "X(:, 1) = [];",
               "X = cat (3, X, B(:, :, 1));", "X = [];", "X = 4;", "t = [t, 1];", "clear ('A');",
               "clear ('n');", "s = rmfield (s, 'u');", "s(2).u = B;", "c(2) = [];",
               "f = @(x) x(end:-1:1, :);",
               "f = @abs;", "f = 1:6;", "shared_step = 3;", "eval ('A = B; n = 1;');",
               "copy = X;", "copy = @() X;", "k += 2;", "h(1) = randi (5);", "stepped = magic (6);",
               "printf ('%d ', k, X(1, :));", "warning ('loop:own', 'pass %d', k);");
endfunction
