## Times what workers do together. Prints a name and the seconds, tab-separated.
##
##   mpirun -n 2 octave-cli --path bench --eval 'pkg load gpuarray; spmd_costs ()'
function spmd_costs ()
  next = mod (spmdIndex (), spmdSize ()) + 1;
  previous = mod (spmdIndex () - 2, spmdSize ()) + 1;
  report ("barrier", @() spmdBarrier (), 200);
  for side = [1, 128, 512, 2048]
    U = +rand (side, side, 4, "gpuArray");
    passes = merge (side > 512, 4, 50);
    report (sprintf ("halo exchange, %d by %d", side, side), @() exchange (U, next, previous),
            passes);
    report (sprintf ("sum, %d by %d", side, side), @() spmdPlus (U(:, :, 2)), passes);
  endfor
endfunction

function [below, above] = exchange (U, next, previous)
  below = spmdSendReceive (next, previous, U(:, :, end-1));
  above = spmdSendReceive (previous, next, U(:, :, 2));
endfunction

## The median of five warm runs, each as long as the slowest worker takes.
function report (name, f, passes)
  times = zeros (1, 6);
  for trial = 1:numel (times)
    spmdBarrier ();
    start = tic ();
    for pass = 1:passes
      f ();
    endfor
    times(trial) = spmdReduce (@max, toc (start));
  endfor
  if (spmdIndex () == 1)
    printf ("%s\t%.10f\n", name, median (times(2:end)) / passes);
  endif
endfunction
