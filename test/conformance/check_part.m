## One process's share of test/conformance/run. Prints a line for each call.
##
##   check_part.m PACKAGE PART PARTS EVERY [NAME...]

crash_dumps_octave_core (false);
[package, wanted] = deal (argv (){1}, argv ()(5:end));
[part, parts, every] = num2cell (str2double (argv ()(2:4))){:};
files = test_sources ();
[~, names] = cellfun (@fileparts, files, "UniformOutput", false);
chosen = find (ismember (names, wanted) | isempty (wanted))(part:parts:end);

## Octave's tests run before the package is loaded, so that it cannot change what they call.
recorded = cellfun (@record_calls, files(chosen), "UniformOutput", false);
addpath (package);
warning ("off", "all");
for f = 1:numel (chosen)
  for k = 1:every:numel (recorded{f})
    call = recorded{f}{k};
    [verdict, detail] = judge_call (call);
    printf ("CALL %s %s (%s, call %d) %s\n", verdict, call.name, names{chosen(f)}, k,
            strrep (detail, "\n", " "));
    fflush (stdout);
  endfor
endfor
