## Times products, solves, transforms, filters and sparse products. Prints a name and the least
## seconds, tab-separated, as libraries.py does for CuPy.
function libraries ()
  side = 8192;
  for type = {"double", "single"}
    x = rand (side, type{1}, "gpuArray");
    z = complex (x, rand (side, type{1}, "gpuArray"));
    a = x - 0.5 + sqrt (side) * eye (side, type{1}, "gpuArray");
    v = x(:, 1) + 1;
    small = x(1:3, 1:3) + 1;
    large = x(1:15, 1:15) + 1;
    ## The queries turn the image a little and enlarge it.
    k = gpuArray (cast (0:side-1, type{1}));
    xi = 1 + 0.9 * k + 0.05 * k';
    yi = 1 + 0.9 * k' + 0.05 * (side - k);
    report (type{1}, {"product", @() a * x;
                      "matrix by vector", @() a * v;
                      "solve", @() a \ v;
                      "fft", @() fft (z);
                      "fft2", @() fft2 (z);
                      "ifft2", @() ifft2 (z);
                      "fft2 of real data", @() fft2 (x);
                      "conv2, 3 by 3", @() conv2 (x, small, "same");
                      "conv2, 15 by 15", @() conv2 (x, large, "same");
                      "interp2", @() interp2 (x, xi, yi)});
  endfor

  ## A periodic seven-point stencil.
  order = 2^22;
  row = repmat (gpuArray.colon (0, order - 1)', 1, 7);
  column = mod (row + [-16384, -128, -1, 0, 1, 128, 16384], order);
  a = sparse (row + 1, column + 1, rand (order, 7, "gpuArray") + 1);
  v = rand (order, 1, "gpuArray");
  x = rand (order, 16, "gpuArray");
  report ("sparse", {"by vector", @() a * v; "by 16 columns", @() a * x; "by sparse", @() a * a});

  before = gpuDevice ().AvailableMemory;
  for points = 1001:1500
    spectrum = fft (z(1:points, 1));
  endfor
  printf ("bytes kept\t%d\n", before - gpuDevice ().AvailableMemory);
endfunction

function report (kind, cases)
  for k = 1:rows (cases)
    seconds = Inf;
    for trial = 1:8
      result = [];
      start = tic ();
      result = cases{k, 2} ();
      seconds = min (seconds, toc (start));
    endfor
    printf ("%s %s\t%.9f\n", kind, cases{k, 1}, seconds);
    fflush (stdout);
  endfor
endfunction
