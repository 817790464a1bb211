## What a function in examples/ returns, without what it prints.
function result = example_result (name)
  root = fileparts (fileparts (fileparts (mfilename ("fullpath"))));
  previous = addpath (fullfile (root, "examples"));
  unwind_protect
    evalc ("result = feval (name);");
  unwind_protect_cleanup
    path (previous);
  end_unwind_protect
endfunction
