## Times calls that use no gpuArray, one for each kind of hook that the package installs: without
## the package, with it, and once the device is open. Prints microseconds for each call.
##
##   octave-cli --path bench --eval 'host_only ("build/gpuarray")'
function host_only (package)
  large = num2cell (1:1e6);
  setappdata (0, "large", large);
  record = struct ("values", {num2cell(1:1000)});
  calls = {"built-in", @() sin (1)
           "constructor", @() zeros (2, 2, "single")
           "constructor in an .m file", @() cast (1, "int8")
           "random number", @() rand ()
           "class", @() isa (1, "float")
           "cellfun", @() cellfun ("isclass", {1}, "char")
           "brackets", @() [1, 2; 3, 4]
           "horzcat", @() horzcat (1, 2)
           "sprintf", @() sprintf ("%d", 1)
           "jsonencode of 1000 numbers", @() jsonencode (record)
           "set of a large cell", @() set (0, "userdata", large)
           "setappdata beside a large cell", @() setappdata (0, "number", 1)
           "clock", @() +toc (tic ())
           "cd", @() cd (".")};

  ## The three take turns, so that a change in the machine's load falls on all alike.
  seconds = Inf (rows (calls), 3);
  for turn = 1:5
    seconds(:, 1) = min (seconds(:, 1), cellfun (@least_time, calls(:, 2)));
    addpath (package);
    seconds(:, 2) = min (seconds(:, 2), cellfun (@least_time, calls(:, 2)));
    held = gpuArray (1);
    seconds(:, 3) = min (seconds(:, 3), cellfun (@least_time, calls(:, 2)));
    clear held;
    gpuDevice ([]);
    rmpath (package);
  endfor

  printf ("%-32s %10s %10s %10s\n", "call", "without", "loaded", "device open");
  for k = 1:rows (calls)
    printf ("%-32s %10.2f %10.2f %10.2f\n", calls{k, 1}, 1e6 * seconds(k, :));
  endfor
endfunction

function seconds = least_time (f)
  count = 20;
  seconds = Inf;
  for trial = 1:10
    start = time ();
    for k = 1:count
      f ();
    endfor
    seconds = min (seconds, (time () - start) / count);
  endfor
endfunction
