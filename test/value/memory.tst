## Views, copy-on-write and the lifetime of buffers.

%!function U = march (U)
%!  for k = 1:columns (U) - 1
%!    v = U(:, k);
%!    U(:, k + 1) = v / 2 + 1;
%!  endfor
%!endfunction

## A step costs a column: one launch, and after the caller's copy no other.
%!test
%! for n = [30, 300]
%!   x = repmat ((1:500)', 1, n);
%!   g = gpuArray (x);
%!   [stats, got] = counted (@() march (g));
%!   assert (got, march (x));
%!   assert (stats.launches <= n + 1);
%!   assert (stats.peak_bytes < 1.2 * sizeof (x));
%!   assert (gather (g), x);
%! endfor

## Small readers of what is overwritten get their own copies; the array stays where it is.
%!test
%! x = reshape (1:200 * 100, 200, 100);
%! g = gpuArray (x);
%! rows_seen = cell (1, 40);
%! gpuStats ("reset");
%! before = gpuStats ().bytes_in_use;
%! for k = 1:40
%!   rows_seen{k} = g(k, :) + 1;
%!   g(k, :) = -k;
%! endfor
%! assert (gpuStats ().peak_bytes - before < sizeof (x) / 2);
%! assert (gather (vertcat (rows_seen{:})), x(1:40, :) + 1);
%! assert (gather (g(1:40, 1)), -(1:40)');

%!test
%! g = gpuArray (1:6);
%! [copy, deferred, reversed, picked] = deal (g, g * 10, g(end:-1:1), g([5 1 4 1 6 2]));
%! g(1:2) = 0;
%! assert (gather ([g; copy; deferred; reversed; picked]), ...
%!         [0 0 3:6; 1:6; 10:10:60; 6:-1:1; 5 1 4 1 6 2]);

%!test
%! s.field = gpuArray (zeros (300));
%! gpuStats ("reset");
%! s.field(7) = 1;
%! assert (gpuStats ().peak_bytes, gpuStats ().bytes_in_use);
%! assert (gather (nnz (s.field)), 1);

## A view keeps its base alive, and the last one frees it.
%!test
%! before = gpuStats ().bytes_in_use;
%! g = gpuArray (magic (100));
%! view = g(2:3, end:-1:1)';
%! clear g;
%! assert (gpuStats ().bytes_in_use, before + 8e4);
%! assert (gather (view + 0), magic (100)(2:3, end:-1:1)');
%! clear view;
%! assert (gpuStats ().bytes_in_use, before);

## A refused operation leaves its variables as they were.
%!test
%! g = gpuArray (magic (4));
%! row = g(2, :);
%! fail ("g(:, 1) = row(1:3)", "nonconformant");
%! fail ("g(gpuArray ([1 0])) = 1", "subscripts must be");
%! fail ("g(20) = 1", "resiz");
%! fail ("g += row(1:3)", "nonconformant");
%! fail ("int8 (g) + int16 (g)", "binary operator '\\+' not implemented");
%! assert (gather ([g; row]), magic (4)([1:4, 2], :));
