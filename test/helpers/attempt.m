## Calls F for COUNT results. If it fails, there are none, and MESSAGE holds the error.
function [results, message] = attempt (f, args, count)
  results = cell (1, count);
  message = "";
  try
    [results{:}] = f (args{:});
  catch err
    results = {};
    message = ["[" err.identifier "] " err.message];
  end_try_catch
endfunction
