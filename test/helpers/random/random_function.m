## The text of a function [u, v] = NAME (a, b, table), made from SEED. It mixes classes, branches
## and loops, and uses only operations whose results are exact.
function text = random_function (name, seed)
  previous = rand ("state");
  rand ("state", seed);
  text = sprintf ("function [u, v] = %s (a, b, table)\nu = %s;\nv = %s;\nw = 0;\n%send\n", name,
                  one_of ("a", "0", "1"), one_of ("b", "0", "true"), block (3, false));
  rand ("state", previous);
endfunction

function choice = one_of (varargin)
  choice = varargin{randi(nargin)};
endfunction

function text = block (depth, in_loop)
  text = "";
  for k = 1:randi (3)
    text = [text statement(depth, in_loop) "\n"];
  endfor
endfunction

function text = statement (depth, in_loop)
  variable = one_of ("u", "v", "w");
  counter = sprintf ("k%d", depth);
  switch (randi (merge (depth > 0, 11, 5)))
    case {1, 2}
      text = sprintf ("%s %s %s;", variable, one_of ("=", "=", "+=", "-=", "*="), value (2));
    case 3
      text = [variable one_of("++;", "--;", " += 2;")];
    case 4
      text = sprintf ("[u, w] = deal (%s, %s);", value (1), value (1));
    case 5
      text = sprintf ("if (%s) %s; end", condition (),
                      merge (in_loop, one_of ("break", "continue"), "return"));
    case {6, 7}
      text = sprintf ("if (%s)\n%selseif (%s)\n%send", condition (), block (depth - 1, in_loop),
                      condition (), block (depth - 1, in_loop));
    case 8
      text = sprintf ("switch (%s)\ncase {0, 1}\n%sotherwise\n%send", value (1),
                      block (depth - 1, in_loop), block (depth - 1, in_loop));
    case 9
      range = one_of ("1:3", "-1:1", "2:-1:0", "0:0.5:1", "1:double (abs (a) < 3) * 9", "[2, 1]");
      text = sprintf ("for %s = %s\n%s += %s;\n%send", counter, range, variable, counter,
                      block (depth - 1, true));
    case 10
      text = sprintf ("%s = 0;\nwhile (%s < 10 && (%s))\n%s++;\n%send", counter, counter,
                      condition (), counter, block (depth - 1, true));
    case 11
      text = sprintf ("%s = 3;\ndo\n%s--;\n%suntil (%s <= 0)", counter, counter,
                      block (depth - 1, true), counter);
  endswitch
endfunction

function text = condition ()
  text = [value(1) one_of(" < ", " <= ", " > ", " >= ", " == ", " != ") value(1)];
  if (rand () < 0.4)
    text = [text one_of(" && ", " || ") value(0) " > " value(0)];
  endif
endfunction

function text = value (depth)
  switch (randi (merge (depth > 0, 8, 3)))
    case {1, 2}
      text = one_of ("a", "b", "u", "v", "w");
    case 3
      text = one_of ("0", "1", "2", "0.5", "(-3)", "100", "true");
    case {4, 5}
      text = ["(" value(depth - 1) one_of(" + ", " - ", " * ", " > ") value(depth - 1) ")"];
    case 6
      name = one_of ("-", "floor ", "real ", "imag ", "single ", "double ", "isreal ");
      text = [name "(" value(depth - 1) ")"];
    case 7
      text = sprintf (one_of ("max (real (%s), 1)", "(real (%s) / 4)", "sqrt (real (double (%s)))"),
                      value (depth - 1));
    case 8
      text = sprintf ("table(1 + (%s > 0), end)", value (depth - 1));
  endswitch
endfunction
