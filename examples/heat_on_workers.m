## Heat in a cube of N^3 cells, whose walls are cold, split into one slab for each worker. It stops
## after so many STEPS, or once no cell changes by more than TOLERANCE. Worker 1 gets the field U,
## and all get its total HEAT.
##
##   mpirun -n 4 octave-cli --eval 'pkg load gpuarray; [~, heat] = heat_on_workers (512, 1000)'
function [U, heat] = heat_on_workers (n, steps, tolerance = 1e-9)
  [worker, workers] = deal (spmdIndex (), spmdSize ());
  if (n < workers)
    error ("heat_on_workers: N must be at least the number of workers");
  endif
  below = merge (worker > 1, worker - 1, []);
  above = merge (worker < workers, worker + 1, []);

  ## The slab has one more plane on each side: a wall, or a copy of the neighbour's nearest.
  own = floor ((worker - 1) * n / workers) + 1:floor (worker * n / workers);
  x = gpuArray (1:n) / (n + 1);
  z = reshape (x(own), 1, 1, []);
  U = zeros (n + 2, n + 2, numel (own) + 2, "gpuArray");
  U(2:end-1, 2:end-1, 2:end-1) = exp (-30 * ((x' - 0.5) .^ 2 + (x - 0.4) .^ 2 + (z - 0.3) .^ 2));

  for step = 1:steps
    from_below = spmdSendReceive (above, below, U(:, :, end-1));
    from_above = spmdSendReceive (below, above, U(:, :, 2));
    if (! isempty (below))
      U(:, :, 1) = from_below;
    endif
    if (! isempty (above))
      U(:, :, end) = from_above;
    endif
    change = (U(1:end-2, 2:end-1, 2:end-1) + U(3:end, 2:end-1, 2:end-1)
              + U(2:end-1, 1:end-2, 2:end-1) + U(2:end-1, 3:end, 2:end-1)
              + U(2:end-1, 2:end-1, 1:end-2) + U(2:end-1, 2:end-1, 3:end)
              - 6 * U(2:end-1, 2:end-1, 2:end-1)) / 8;
    U(2:end-1, 2:end-1, 2:end-1) += change;
    if (mod (step, 20) == 0 && spmdReduce (@max, max (abs (change(:)))) <= tolerance)
      break;
    endif
  endfor

  U = U(2:end-1, 2:end-1, 2:end-1);
  heat = spmdPlus (sum (U(:)));
  if (isargout (1))
    U = spmdCat (U, 3, 1);
  endif
endfunction
