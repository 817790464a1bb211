## Returns the text of a random statement that joins several rows of mixed classes in brackets.
## The arguments and the marks in the text are those of random_statement.
function text = random_brackets (values, longest, name)
  width = randi (longest);
  if (nargin > 2)
    text = sprintf ("$%s = $(%s);", name, literal (randi (2), width));
    return;
  endif
  k = randi (numel (values));
  variable = ["$" char("a" + k - 1)];
  lines = {};
  for count = 1:randi (3)
    lines{end+1} = row_of (randi (2), columns (values{k}) + width + (rand () < 0.04));
  endfor
  ## One row holds a variable, so the result belongs on the device.
  beside = {variable, row_of(rows (values{k}), width)};
  lines{randi (end)} = strjoin (beside(randperm (2)), ", ");
  text = sprintf ("$%s = [%s];", char ("a" + randi (numel (values)) - 1), strjoin (lines, "; "));
endfunction

function text = row_of (height, width)
  pieces = {};
  while (width > 0)
    own = randi (width) * (rand () > 0.1);
    pieces{end+1} = sprintf (merge (rand () < 0.3, "($(%s))", "%s"), literal (height, own));
    if (rand () < 0.1)
      pieces{end+1} = "[]";
    endif
    width -= own;
  endwhile
  text = strjoin (pieces(randperm (end)), ", ");
endfunction

## The numbers saturate in the narrow classes, and single rounds the largest.
function text = literal (height, width)
  classes = {"double", "double", "single", "int8", "uint8", "int16", "int32", "logical"};
  scales = [1.5, -70.25, 300, 16777217];
  text = sprintf ("%s(reshape(%.10g*(1:%d),%d,%d))", classes{randi (end)}, scales(randi (end)),
                  height * width, height, width);
endfunction
