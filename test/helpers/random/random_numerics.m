## As random_statement, for programs whose values are delicate: complex results that the host makes
## real, infinities and NaN, and products that leave the range on the way. All arrays have one size,
## and every step has the same bits on the host and on every device.
function text = random_numerics (values, longest, name)
  if (nargin > 2)
    text = sprintf ("$%s = $(%s);", name, literal (longest));
    return;
  endif
  forms = {"A + B", "A - B", "A .* B", "-A", "conj (A)", "A .* conj (A)", "A + conj (A)", ...
           "A - A", "A; T(real (B) < 0) = 0", ...
           "A - 1i * imag (A)", "A * 1i", "A .^ 2", "A * Inf", "A ./ real (B)", "A * -2", ...
           "A .* real (B)", "A(:, [2:end, 1])", "[A(:, 2:end), B(:, 1)]", "real (A)", ...
           "sqrt (4 * sign (real (A)))", "sign (angle (A)) .* ! isnan (A)", ...
           "sign (angle (-A)) .* ! isnan (A)", ...
           "merge (real (B) > 0, A + 0, B + 0)", "A; T(imag (T) != 0) = NaN", ...
           "A; T(imag (T) != 0) = -1", "repmat (sum (round (A ./ (1 + abs (A)))), 2, 1)", ...
           "cumprod (POWERS, 2)", "repmat (prod (POWERS, 2), 1, columns (A))", ...
           "sign (diff (cumsum ([WEIGHTS, real(B(:, 1)) > 0], 2), 1, 2))", literal(longest)};
  form = forms{randi (end)};
  if (any (strfind (form, "reshape")))
    form = ["$(" form ")"];
  endif
  form = strrep (form, "POWERS", "2 .^ (400 * sign (real (A))) .* (real (B) != 3)");
  form = strrep (form, "WEIGHTS", "(0.1 * (real (A) > 0))");
  text = ["T = " form ";"];
  for mark = "ABT"
    text = strrep (text, mark, ["$" char("a" + randi (4) - 1)]);
  endfor
endfunction

function text = literal (longest)
  parts = @() sprintf ("reshape (%s, 2, [])", mat2str (randi ([-3, 3], 1, 2 * longest)));
  switch (randi (4))
    case 1
      text = parts ();
    case 2
      text = sprintf ("6 ./ %s", parts ());
    otherwise
      text = sprintf ("%s + 1i * %s", parts (), parts ());
  endswitch
endfunction
