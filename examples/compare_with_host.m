## Runs reaction_diffusion.m on the host and on the device, and prints the times and the agreement.
function compare_with_host ()
  warning ("off", "backtrace", "local");
  side = 2048;
  steps = 20;
  start = rand (side);
  printf ("%d steps of reaction and diffusion on a %d by %d plate\n", steps, side, side);

  clock = tic ();
  expected = reaction_diffusion (start, steps);
  host_seconds = toc (clock);
  printf ("  %-32s %9.1f ms\n", "host Octave", 1000 * host_seconds);

  on_device = gpuArray (start);
  first_seconds = time_on_device (on_device, steps);
  gpuStats ("reset");
  [seconds, result] = time_on_device (on_device, steps);
  counts = gpuStats ();
  printf ("  %-32s %9.1f ms, %.1f times the host's speed\n", gpuDevice ().Name, 1000 * seconds,
          host_seconds / seconds);
  printf ("  %-32s %9.1f ms\n", "its first run, loading kernels", 1000 * first_seconds);
  printf ("  %d kernel launches, %d host fallbacks\n", counts.launches, counts.host_fallbacks);

  difference = norm (gather (result)(:) - expected(:), Inf);
  printf ("  largest difference from the host's answer: %g\n", difference);
  if (difference != 0)
    error ("compare_with_host: the answers should be identical");
  endif
endfunction

## toc waits for the device.
function [seconds, U] = time_on_device (U, steps)
  clock = tic ();
  U = reaction_diffusion (U, steps);
  seconds = toc (clock);
endfunction
