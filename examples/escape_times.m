## Mandelbrot's set through arrayfun: for each point, the steps that it takes to escape.
function counts = escape_times (side = 400, most = 200)
  re = gpuArray (linspace (-2, 0.6, side));
  im = gpuArray (linspace (-1.3, 1.3, side))';
  ## The row and the column broadcast, and the subfunction with its loop becomes one kernel.
  counts = arrayfun (@steps_to_escape, re, im, most);
endfunction

function count = steps_to_escape (re, im, most)
  z = c = complex (re, im);
  count = 0;
  while (count < most && abs (z) <= 2)
    z = z * z + c;
    count++;
  endwhile
endfunction
