## Builds a MEX file from SOURCE, a path below the repository, into a folder on the path that lasts
## as long as the result. Sources in C do without nvcc.
function keeper = built_mex (source, varargin)
  folder = tempname ();
  mkdir (folder);
  keeper = onCleanup (@() remove_folder (folder));
  source = fullfile (getenv ("GPUARRAY_TEST_DIR"), "..", source);
  if (has_nvcc ())
    mexcuda ("-outdir", folder, source, varargin{:});
  else
    [~, name] = fileparts (source);
    mex (["-I" mexcuda("-print-include")], "-o", fullfile (folder, name), source, varargin{:});
  endif
  addpath (folder);
endfunction

function remove_folder (folder)
  rmpath (folder);
  confirm_recursive_rmdir (false, "local");
  rmdir (folder, "s");
endfunction
