## Takes an installed package through its life, for test/install. It ends uninstalled.
function use_installed_package ()
  assert (exist ("gpuArray"), 0);
  folder = pkg ("list", "gpuarray"){1}.dir;
  assert (startsWith (folder, getenv ("HOME")));
  addpath ("examples");
  start = rand (40);

  for round = 1:2
    pkg load gpuarray;
    [U, mass] = reaction_diffusion (gpuArray (start), 3);
    assert (isgpuarray (mass));
    assert (gather (U), reaction_diffusion (start, 3));
    pkg unload gpuarray;
    assert (exist ("gpuArray"), 0);
    assert (sum (1:3), 6);
  endfor

  summary = evalc ("pkg test gpuarray");
  assert (! isempty (regexp (summary, '\n *PASS +[1-9]\d*\n *FAIL +0\n', "once")), "%s", summary);
  assert (index (evalc ("news gpuarray"), "gpuArray") > 0);

  pkg load gpuarray;
  build_against_headers ();
  assert (index (evalc ("pkg describe -verbose gpuarray"), "gpuStats") > 0);
  pkg uninstall gpuarray;
  assert (! isfolder (folder));
  assert (isempty (pkg ("list", "gpuarray")));
endfunction

function build_against_headers ()
  fid = fopen ("same.c", "w");
  fputs (fid, ["#include <gpuarray_mex.h>\n#include <gpu/mxGPUArray.h>\n" ...
               "GA_MEX_ACCEPTS_CPU_DEVICE;\n" ...
               "void mexFunction (int n, mxArray **out, int m, const mxArray **in)" ...
               "{ out[0] = ga_mex_value (ga_mex_array (in[0])); }\n"]);
  fclose (fid);
  try
    mexcuda same.c;
  catch failure
    assert (strcmp (failure.identifier, "gpuarray:no-nvcc"), "%s", failure.message);
    mex (['-I"' mexcuda("-print-include") '"'], "same.c");
    rehash ();
  end_try_catch
  assert (isgpuarray (same (1:3)));
endfunction
