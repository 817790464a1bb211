## Whether the cpu device counts as a GPU. One that merely stands in for a missing GPU never does.
## It is not private because parallel.gpu.CUDADevice calls it too.
function tf = __gpu_cpu_counts__ ()
  tf = __gpu_acts_like_matlab__ () && is_cpu_chosen ();
endfunction
