## What CUDA has removed and older code uses. It is compiled wherever there is an nvcc.

%!function text = kernel_source ()
%!  text = ["texture<float, cudaTextureType3D, cudaReadModeElementType> volume;\ntexture<int> line;\n" ...
%!          "__global__ void f (float *x) { x[0] = tex3D (volume, 1.0f, 0.5f, 1.5f);" ...
%!          "x[1] = tex1Dfetch (line, 199999); x[2] = __shfl (7, 0) + __ballot (1); }\n"];
%!endfunction
%!function file = built_ptx ()
%!  folder = tempname ();
%!  mkdir (folder);
%!  fid = fopen ([folder "/named.cu"], "w");
%!  fputs (fid, kernel_source ());
%!  fclose (fid);
%!  mexcuda ("-ptx", "-outdir", folder, [folder "/named.cu"]);
%!  file = fileread ([folder "/named.ptx"]);
%!  confirm_recursive_rmdir (false, "local");
%!  rmdir (folder, "s");
%!endfunction

%!testif ; has_nvcc ()
%! assert (regexp (built_ptx (), 'tex\.3d.*shfl\.sync.*vote\.sync'));

%!testif ; has_nvcc ()
%! library = built_mex ("test/interop/mex/old_cuda.cu");
%! assert (exist ("old_cuda"), 3);
%! if (on_gpu ())
%!   want = single ([496, 15, 17.5, 10, 3, 1]);
%!   g = gpuArray (single (1:64));
%!   assert (gather (old_cuda (g)), want);
%!   old_cuda ();
%!   fail ("g + 1", "the device has been reset");
%!   assert (gather (old_cuda (gpuArray (single (0:63)) + 1)), want);
%! endif

%!testif ; on_gpu () && has_nvcc ()
%! for code = {kernel_source(), built_ptx()}
%!   k = parallel.gpu.CUDAKernel (code{1});
%!   setConstantMemory (k, "volume", gpuTexture (reshape (single (1:64), 4, 4, 4), "Filter", "linear"),
%!                      "line", gpuTexture (int32 (1:2e5)));
%!   assert (gather (feval (k, zeros (1, 3))), single ([17.5, 2e5, 8]));
%!   fail ("setConstantMemory (k, 'volume', gpuTexture (single (magic (3))))", "must be a texture<float, 2");
%! endfor
