## Runs F, gathers its result, and gives that with what gpuStats counted meanwhile.
function [stats, result] = counted (f)
  tic ();
  gpuStats ("reset");
  before = gpuStats ();
  result = gather (f ());
  stats = gpuStats ();
  stats.peak_bytes -= before.bytes_in_use;
endfunction
