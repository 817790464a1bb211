## The path of a file in test/cuda.
function path = cuda_file (name)
  path = fullfile (fileparts (fileparts (mfilename ("fullpath"))), "cuda", name);
endfunction
