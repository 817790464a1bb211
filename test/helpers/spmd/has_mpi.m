## True if jobs of several workers can be built and started. Debian's Octave brings MPI's programs
## without its headers.
function yes = has_mpi ()
  yes = ! system ("(command -v mpirun && mpicc -E -include mpi.h -xc /dev/null) >/dev/null 2>&1");
endfunction
