## Pending work, the memory that it holds, and compiling all have bounds.

## Runs F with an empty kernel cache.
%!function varargout = afresh (f)
%!  cache = getenv ("GPUARRAY_CACHE_DIR");
%!  unwind_protect
%!    setenv ("GPUARRAY_CACHE_DIR", "/dev/null");
%!    gpuDevice ([]);
%!    [varargout{1:nargout}] = f ();
%!  unwind_protect_cleanup
%!    setenv ("GPUARRAY_CACHE_DIR", cache);
%!  end_unwind_protect
%!endfunction

%!function [x, late_compiles] = branch_at_random (G)
%!  rand ("state", 1);
%!  x = G ((1:100)');
%!  for pass = 1:500
%!    if (pass == 251)
%!      gpuStats ("reset");
%!    endif
%!    if (rand () < 0.5)
%!      x = 0.5 * x + 1;
%!    else
%!      x = abs (x - 3);
%!    endif
%!  endfor
%!  x = gather (x);
%!  late_compiles = gpuStats ().compiles;
%!endfunction
%!test
%! [got, compiles] = afresh (@() branch_at_random (@gpuArray));
%! assert (got, branch_at_random (@(x) x));
%! assert (compiles <= 3);

%!function compiles = sum_terms ()
%!  terms = arrayfun (@(k) gpuArray (k + (1:100)), 1:12, "UniformOutput", false);
%!  for n = 1:12
%!    total = 2 * terms{1};
%!    for k = 2:n
%!      total = total + 2 * terms{k};
%!    endfor
%!    assert (gather (total), n * (n + 1) + 2 * n * (1:100));
%!  endfor
%!  compiles = gpuStats ().compiles;
%!endfunction
%!assert (afresh (@sum_terms) <= 6)

## The most memory that the loop BODY holds beyond its variables, in arrays of 1 MiB.
%!function arrays = held_by (body)
%!  h = ones (2^17, 1);
%!  [x, total, history] = deal (gpuArray (h), 0, {});
%!  tic ();
%!  gpuStats ("reset");
%!  before = gpuStats ().bytes_in_use;
%!  for k = 1:60
%!    eval (body);
%!  endfor
%!  arrays = (gpuStats ().peak_bytes - before) / 2^20;
%!endfunction
%!assert (held_by ("x = x + gpuArray (h);") <= 16)
%!assert (held_by ("y = cumsum (x + k); history{k} = y(end);") <= 16)
%!assert (held_by ("total += sum (gpuArray (h) .* gpuArray (h) + gpuArray (h));") <= 16)
%!assert (held_by ("history{k} = norm (gpuArray (h) - gpuArray (h));") <= 16)
%!assert (held_by ("y = cumsum (x); history{k} = y(y < 3);") <= 16)
%!assert (held_by ("x(2:end) = x(1:end-1) + gpuArray (h)(2:end);") <= 16)

%!test
%! before = gpuStats ().bytes_in_use;
%! y = cumsum (gpuArray (ones (2^20, 1)));
%! last = y(end);
%! clear y;
%! assert (gpuStats ().bytes_in_use - before < 2^10);
%! assert (gather (last), 2^20);

## Appending copies the array only now and then, and never writes into another's elements.
%!test
%! x = gpuArray (zeros (1, 4000));
%! moves = 0;
%! for k = 1:400
%!   before = gpuStats ().bytes_in_use;
%!   x(end + 1) = k;
%!   moves += gpuStats ().bytes_in_use != before;
%! endfor
%! assert (moves <= 2);
%! y = x;
%! y(end + 2) = -1;
%! x(end + 1) = -2;
%! z = x(1:end-1);
%! z(end + 1) = -3;
%! assert (gather ([x(end-2:end); y(end-2:end); z(end-2:end)]),
%!         [399, 400, -2; 400, 0, -1; 399, 400, -3]);
%!test same_script ("r = G (ones (5, 40)); for k = 1:30, r(:, end + 1) = r(:, end) + k; end");

## Updates and reductions that nobody looks at.
%!function P = churn (P)
%!  for k = 1:3000
%!    P(1, :) = P(2, :);
%!    P(2:end, :) = mod (P(1:end-1, :) + sum (P(end, :)), 5);
%!    P(:, end) = k;
%!  endfor
%!endfunction
%!test agree (@churn, {magic(16)});
