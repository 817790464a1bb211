## Returns the text of a random statement that indexes, assigns, deletes, joins or rearranges the
## variables $a to $d, whose host values are in the cell VALUES. About one in six is an error.
## $(x) marks a value that belongs on the device. Extents are mostly at most LONGEST.
##
## With NAME, the statement gives that variable a fresh value.
function text = random_statement (values, longest, name)
  k = randi (numel (values));
  x = variable (k);
  if (nargin > 2)
    text = sprintf ("$%s = $(%s);", name, literal (some_size (longest)));
    return;
  endif
  switch (pick ("read", "read", "read", "write", "write", "write", "write", "delete", "fresh",
                "update", "nested", "self", "formula"))
    case "read"
      text = sprintf ("%s = %s;", x, expression (values, longest));
    case "formula"
      formula = strrep (random_formula ("$t", 2, true), "#", "");
      text = sprintf ("$t = real (%s); %s = %s;", x, variable (randi (4)), formula);
    case "write"
      [index, counts] = subscripts (values{k}, x, chance (0.25));
      text = sprintf ("%s(%s) = %s;", x, index, right_side (values, counts, longest));
    case "delete"
      text = sprintf ("%s(%s) = [];", x, subscripts (values{k}, x, chance (0.05), 0.7));
    case "update"
      text = sprintf ("%s(%s) += 1;", x, subscripts (values{k}, x, false));
    case "nested"
      [index, counts] = subscripts (values{k}, x, chance (0.25));
      ## Octave replaces a 0x0 value inside a container before the value hears of the assignment.
      place = merge (size_equal (values{k}, []), "$t", pick ("$s.f", "$s.c{2}"));
      text = sprintf ("%s = %s; %s(%s) = %s; %s = %s;", place, x, place, index,
                      right_side (values, counts, longest), variable (randi (4)), place);
    case "self"
      ## The subscripts are computed from an array that may share the target's memory.
      y = variable (pick (k, randi (4)));
      index = sprintf ("1 + mod (fix (double (real (%s))), max (numel (%s), 1))", y, x);
      text = sprintf (pick ("X(%s) = Y;", "X(%s) = 7;", "X = X(%s);", "X(%s) = [];",
                            "$k = %s; X($k) = Y;"), index);
      text = strrep (strrep (text, "X", x), "Y", y);
    otherwise
      text = sprintf ("%s = $(%s);", x, literal (some_size (longest)));
  endswitch
endfunction

function yes = chance (probability)
  yes = rand () < probability;
endfunction

## Whole numbers from LOW to HIGH; cheaper than randi.
function n = between (low, high, count = 1)
  n = low + floor (rand (1, count) * (high - low + 1));
endfunction

function name = variable (k)
  name = ["$" char("a" + k - 1)];
endfunction

function text = list (numbers)
  text = ["[" sprintf("%d ", numbers)(1:end-1) "]"];
endfunction

function dims = some_size (longest)
  dims = between (2, longest, pick (2, 2, 2, 2, 3, 3, 4));
  dims(3:end) = min (dims(3:end), 4);
  dims(rand (size (dims)) < 0.25) = 1;
  dims(rand (size (dims)) < 0.06) = 0;
  if (chance (0.05))
    dims = zeros (1, pick (2, 2, 2, 3));
  endif
endfunction

function text = literal (dims)
  text = sprintf ("reshape (%d + (1:%d), %s)", between (-5, 90), prod (dims), list (dims));
  form = "%s";
  if (chance (0.35))
    form = pick ("single (%s / 4)", "int8 (%s)", "uint16 (%s)", "int64 (%s)", "(mod (%s, 3) > 0)",
                 "(1 + 1i * mod (%s, 2))", "single (2 - 1i * mod (%s, 3))", "(0 ./ mod (%s, 3))",
                 "(%s * -2.5)");
  endif
  text = sprintf (form, text);
endfunction

