## Runs a random loop body with this SEED on the host and on the device: stencils, walls, joins,
## reductions that are spread again, masks and compiled functions, all on arrays of one size.
## Returns "" if they agree, and otherwise the program and the difference.
##
## All values are small whole numbers, so every order of summation is exact. With LOOKS, each
## variable is computed after each statement; without, only at the end.
function fault = run_random_steps (seed, looks = false, statements = 8)
  rand ("state", seed);
  dims = pick ([17, 19], [24, 16], [16, 33], [9, 70], [300, 260]);
  type = pick ("double", "double", "double", "single", "int32");
  start = arrayfun (@(k) cast (randi ([-9, 9], dims), type), 1:3, "UniformOutput", false);
  lines = arrayfun (@(k) statement (), 1:statements, "UniformOutput", false);
  want = run_lines (lines, start, @(x) x, false);
  fallbacks = gpuStats ().host_fallbacks;
  got = run_lines (lines, start, @gpuArray, looks);
  fault = "";
  if (gpuStats ().host_fallbacks > fallbacks)
    fault = "took the host fallback";
  endif
  for [value, name] = want
    if (! isequal (gather (got.(name)), value) || ! isa (gather (got.(name)), class (value)))
      fault = [name " differs"];
    endif
  endfor
  if (! isempty (fault))
    fault = sprintf ("%s## seed %d, %s %s: %s\n", sprintf ("%s\n", lines{:}), seed, mat2str (dims),
                     type, fault);
  endif
endfunction

function result = run_lines (lines, start, G, looks)
  [A, B, C] = deal (G (start{1}), G (start{2}), G (start{3}));
  [s, t, kept, history] = deal (G (1), G (2), G (0), G (zeros (1, 20)));
  for pass = 1:2
    for line = lines
      eval (line{1});
      if (looks)
        tic ();
      endif
    endfor
  endfor
  result = struct ("A", A, "B", B, "C", C, "s", s, "t", t, "kept", kept, "history", history);
endfunction

## X is the array that changes, Y and Z are any two, and D is a dimension.
function text = statement ()
  text = pick (stencil (), wall (), wall (), wall (), pick (stencil (), joining ()), reduction (),
               reduction (), masking (), other ());
  for letter = "XYZ"
    text = strrep (text, letter, pick ("A", "A", "B", "C"));
  endfor
  text = strrep (text, "D", pick ("1", "2"));
endfunction

function text = stencil ()
  text = pick ("X(2:end-1, 2:end-1) = mod (Y(1:end-2, 2:end-1) + X(2:end-1, 3:end), 7);",
               "kept = Y(3:end, :) - X(1:end-2, :); X(2:end-1, :) = mod (kept, 5);",
               "X(1:2:end, 2:3:end) = mod (Y(1:2:end, 2:3:end) + s, 9);",
               "X(:, 2:end) = X(:, 1:end-1);", "X(3:end-4) = Y(4:end-3);", "X(2:2:end, :) = 3;");
endfunction

function text = wall ()
  text = pick ("X(1, :) = X(2, :);", "X(end, :) = X(1, :);", "X(:, end) = X(:, end-1);",
               "X(:, 1) = 0;", "X(end, :) = mod (2 * X(end-1, :) - X(end-2, :), 11);",
               "X(:, 1) = X(end:-1:1, 3);", "X(1, 2:end-1) = Y(4, 2:end-1);", "X(1, :) = X(3, 3);",
               "X([1, end], :) = X([2, end-1], :);", "X(4, 5) = X(4, 5) + 1;",
               "X(1, 1:9) = X(1:9, 1)';",
               "kept = X(2, :); X(end, :) = kept;", "X(:, 4) = mod (max (Y, [], 2), 3);");
endfunction

function text = joining ()
  text = pick ("X = [Y(2:end, :); Z(end, :)] - X; X = mod (X, 8);",
               "X = [Y(:, end), X(:, 1:end-1)];",
               "X = [X(1:4, 1:5), Y(1:4, 6:end); Z(5:end, :)];",
               "kept = cat (3, X, Y + 1); X = kept(:, :, 2);");
endfunction

function text = reduction ()
  text = pick ("X = mod (Y - max (Y, [], D), 9);", "X = mod (Y + sum (Z .* Y, D), 7);",
               "X = Y - min (Y, [], D); X = mod (X .* sum (X, D), 5);",
               "s = mod (double (sum (X(:))), 5); t = double (max (abs (Y(:) - Z(:))));",
               "X = mod (Y + nnz (Z > s), 6);",
               "kept = sum (X, D); t = mod (double (sum (kept)), 7);",
               "kept = max (X, [], D) - min (Y, [], D); X = mod (Z + kept, 9);",
               "X = mod (X + sum (Y, 1) + max (Z, [], 2), 9);", "X = X + any (Y > 7, D);",
               "s = double (max (X(2, :)));", "if (sum (X(:)) > t) s = s + 1; end",
               "history(pass + 3) = double (sum (X(:))) + t;");
endfunction

function text = masking ()
  text = pick ("m = Y < Z; X(m) = -X(m);", "X(Y > 1) = mod (X(Y > 1) .* Z(Y > 1) + 1, 9);",
               "s = mod (sum (double (X(Y > t))), 5);",
               "m = X > 0; X(m) = sqrt (double (X(m)) .^ 2);",
               "kept = X(Y > 2); X(1, 1) = 9; t = mod (nnz (kept) + numel (kept), 4);",
               "m = Y > 0 & Y < 6; kept = accumarray (double (Y(m)), double (X(m)), [5, 1]);",
               "m = Y(:, 1) > 0; X(m, :) = mod (X(m, :) + Z(m, :) .* Y(m, 2) - Z(1, :), 9);",
               "m = Z(2, :) < s; X(3, m) = -X(4, m); kept = sum (Y(:, m), 2); X(:, ! m) = 1;",
               "m = X > 99; t = sum (double (Y(m))) + all (Z(m));");
endfunction

function text = other ()
  text = pick ("X = Y;", "kept = X;", "X = mod (X + Y .* Z, 9);", "history(end + 1) = s;",
               "X = mod (X + circshift (Y, 1, D), 7);",
               "if (numel (X) < 1e3) X = mod (arrayfun (@(y, z) y * z, Y, Z - 1), 7); end",
               "X = mod (X + interp1 (0:2:8, [0, 2, 6, 4, 8], double (Y), 'linear', 1), 9);");
endfunction
