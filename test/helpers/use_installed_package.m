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
    assert (class (mass), "gpuArray");
    assert (gather (U), reaction_diffusion (start, 3));
    pkg unload gpuarray;
    assert (exist ("gpuArray"), 0);
    assert (sum (1:3), 6);
  endfor

  summary = evalc ("pkg test gpuarray");
  assert (! isempty (regexp (summary, '\n *PASS +[1-9]\d*\n *FAIL +0\n', "once")), "%s", summary);
  assert (index (evalc ("news gpuarray"), "gpuArray") > 0);

  pkg load gpuarray;
  assert (index (evalc ("pkg describe -verbose gpuarray"), "gpuStats") > 0);
  pkg uninstall gpuarray;
  assert (! isfolder (folder));
  assert (isempty (pkg ("list", "gpuarray")));
endfunction
