## -*- texinfo -*-
## @deftypefn  {} {@var{seconds} =} gputimeit (@var{f})
## @deftypefnx {} {@var{seconds} =} gputimeit (@var{f}, @var{outputs})
## Measure how long the call @code{@var{f} ()} takes, its work on the device included.
##
## The result is the median of several runs, after two that compile the kernels.  @var{f} is
## asked for @var{outputs} results, by default none.  Whatever it returns is computed in full.
##
## @example
## g = gpuArray (1:1000);
## gputimeit (@@() sum (g .^ 2))
## @end example
## @seealso{wait, tic, gpuStats}
## @end deftypefn

function seconds = gputimeit (f, outputs)
  if (nargin < 1)
    print_usage ();
  elseif (! is_function_handle (f))
    error ("gputimeit: F must be a function handle");
  elseif (nargin < 2)
    outputs = 0;
  elseif (! (isnumeric (outputs) && isscalar (outputs) && isindex (outputs + 1)))
    error ("gputimeit: OUTPUTS must be a whole number that is not negative");
  endif

  time_once (f, outputs);
  rough = time_once (f, outputs);
  times = zeros (1, min (max (round (0.3 / rough), 3), 1001));
  for k = 1:numel (times)
    times(k) = time_once (f, outputs);
  endfor
  seconds = median (times);
endfunction

## The results are held, in `ans` if none is asked for, so that toc computes them.
function seconds = time_once (f, outputs)
  results = cell (1, outputs);
  start = tic ();
  if (outputs == 0)
    f ();
  else
    [results{:}] = f ();
  endif
  seconds = toc (start);
endfunction
