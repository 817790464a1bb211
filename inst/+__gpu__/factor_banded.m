## What solve_banded needs for cyclic reduction, of a matrix that is tridiagonal in blocks of this
## WIDTH. Each level eliminates the odd blocks, and has a column of five arrays of pages. No pivots
## are chosen across blocks, so the caller checks the solutions.
function levels = factor_banded (A, width)
  n = rows (A);
  pages = 2 ^ nextpow2 (n / width);
  [i, j, v] = __gpu_entries__ (A);
  ## Each row's elements, from the start of the block before its diagonal one. Rows of the identity
  ## fill up the last blocks.
  row = gpuArray.colon (0, width * pages - 1)';
  strip = double (row >= n & mod (row, width) + width == (0:3*width-1));
  strip(i + (j - 1 - (floor ((i - 1) / width) - 1) * width) * rows (strip)) = v;
  block = @(k) permute (reshape (strip(:, k * width + (1:width)), width, pages, []), [1, 3, 2]);
  [below, middle, above] = deal (block (0), block (1), block (2));
  warning ("off", "Octave:singular-matrix", "local");
  warning ("off", "Octave:nearly-singular-matrix", "local");
  if (width == 1)
    [multiply, invert] = deal (@times, @(x) 1 ./ x);
  else
    [multiply, invert] = deal (@pagemtimes, @pageinv);
  endif

  ## What wraps around is multiplied by the zeros at the matrix's corners.
  levels = cell (5, 0);
  for pages = pages ./ 2 .^ (1:log2 (pages))
    next = [2:pages, 1];
    inverse = invert (middle(:, :, 1:2:end));
    first = multiply (inverse, below(:, :, 1:2:end));
    second = multiply (inverse, above(:, :, 1:2:end));
    ## Copies, as slices would keep the whole level's blocks alive.
    [before, after] = deal (+below(:, :, 2:2:end), +above(:, :, 2:2:end));
    levels(:, end+1) = {inverse; first; second; before; after};
    below = -multiply (before, first);
    middle = middle(:, :, 2:2:end) - multiply (before, second) ...
             - multiply (after, first(:, :, next));
    above = -multiply (after, second(:, :, next));
  endfor
  levels(:, end+1) = invert (middle);
endfunction
