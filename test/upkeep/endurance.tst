## A million operations leave memory flat, on the device and on the host.

%!function bytes = resident ()
%!  bytes = 1024 * str2double (regexp (fileread ("/proc/self/status"), 'VmRSS:\s*(\d+)', "tokens"){1});
%!endfunction

## Runs ROUND for a tenth of the COUNT, and then watches the rest. 4 MB is under 5 bytes an operation.
%!function state = stays_flat (round, state, count)
%!  gpuStats ("reset");
%!  state = round (state, count / 10);
%!  [before, peak] = deal (resident (), gpuStats ().peak_bytes);
%!  state = round (state, count * 9 / 10);
%!  assert (resident () - before < 4e6);
%!  assert (gpuStats ().peak_bytes <= peak + 1024);
%!endfunction

%!function g = chained (g, count)
%!  for k = 1:count / 2
%!    g = g + 3 - 2;
%!  endfor
%!endfunction
%!assert (gather (stays_flat (@chained, gpuArray (1:8), 1e6)), (1:8) + 5e5)

## Chains of views, which never compute anything.
%!function g = rearranged (g, count)
%!  for k = 1:count / 4
%!    g = reshape (g(end:-1:1, :)', 3, 3)';
%!  endfor
%!endfunction
%!assert (gather (stays_flat (@rearranged, gpuArray (magic (3)), 2e5)), magic (3))

## Twenty-five operations a turn. The GPU is waited for in few of them, as that is slow while it is
## shared.
%!function A = mixed (A, count)
%!  for k = 1:count / 25
%!    v = A(:, 2);
%!    A(:, 1) = mod (v + cumsum (v), 7);
%!    B = [A', v * 2];
%!    A(2, :) = min (sum (B(:, 2:5) > 3) + single (v'), 5);
%!    A = circshift (abs (A - max (A(:))), 1, 2);
%!    A(A == 4) = 1;
%!    if (mod (k, 20) == 0)
%!      A = double (mod (A + nnz (sqrt (A - 2)) + sort (A)(gather (find (A >= 0, 1))), 9));
%!      eval ("A + B;", "");
%!    endif
%!  endfor
%!endfunction
%!test
%! got = stays_flat (@mixed, gpuArray (magic (4)), 1e6);
%! assert (gather (mixed (got, 1e3)), mixed (gather (got), 1e3));
