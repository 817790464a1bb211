## Returns the text of a random element-wise expression of the variable X, at most DEPTH operations
## deep. Each operation's result is marked as #(...). An EXACT formula of a real X has the same bits
## on the host and on every device.
function text = random_formula (x, depth, exact)
  if (depth == 0)
    leaf = pick ("X", "X", "X", "flip (X)", "circshift (X, 1)", "X(1:min (1, end))");
    text = strrep (leaf, "X", x);
    return;
  endif
  forms = {"A + B", "A - B", "A .* B", "A ./ B", "#(A .* B) + 0.1", "-A", "abs (A)", ...
           "round (A)", "max (A, B)", "min (A, B)", "A > B", "A == B", "single (A)", ...
           "double (A)", "sqrt (#(abs (#(double (A)))))", "int16 (#(real (A)))", ...
           "uint8 (#(real (A)))"};
  if (! exact)
    forms = [forms, {"sqrt (A)", "log (A)", "exp (A)", "sin (A)", "tanh (A)", "acos (A)", ...
                     "A .^ B", "A .^ 2", "hypot (A, B)", "mod (A, B)", "real (A)", "imag (A)", ...
                     "A .* 1i", "arg (A)", "A & B", "isnan (A)"}];
  endif
  text = ["#(" pick(forms{:}) ")"];
  second = pick ("0.1", "-3", "7", "single (1.7)", "0");
  if (rand () < 0.7)
    second = random_formula (x, floor (rand () * depth), exact);
  endif
  text = strrep (strrep (text, "A", random_formula (x, depth - 1, exact)), "B", second);
endfunction
