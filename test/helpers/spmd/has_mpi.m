## True if jobs of several workers can be built and started.
function yes = has_mpi ()
  is_installed = @(name) ! isempty (file_in_path (getenv ("PATH"), name));
  yes = is_installed ("mpirun") && is_installed ("mpicc");
endfunction
