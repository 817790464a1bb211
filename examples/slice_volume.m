## Samples a tilted plane through a volume as a texture, and gives the largest difference from
## interpn. On a GPU, a kernel then does the same through a cudaTextureObject_t.
function difference = slice_volume (n = 64)
  r = gpuArray (single (linspace (-2, 2, n)));
  volume = exp (-r' .^ 2 - 2 * r .^ 2 - 3 * reshape (r, 1, 1, n) .^ 2);
  t = gpuTexture (volume, "Filter", "linear");

  x = gpuArray (single (1:n))';
  y = x';
  z = 0.3 * x + 0.6 * y + 1;
  plane = t(x, y, z);
  expected = interpn (volume, x + 0 * y, y + 0 * x, z, "linear", 0);
  difference = gather (max (abs (plane - expected)(:)));

  if (canUseGPU ())
    ## In CUDA, the centre of the first element is at 0.5, not at 1.
    source = ["__global__ void slice (float *plane, cudaTextureObject_t t) {", ...
              "  float x = threadIdx.x + 1, y = blockIdx.x + 1, z = 0.3f * x + 0.6f * y + 1;", ...
              "  int i = threadIdx.x + blockIdx.x * blockDim.x;", ...
              "  plane[i] = tex3D<float> (t, x - 0.5f, y - 0.5f, z - 0.5f);", ...
              "}"];
    k = parallel.gpu.CUDAKernel (source);
    k.ThreadBlockSize = n;
    k.GridSize = n;
    plane = feval (k, zeros (n, "single", "gpuArray"), t);
    difference = max (difference, gather (max (abs (plane - expected)(:))));
  endif
  printf ("a plane through a %d^3 volume differs from interpn by at most %g\n", n, difference);
endfunction
