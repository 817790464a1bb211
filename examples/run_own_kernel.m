## Runs the kernel in gravity.cu, and gives its relative difference from vectorised code.
## It needs a GPU.
function difference = run_own_kernel (n = 1000)
  at = randn (3, n, "gpuArray");
  physics = struct ("strength", 2, "softening", 0.01);

  k = parallel.gpu.CUDAKernel ("gravity.cu");
  k.ThreadBlockSize = 128;
  k.GridSize = ceil (n / 128);
  k.SharedMemorySize = 128 * 3 * 8;
  pull = feval (k, zeros (3, n, "gpuArray"), at, n, physics);

  offset = reshape (at, 3, 1, n) - at;
  expected = physics.strength * sum (offset ./ (sumsq (offset) + physics.softening) .^ 1.5, 3);
  difference = gather (norm (pull(:) - expected(:)) / norm (expected(:)));
  printf ("%d bodies: the kernel differs from vectorised code by %g\n", n, difference);
endfunction
