## A reaction-diffusion front on a square plate. The same code takes a host array or a gpuArray:
##
##   [U, mass] = reaction_diffusion (gpuArray (rand (2048)), 100);
function [U, mass] = reaction_diffusion (U, steps)
  for step = 1:steps
    C = U(2:end-1, 2:end-1);
    around = U(1:end-2, 2:end-1) + U(3:end, 2:end-1) + U(2:end-1, 1:end-2) + U(2:end-1, 3:end);
    U(2:end-1, 2:end-1) = C + 0.2 * (around - 4 * C) + 0.5 * C .* (1 - C) .* (C - 0.5);
  endfor
  mass = sum (U(:));
endfunction
