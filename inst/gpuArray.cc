/* `demo gpuArray` looks for a compiled function's demos in a file of this name. It holds no code.

%!demo
%! ## Put the data on the device, compute as usual, and gather the answer.
%! x = gpuArray (linspace (0, pi, 1e6));
%! area = gather (trapz (x, sin (x)))

%!demo
%! ## Vectorised code is fused: the formula and its sum take one kernel, and no temporary array.
%! x = gpuArray.rand (1e6, 1);
%! y = gpuArray.rand (1e6, 1);
%! gpuStats ("reset");
%! estimate_of_pi = gather (4 * sum (x .^ 2 + y .^ 2 < 1)) / numel (x)
%! launches = gpuStats ().launches

%!demo
%! ## The Mandelbrot set. The loop is the one you would write for the host.
%! c = gpuArray.linspace (-2, 0.6, 78) + 1i * gpuArray.linspace (-1.1, 1.1, 25)';
%! z = steps = zeros (size (c), "gpuArray");
%! for k = 1:27
%!   z = z .^ 2 + c;
%!   steps += abs (z) <= 2;
%! endfor
%! disp (" .:-=+*#%@"(1 + floor (steps / 3)));

*/
