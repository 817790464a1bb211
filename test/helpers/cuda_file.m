## The path of a file in test/user_kernels/cuda.
function path = cuda_file (name)
  tests = fileparts (fileparts (mfilename ("fullpath")));
  path = fullfile (tests, "user_kernels", "cuda", name);
endfunction
