## Times Mandelbrot's iteration through arrayfun, and the same loop in user_kernels.cu. Prints a
## name and the seconds, tab-separated: of arrayfun, of the kernel, and of the kernel compiled
## without fused multiply-adds, which rounds as Octave does and must give the same counts.
function user_kernels (side = 4096, most = 500)
  [x, y] = ndgrid (gpuArray (linspace (-0.748766713922161, -0.748766707771757, side)),
                   gpuArray (linspace (0.123640844894862, 0.123640851045266, side)));
  [x, y] = deal (x + 0, y + 0);
  [wide_x, wide_y] = ndgrid (gpuArray (single (linspace (-1.5, 0.5, side))),
                             gpuArray (single (linspace (-1, 1, side))));
  [wide_x, wide_y] = deal (wide_x + 0, wide_y + 0);
  compare ("double", "escape_double", @escape, x, y, most);
  compare ("double, against an int counter", "counted_double", @escape, x, y, most);
  compare ("single", "escape_single", @escape, wide_x, wide_y, most);
  compare ("single, against an int counter", "counted_single", @escape, wide_x, wide_y, most);
  compare ("complex", "escape_complex", @escape_complex, x, y, most);
endfunction

function count = escape (x0, y0, most)
  x = x0;
  y = y0;
  count = 0;
  while (count < most && x * x + y * y <= 4)
    next = x * x - y * y + x0;
    y = 2 * x * y + y0;
    x = next;
    count += 1;
  endwhile
endfunction

function count = escape_complex (x0, y0, most)
  z = z0 = complex (x0, y0);
  count = 0;
  while (count < most && abs (z) <= 2)
    z = z * z + z0;
    count += 1;
  endwhile
endfunction

function compare (name, entry, f, x, y, most)
  ours = @() arrayfun (f, x, y, most);
  usual = by_hand (entry, {}, x, y, most);
  exact = by_hand (entry, {"--fmad=false"}, x, y, most);
  if (! isequal (ours (), exact ()))
    error ("user_kernels: %s: the counts differ", name);
  endif
  printf ("%s\t%.10f\t%.10f\t%.10f\n", name, cellfun (@gputimeit, {ours, usual, exact}));
endfunction

function run = by_hand (entry, options, x, y, most)
  kernel = parallel.gpu.CUDAKernel ([mfilename("fullpath") ".cu"], entry, "Options", options);
  kernel.ThreadBlockSize = 256;
  kernel.GridSize = ceil (numel (x) / 256);
  run = @() feval (kernel, zeros (size (x), "gpuArray"), x, y, most, numel (x));
endfunction
