## Checks the .m and .tst files named on the command line, with Octave's own parser.
1;

function faults = layout_faults (file, lines)
  rules = {'\t', "a tab"; '\s$', "white space at the end of the line"};
  if (endsWith (file, ".m"))
    rules(end+1, :) = {'^.{101}', "more than 100 columns"};
  endif
  faults = {};
  for rule = rules'
    for line = find (! cellfun ("isempty", regexp (lines, rule{1}, "once")))
      faults{end+1} = sprintf ("line %d: %s", line, rule{2});
    endfor
  endfor
endfunction

function faults = parser_faults (file, lines)
  warning ("off", "backtrace", "local");
  for id = {"missing-semicolon", "assign-as-truth-value", "variable-switch-label", ...
            "function-name-clash", "deprecated-syntax"}
    warning ("on", ["Octave:" id{1}], "local");
  endfor
  try
    output = evalc ("__parse_file__ (file)");
  catch failure;
    faults = {failure.message};
    return;
  end_try_catch
  faults = {};
  for message = ostrsplit (output, "\n", true)
    ## The parser takes the identifier of "catch err" for a statement.
    line = str2double (regexp (message{1}, 'semicolon near line (\d+)', "tokens", "once"));
    if (! any (line > 0) || isempty (regexp (lines{line}, '^\s*catch \w+$', "once")))
      faults(end+1) = message;
    endif
  endfor
endfunction

function faults = help_faults (name, text)
  faults = {};
  if (isempty (regexp (text, '-\*- texinfo -\*-.*@example', "once")))
    faults{end+1} = "a public function needs Texinfo help with an @example";
  endif
  if (! any (strcmp (name, strsplit (fileread ("INDEX")))))
    faults{end+1} = "a public function belongs in INDEX";
  endif
endfunction

clean = true;
for argument = argv ()'
  file = argument{1};
  [folder, name, extension] = fileparts (file);
  text = fileread (file);
  lines = strsplit (text, "\n", "collapsedelimiters", false);
  faults = layout_faults (file, lines);
  if (strcmp (extension, ".m"))
    faults = [faults, parser_faults(make_absolute_filename (file), lines)];
    if (strcmp (folder, "inst") && ! startsWith (name, "__"))
      faults = [faults, help_faults(name, text)];
    endif
  endif
  cellfun (@(fault) printf ("%s: %s\n", file, fault), faults);
  clean &= isempty (faults);
endfor
exit (! clean);
