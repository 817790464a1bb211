## True if mexcuda finds NVIDIA's compiler.
function yes = has_nvcc ()
  yes = true;
  try
    evalc ('mexcuda ("-n", [mfilename("fullpath") ".m"])');
  catch failure
    yes = ! strcmp (failure.identifier, "gpuarray:no-nvcc");
  end_try_catch
endfunction
