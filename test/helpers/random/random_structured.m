## As random_statement, for programs with diagonal and permutation matrices of order LONGEST. A
## matrix that lost its kind would spread the infinities in the full ones. Every product has a
## diagonal or permutation factor, so that it has the same bits on the host and on every device.
function text = random_structured (values, longest, name)
  if (nargin > 2)
    text = sprintf ("$%s = %s;", name, literal (longest));
    return;
  endif
  kinds = cellfun (@typeinfo, values, "UniformOutput", false);
  structured = find (! strcmp (kinds, "matrix"));
  forms = {"FRESH", "A + B", "A - B", "-A", "A'", "abs (A)", "A * 2", "-0.5 * A", "A / 4", ...
           "A * Inf", "A .* B", "diag (diag (A))", "A(ORDER, :)", "A(:, ORDER)", "A(:, :)", ...
           "A(1:end, 1:end)", "A; T(2, 2) = 3", "A; T(1, 2) = 5", "A; T *= 2", "full (A)"};
  if (! isempty (structured))
    products = {"S * A", "A * S", "S' * A", "S \\ A", "A / S", "S * S", "S * FRESH"};
    forms = [forms, repmat(products, 1, 3)];
  endif
  text = ["T = " forms{randi(end)} ";"];
  if (! isempty (structured))
    text = regexprep (text, '\<S\>', variable (structured(randi (end))));
  endif
  for mark = "ABT"
    text = regexprep (text, ['\<' mark '\>'], variable (randi (numel (values))));
  endfor
  text = strrep (strrep (text, "ORDER", mat2str (randperm (longest))), "FRESH", literal (longest));
endfunction

function name = variable (k)
  name = ['\$' char("a" + k - 1)];
endfunction

function text = literal (order)
  numbers = @(varargin) mat2str ([0, 1, -1, 2, -4, 0.5, Inf](randi (7, varargin{:})));
  forms = {sprintf("diag ($(%s))", numbers (1, order)), ...
           sprintf("$(diag (%s))", numbers (1, order)), sprintf("$(eye (%d))", order), ...
           sprintf("$(eye (%d)(:, %s))", order, mat2str (randperm (order))), ...
           sprintf("$(%s)", numbers (order, order)), sprintf("$(%s)", numbers (order, order))};
  text = forms{randi (end)};
endfunction
