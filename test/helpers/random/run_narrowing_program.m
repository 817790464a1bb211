## Runs a random program with this SEED on complex arrays of ROWS by 6 elements, whose values are
## often real by accident, or complex in one element only. It runs on the host, on the device, and
## on the device with looks in between. Returns "" if all have the same parts, down to the signs of
## zeros, and otherwise the program.
function fault = run_narrowing_program (seed, rows, steps = 7)
  rand ("state", seed);
  small = @() randi ([-2, 2], rows, 6) .* (2 * randi ([0, 1], rows, 6) - 1);
  imaginary = small ();
  one = (reshape (1:6 * rows, rows, 6) == randi (6 * rows));
  inputs = {complex(small (), imaginary), complex(small (), -imaginary), ...
            complex(small (), one - imaginary), small(), one};
  program = "";
  for step = 1:steps
    program = [program random_step() "\n"];
  endfor
  want = results_of (program, inputs, @(x) x);
  fault = "";
  inputs = cellfun (@gpuArray, inputs, "UniformOutput", false);
  for look = {@(x) x, @maybe_look}
    if (! isequaln (results_of (program, inputs, look{1}), want))
      fault = sprintf ("%s## seed %d, %d rows, %s\n", program, seed, rows, func2str (look{1}));
    endif
  endfor
endfunction

function text = random_step ()
  forms = {"# = @;", "# = @;", "# = @;", "# = @;", "#(one) = (@)(one);", "#(x > 0) = @(1);", ...
           "#(2:end, :) = (@)(1:end-1, :);", "#(:, 2) = (@)(:, 5);", ...
           "# = [(@)(:, 1:2), (@)(:, 3:6)];"};
  text = strrep (strrep (forms{randi (end)}, "@(1)", "(@)(1)"), "#", "abc"(randi (3)));
  while (any (text == "@"))
    text = regexprep (text, "@", random_term (3), "once");
  endwhile
endfunction

function text = random_term (depth)
  leaves = {"a", "b", "c", "(a + b)", "(a + c)"};
  forms = {"% + %", "% - %", "% .* %", "-%", "conj (%)", "% .* x", "% .* one", "% .* (x > 9)", ...
           "% ./ x", "% .^ 2", "1i * %", "imag (%)", "% + 1i * x", "circshift (%, 1)", ...
           "% .* %(1, :)", "% - %(1)", "% .* (2 .^ (2000 * one))", "% .* (% < x)", "floor (% / 4)"};
  if (depth == 0 || rand () < 0.2)
    text = leaves{randi (end)};
    return;
  endif
  parts = strsplit (forms{randi (end)}, "%");
  for k = 2:numel (parts)
    parts{k} = [random_term(depth - 1) parts{k}];
  endfor
  text = ["L(" parts{:} ")"];
endfunction

function x = maybe_look (x)
  if (rand () < 0.3)
    isreal (x);
  endif
endfunction

function results = results_of (program, inputs, L)
  [a, b, c, x, one] = inputs{:};
  eval (program);
  results = cellfun (@in_detail, {a, b, c}, "UniformOutput", false);
endfunction

function detail = in_detail (z)
  z = gather (z);
  parts = [real(z), imag(z)];
  detail = {iscomplex(z), parts, signbit(parts) & parts == 0};
endfunction
