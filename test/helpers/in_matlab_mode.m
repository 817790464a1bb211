## Switches to gpuCompatibility ("matlab") for as long as the result is held.
function restore = in_matlab_mode ()
  previous = gpuCompatibility ("matlab");
  restore = onCleanup (@() gpuCompatibility (previous));
endfunction