## A shape for a subscript with COUNT elements.
function dims = arrangement (count)
  dims = pick ([1, count], [1, count], [count, 1], [1, 1, count]);
  if (mod (count, 2) == 0 && chance (0.3))
    dims = [count / 2, 2];
  elseif (count == 0 && chance (0.4))
    dims = [0, 0];
  endif
endfunction

function text = somewhere (text)
  if (chance (0.45))
    text = ["$(" text ")"];
  endif
endfunction

## COUNT is how many of the positions up to EXTENT, or a little beyond, it selects.
function [text, count] = subscript (extent, beyond)
  last = extent + beyond * between (0, 2) + chance (0.02);
  switch (pick ("colon", "scalar", "end", "range", "range", "list", "list", "mask", "mask", "wrap"))
    case "colon"
      [text, count] = deal (":", extent);
    case "scalar"
      [text, count] = deal (somewhere (sprintf ("%d", between (1, last))), 1);
    case "end"
      [text, count] = deal (sprintf ("end + %d", last - extent), 1);
    case "range"
      step = pick (1, 1, 1, -1, 2, -2, 3);
      ends = sort (between (1, last, 2), merge (xor (step > 0, chance (0.1)), "ascend", "descend"));
      text = sprintf ("%d:%d:end + %d", ends(1), step, ends(2) - extent);
      count = numel (ends(1):step:ends(2));
    case "list"
      count = between (0, 1 + last);
      numbers = between (1, last, count);
      if (chance (0.3))
        numbers = randperm (last)(1:min (count, last));
        count = numel (numbers);
      endif
      text = sprintf ("reshape (%s, %s)", list (numbers), list (arrangement (count)));
      text = somewhere (sprintf (pick ("%s", "%s", "%s", "int32 (%s)", "single (%s)"), text));
      if (chance (0.03))
        text = [text pick(" - 1", " + 0.5", " * NaN")];
      endif
    case "mask"
      mask = rand (1, max (0, last - chance (0.15))) < pick (0, 0.3, 0.6, 0.6, 1);
      count = nnz (mask);
      text = somewhere (sprintf ("reshape (%s > 0, %s)", list (mask),
                                 list (arrangement (numel (mask)))));
    case "wrap"
      text = pick ("[end, 1:end-1]", "[2:end, 1]", "[1, 1:end-1]", "[end:-1:2, end]");
      count = numel (eval (strrep (text, "end", "extent")));
  endswitch
endfunction

function [text, counts] = subscripts (value, name, beyond, colons = 0.15)
  n = pick (1, 1, 2, ndims (value), ndims (value), ndims (value), between (1, 4));
  extents = [size(value), ones(1, n)];
  extents = [extents(1:n-1), prod(extents(n:end))];
  texts = repmat ({":"}, 1, n);
  counts = extents;
  for k = find (rand (1, n) > colons * (n > 1))
    [texts{k}, counts(k)] = subscript (extents(k), beyond);
  endfor
  text = strjoin (texts, ", ");
  if (n == 1 && chance (0.25))
    limit = between (0, 60);
    text = sprintf ("real (%s) > %d", name, limit);
    counts = nnz (real (value) > limit);
  endif
endfunction

function text = right_side (values, counts, longest)
  k = randi (numel (values));
  dims = [counts, 1];
  if (chance (0.2))
    dims = [1, counts(counts != 1), 1];
  endif
  count = prod (counts);
  available = numel (values{k});
  ## With an empty among three subscripts, the host refuses a wrong shape only at random.
  may_differ = count > 0 || numel (counts) < 3;
  kinds = {"scalar", "literal", "literal", "part", "part", "part", "any"};
  switch (pick (kinds{1:end - ! may_differ}))
    case "scalar"
      text = somewhere (literal ([1, 1]));
    case "literal"
      text = somewhere (literal ({dims, some_size(longest)}{1 + chance (0.15 * may_differ)}));
    case "part"
      first = between (1, max (1, available - count + 1));
      index = sprintf (pick ("%d + (0:%d)", "%d + (%d:-1:0)"), first, count - 1);
      if (count > available)
        index = sprintf ("1 + mod (1:%d, end)", count);
      endif
      text = sprintf ("reshape (%s(%s), %s)%s", variable (k), index, list (dims),
                      pick ("", "", " * 2"));
    otherwise
      text = expression (values, longest);
  endswitch
