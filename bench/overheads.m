## Times transfers, small operations, and one expression on host and device over a range of sizes.
## Prints a name and the seconds, tab-separated, as overheads.py does for CuPy.
function overheads ()
  x = repmat (rand (2^17, 1), 2^10, 1);
  g = gpuArray (x);
  report ("upload 1 GiB", @() gpuArray (x));
  report ("gather 1 GiB", @() gather (g));
  clear x g;

  small = gpuArray (rand (1000, 1));
  report ("small operation", @() gather (chain (small, 5000)), 10000);

  report ("write one element", @() fill_elements (small), numel (small));
  report ("test one element", @() count_elements (small), numel (small));

  expression = @(x) sum (exp (-x .^ 2) .* x + 1);
  for power = 3:9
    g = +repmat (gpuArray (rand (1000, 1)), 10^(power - 3), 1);
    report (sprintf ("device 1e%d", power), @() gather (expression (g)));
    if (power <= 7)
      x = gather (g);
      report (sprintf ("host 1e%d", power), @() expression (x));
    endif
  endfor
endfunction

function x = chain (x, steps)
  for k = 1:steps
    x = x * 0.5 + k;
  endfor
endfunction

function x = fill_elements (x)
  for k = 2:numel (x)
    x(k) = x(k - 1) * 0.5 + k;
  endfor
endfunction

function count = count_elements (x)
  count = 0;
  for k = 1:numel (x)
    if (x(k) > 0.5)
      count++;
    endif
  endfor
endfunction

## The median of five warm runs. Results are freed off the clock.
function report (name, f, operations = 1)
  times = zeros (1, 6);
  for trial = 1:numel (times)
    result = [];
    start = tic ();
    result = f ();
    times(trial) = toc (start);
  endfor
  printf ("%s\t%.10f\n", name, median (times(2:end)) / operations);
endfunction
