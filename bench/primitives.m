## Times the operations of primitives.tsv on 1 GiB of each type. Prints "type/case", the seconds,
## and the bytes of an operand and of the result, tab-separated. primitives.py times the peers.
##
##   primitives ()               all cases
##   primitives ("cumsum")       the copy, and those whose name matches a regular expression
function primitives (pattern = ".")
  table = fileread (fullfile (fileparts (mfilename ("fullpath")), "primitives.tsv"));
  cases = cellfun (@(line) strsplit (line, "\t"), strsplit (strtrim (table), "\n")(2:end), ...
                   "UniformOutput", false);
  for type = {"double", "single", "uint8"}
    n = 2^30 / sizeof (zeros (1, type{1}));
    first = +repmat (gpuArray (cast (100 * rand (2^22, 1), type{1})), n / 2^22, 1);
    tic ();
    second = +first;
    for k = 1:numel (cases)
      [name, extents, ~, expression] = cases{k}{1:4};
      if (k == 1 || any (regexp (name, pattern, "once")))
        shape = floor (eval (["[" extents "]"]));
        a = reshape (first(1:prod (shape)), shape);
        b = reshape (second(1:prod (shape)), shape);
        [seconds, result] = time_held (eval (["@() " expression]));
        printf ("%s/%s\t%.9f\t%d\t%d\n", type{1}, name, seconds, sizeof (a), sizeof (result));
        fflush (stdout);
      endif
    endfor
  endfor
endfunction

## The median of five warm rounds. An event launches each result without waiting for it. Left
## deferred, the results would share one kernel, which reads their input only once.
function [seconds, result] = time_held (f)
  held = cell (1, 4);
  times = zeros (1, 6);
  event = gpuEvent ();
  for trial = 1:numel (times)
    held(:) = {[]};
    gpuStats ("reset");
    start = tic ();
    for k = 1:numel (held)
      held{k} = f ();
      record (event);
    endfor
    times(trial) = toc (start) / numel (held);
    if (gpuStats ().launches < numel (held))
      error ("primitives: %d calls of %s shared their launches", numel (held), func2str (f));
    endif
  endfor
  seconds = median (times(2:end));
  result = held{1};
endfunction
