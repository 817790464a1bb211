## Asserts that arrayfun compiles F, and gives for gpuArrays what it gives on the host. The options
## are those of agree.
function agree_by_element (f, inputs, varargin)
  try
    agree (@arrayfun, [{f}, inputs], varargin{:});
  catch failure;
    error ("%s: %s", func2str (f), failure.message);
  end_try_catch
endfunction
