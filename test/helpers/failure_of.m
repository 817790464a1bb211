## The identifier and the message of the error that F raises.
function [id, message] = failure_of (f)
  id = message = "no error";
  try
    f ();
  catch failure;
    [id, message] = deal (failure.identifier, failure.message);
  end_try_catch
endfunction