endfunction

function text = joined (values, k, longest)
  dim = pick (1, 1, 2, 2, 3, 4);
  pieces = {variable(k)};
  for extra = 1:between (0, 3)
    dims = [size(values{k}), 1, 1];
    dims(dim) = between (0, 2);
    odd = pick ([0, 0], [1, 0], [0, 1], [0, 3], [1, 0, 2], some_size (longest));
    pieces{end+1} = pick (somewhere (literal (dims)), somewhere (literal (dims)), pieces{1},
                          somewhere (literal (odd)), variable (randi (numel (values))), "[]");
  endfor
  pieces = strcat ("(", pieces(randperm (end)), ")");
  if (dim > 2 || chance (0.25))
    text = sprintf ("cat (%d, %s)", dim, strjoin (pieces, ", "));
  elseif (chance (0.3))
    text = sprintf ("%s (%s)", {"vertcat", "horzcat"}{dim}, strjoin (pieces, ", "));
  else
    text = ["[" strjoin(pieces, {"; ", ", "}{dim}) "]"];
  endif
endfunction

function text = expression (values, longest)
  k = randi (numel (values));
  x = variable (k);
  dims = size (values{k});
  n = numel (dims);
  switch (pick ("index", "index", "index", "index", "alias", "compute", "compute", "join", "join",
                "reshape", "permute", "shift", "tile", "function", "other"))
    case "index"
      text = sprintf ("%s(%s)", x, subscripts (values{k}, x, false));
    case "alias"
      text = x;
    case "compute"
      text = strrep (pick ("X + 1", "-X", "X .* X(end:-1:1)(1)", "real (X) > 20", "X - real (X)",
                           "sqrt (4 * double (real (X) > 20) - 4)", "single (X)"), "X", x);
    case "join"
      text = joined (values, k, longest);
    case "reshape"
      text = sprintf ("reshape (%s, %s)", x,
                      pick (list (dims(randperm (n))), list (arrangement (prod (dims))), "[], 1",
                            sprintf ("%d, []", pick (dims(end), 2)), "1, [], 2"));
    case "permute"
      text = sprintf ("%s (%s, %s)", pick ("permute", "ipermute"), x,
                      list (randperm (n + pick (0, 0, 0, 0, 1, 1, -1))));
    case "shift"
      text = sprintf ("circshift (%s, %s)", x,
                      pick (list (between (-5, 5, between (1, n))),
                            sprintf ("%d, %d", between (-5, 5), between (1, n))));
    case "tile"
      copies = pick (0, 1, 1, 1, 1, 1, 1) * between (1, 2 + (prod (dims) < 20), between (1, 3));
      text = sprintf ("repmat (%s, %s)", x, pick (list (copies), ["1, " list(copies(1))]));
    case "function"
      text = pick ("tril (X, N)", "triu (X, N)", "diag (X, N)", "flip (X, 2)", "rot90 (X, N)",
                   "fftshift (X)", "repelem (X, 2, 1)", "kron (X(:, :), [1, 2])", "nonzeros (X)",
                   "find (X, 3, 'last')", "vec (X, 2)");
      text = strrep (strrep (text, "N", num2str (between (-2, 2))), "X", x);
    otherwise
      text = strrep (pick ("X'", "X.'", "X(:)", "X(:, :)", "squeeze (X)", "find (X)",
                           ["resize (X, " list(some_size (longest)) ")"]), "X", x);
  endswitch
endfunction
