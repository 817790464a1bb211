## parallel.gpu.CUDAKernel. What needs no GPU is also in engine/prototypes.c.

%!function k = kernel (source, threads = 1, varargin)
%!  k = parallel.gpu.CUDAKernel (source, varargin{:});
%!  k.ThreadBlockSize = threads;
%!endfunction

%!function k = adder ()
%!  k = kernel (["__global__ void add (double *x, const double *y, double by, int n) {", ...
%!               "  int i = blockIdx.x * blockDim.x + threadIdx.x;", ...
%!               "  if (i < n) x[i] += by * y[i]; }"], 64);
%!endfunction

%!function expect (result, expected)
%!  assert (isgpuarray (result));
%!  assert (gather (result), expected);
%!  assert (underlyingType (result), class (expected));
%!endfunction

%!function tf = has_nvcc ()
%!  tf = on_gpu () && ! isempty (file_in_path (getenv ("PATH"), "nvcc"));
%!endfunction

%!error <there is no file "missing.ptx"> parallel.gpu.CUDAKernel ("missing.ptx", "missing.cu")
%!error <there is no file "missing.CU"> parallel.gpu.CUDAKernel (".version 8.0 {", "missing.CU")
%!error <all as text> parallel.gpu.CUDAKernel (3)
%!error <all as text> parallel.gpu.CUDAKernel ()
%!error <OPTIONS must be> parallel.gpu.CUDAKernel ("{", "options", 3)
%!error <not binary or UTF-16> parallel.gpu.CUDAKernel (["{", 0])
%!error <K must be a parallel.gpu.CUDAKernel> setConstantMemory (1, "c", 2)
%!error <pairs of a name and a value> setConstantMemory (1, "c")
%!assert (feval (@plus, 1, 2), 3)

%!testif ; ! on_gpu ()
%! fail ("adder ()", "needs an NVIDIA GPU, but gpuArrays are on the cpu device");

%!testif ; on_gpu ()
%! k = adder ();
%! assert (class (k), "parallel.gpu.CUDAKernel");
%! assert (isa (k, "parallel.gpu.CUDAKernel") && isobject (k) && existsOnGPU (k));
%! assert ({k.ThreadBlockSize, k.GridSize, k.SharedMemorySize, k.MaxThreadsPerBlock},
%!         {[64, 1, 1], [1, 1, 1], 0, 1024});
%! assert ({k.EntryPoint, k.MaxNumLHSArguments, k.NumRHSArguments}, {"_Z3addPdPKddi", 1, 4});
%! assert (k.ArgumentTypes,
%!         {"inout double vector", "in double vector", "in double scalar", "in int32 scalar"});
%! assert ({fieldnames(k){1}, properties(k){3}, isprop(k, "GridSize")},
%!         {"ThreadBlockSize", "GridSize", true});
%! assert (! isempty (strfind (evalc ("k"), "ThreadBlockSize: [64 1 1]")));

## It is a handle.
%!testif ; on_gpu ()
%! s.k = adder ();
%! same = {s.k};
%! s.k.GridSize = int32 ([2, 3]);
%! s.k.GridSize(3) = 4;
%! same{1}.SharedMemorySize = gpuArray (8);
%! assert ([same{1}.GridSize, s.k.SharedMemorySize, s.k.GridSize(end)], [2, 3, 4, 8, 4]);

%!testif ; on_gpu ()
%! k = adder ();
%! fail ("k.ThreadBlockSize = [64, 64];", "4096 threads, but MaxThreadsPerBlock is 1024");
%! fail ("k.ThreadBlockSize = [1, 1, 65];", 'to \[1024 1024 64\]');
%! fail ("k.GridSize = 0;", "GridSize must be from");
%! fail ("k.GridSize = Inf;", "GridSize must be from");
%! for bad = {2.5, NaN, [], 1:4, "a", {1}, 1i}
%!   fail ("k.GridSize = bad{1};", "one to three whole numbers");
%! endfor
%! fail ("k.SharedMemorySize = 1e7;", "SharedMemorySize must be from 0");
%! fail ("k.EntryPoint = 'x';", "read-only");
%! fail ("k.Size = 1;", "no property Size");
%! fail ("k(2) = k;", "cell array");
%! fail ("k(1, 2)", "run it with feval");
%! assert ([k.ThreadBlockSize, k.GridSize], [64, 1, 1, 1, 1, 1]);

%!testif ; on_gpu ()
%! k = adder ();
%! k.GridSize = 16;
%! x = gpuArray (reshape (1:1000, 10, 100));
%! alias = x(:,2);
%! expect (feval (k, x, x, 2, 1000), 3 * reshape (1:1000, 10, 100));
%! feval (k, x, x, 2, 1000);
%! expect (x, reshape (1:1000, 10, 100));
%! expect (alias, (11:20)');
%! expect (k.feval (1, 2, 3, 1), 7);
%! expect (cellfun (@(f) feval (f, 1, 2, 3, 1), {k}, "UniformOutput", false){1}, 7);

## Views, deferred values, constants, and the host's special matrices.
%!testif ; on_gpu ()
%! k = adder ();
%! A = magic (6);
%! forms = {@(a) a', @(a) a(2:end), @(a) a(end:-1:1, 2:3), @(a) circshift (a, 1), @(a) sqrt (a) + 1, ...
%!          @(a) repmat (a(1,:), 3, 1), @(a) ones (3, "like", a), @(a) a(1:0), @(a) 1:5, @(a) eye (3), ...
%!          @(a) eye (3)(:,[2, 1, 3]), @(a) find (a > 30), @(a) sum (a(:))};
%! for form = forms
%!   [g, h] = deal (form{1} (gpuArray (A)), full (form{1} (A)));
%!   expect (feval (k, g, g, gpuArray (2), numel (h)), h + 2 * h);
%! endfor

%!testif ; on_gpu ()
%! k = adder ();
%! expect (feval (k, int8 ([1, 2]), [true, false], single (3), uint8 (2)), [4, 2]);
%! x = gpuArray (1:4);
%! fail ("feval (k, x, x, 1)", "add takes 4 arguments, not 3");
%! fail ("[a, b] = feval (k, x, x, 1, 4);", "has 1 result,");
%! fail ("feval (k, x, single (x), 1, 4)", 'argument 2 \(y\) must be a gpuArray of double, not of');
%! fail ("feval (k, x, sqrt (-x), 1, 4)", "must be real");
%! fail ("feval (k, x, x, 1i, 4)", "must be real");
%! fail ("feval (k, x, x, x, 4)", "must be a scalar, not 1x4");
%! fail ("feval (k, x, x, 1, 2^31)", "int32, cannot hold");
%! fail ("feval (k, {}, x, 1, 4)", "not of class cell");
%! fail ("feval (k, x, sparse (x), 1, 4)", "not of class sparse");
%! expect (feval (k, x, x, 1, 4), 2:2:8);

## A const gpuArray is neither copied nor moved.
%!testif ; on_gpu ()
%! k = adder ();
%! x = gpuArray (rand (1, 64));
%! feval (k, x, x, 1, 64);
%! stats = counted (@() numel (feval (k, x, x, 1, 64)));
%! assert ([stats.launches, stats.compiles, stats.bytes_to_device, stats.bytes_to_host], [2, 0, 0, 0]);

## A result carries nothing over from what was known of the argument.
%!testif ; on_gpu ()
%! k = adder ();
%! y = feval (k, abs (gpuArray ([1, 2])), [5, NaN], -1, 2);
%! assert (gather (sqrt (y(1))), 2i);
%! fail ("logical (y)", "NaN");

%!testif ; on_gpu ()
%! k = kernel (["__global__ void f (bool *a, signed char *b, const short *c, unsigned short *d,", ...
%!              "  long long *e, size_t big, float *f, const char *text) {", ...
%!              "  *a = true; *b = text[1]; *d = *c; *e = big; *f = 0.5f; }"]);
%! [a, b, d, e, f] = feval (k, false, 0, 9, 0, 0, uint64 (2)^62 + 1, 0, "ab");
%! cellfun (@expect, {a, b, d, e, f}, {true, int8(98), uint16(9), int64(2)^62 + 1, single(0.5)});

%!testif ; on_gpu ()
%! k = kernel (["__global__ void f (double2 *z, const float2 *w, float2 c) { int i = threadIdx.x;", ...
%!              "  z[i].x += w[i].x + c.x; z[i].y += w[i].y + c.y; }"], 2);
%! expect (feval (k, gpuArray ([1i, 2]), gpuArray (single ([3, 4i])), 1 - 2i), [4 - 1i, 3 + 2i]);
%! expect (feval (k, gpuArray ([1, 2]), [1, 1], 1i), [2 + 1i, 3 + 1i]);
%! assert (iscomplex (feval (k, [1, 2], [1, 1], 0)));

%!testif ; on_gpu ()
%! k = kernel (["__global__ void f (int *x) { int t = threadIdx.x + 2 * threadIdx.y + 6 * threadIdx.z;", ...
%!              "  int i = t + 24 * (blockIdx.x + 5 * blockIdx.y + 10 * blockIdx.z); x[i] = i; }"],
%!             [2, 3, 4]);
%! k.GridSize = [5, 2, 3];
%! expect (feval (k, zeros (1, 720, "int32", "gpuArray")), int32 (0:719));

## More than 48 KB of shared memory.
%!testif ; on_gpu ()
%! k = kernel (["__global__ void f (float *x) { extern __shared__ float s[]; int i = threadIdx.x;", ...
%!              "  s[14000 + i] = x[i]; __syncthreads (); x[i] = s[14063 - i]; }"], 64);
%! k.SharedMemorySize = 60000;
%! expect (feval (k, 1:64), single (64:-1:1));

%!testif ; on_gpu ()
%! k = kernel ("__global__ void nothing () {}");
%! feval (k);
%! wait (gpuDevice ());
%! assert ([k.NumRHSArguments, k.MaxNumLHSArguments], [0, 0]);

%!testif ; on_gpu ()
%! source = ["__constant__ float table[4]; __constant__ int count;", ...
%!           "struct P { char tag; double by; }; __constant__ P p;", ...
%!           "__global__ void f (float *x) { x[threadIdx.x] = table[threadIdx.x] * count + p.by; }"];
%! [k, other] = deal (kernel (source, 4), kernel (source, 4));
%! setConstantMemory (k, "table", gpuArray (single (1:8))(2:2:8), "count", 10);
%! before = feval (k, 1:4);
%! k.setConstantMemory ("table", [7, 7], "p", struct ("by", 0.5, "tag", 1));
%! expect (feval (k, 1:4), single ([70.5, 70.5, 60.5, 80.5]));
%! expect (before, single (20:20:80));
%! expect (feval (other, 1:4), single ([0, 0, 0, 0]));
%! fail ("setConstantMemory (k, 'table', 1:5)", "20 bytes, but table holds only 16");
%! fail ("setConstantMemory (k, 'table', gpuArray (1:2))", "gpuArray of single, not of double");
%! fail ("setConstantMemory (k, 'tab', 1)", "no __constant__ variable is called");

%!testif ; on_gpu ()
%! k = kernel (["struct Inner { char c; double d; };", ...
%!              "struct P { bool on; Inner inner; short list[3]; float2 z; };", ...
%!              "__global__ void f (double *x, P p) {", ...
%!              "  x[0] = p.on; x[1] = p.inner.c; x[2] = p.inner.d; x[3] = p.list[2]; x[4] = p.z.y; }"]);
%! p = struct ("z", 5i, "list", 2:4, "inner", struct ("c", 2, "d", gpuArray (3)), "on", true);
%! expect (feval (k, zeros (1, 5), p), 1:5);
%! p.inner.c = 300;
%! fail ("feval (k, zeros (1, 5), p)", 'argument 2 \(p\), field inner, field c, has the value 300');

%!testif ; on_gpu ()
%! k = kernel (["typedef struct { char id; double mass; float3 at; float2 z; } Body;", ...
%!              "__global__ void f (Body *b, const Body *c) { int i = threadIdx.x;", ...
%!              "  b[i].mass += c[1 - i].id; b[i].at.z = -1; b[i].z.y = 0; }"], 2);
%! bodies = struct ("id", {1; 2}, "mass", {10; 20}, "at", {1:3; 4:6}, "z", 1 + 1i);
%! after = feval (k, bodies, bodies);
%! assert ({after.id, after.mass, after.at},
%!         {int8(1), int8(2), 12, 21, single([1, 2, -1]), single([4, 5, -1])});
%! assert ({size(after), class(after(2).id), after(2).z, [bodies.mass]},
%!         {[2, 1], "int8", complex(single (1), 0), [10, 20]});
%! raw = zeros (40, 2, "uint8", "gpuArray");
%! assert (typecast (gather (feval (k, raw, bodies))(9:16), "double"), 2);

## A struct that points to what the kernel may write is a result.
%!testif ; on_gpu ()
%! k = kernel (["struct View { int n; const float *cells; }; struct Matrix { int n; float *cells; };", ...
%!              "__global__ void f (View a, Matrix b) { for (int i = 0; i < a.n; i++)", ...
%!              "  b.cells[i] += a.cells[i]; }"]);
%! m = struct ("n", 3, "cells", gpuArray (single (1:3)));
%! result = feval (k, m, m);
%! expect (result.cells, single (2:2:6));
%! expect (m.cells, single (1:3));
%! assert ([result.n, k.MaxNumLHSArguments], [3, 1]);

%!testif ; on_gpu ()
%! fail ("kernel (sprintf ('\\n\\n__global__ void f () { mistake; }'))", 'source.cu\(3\): error.*mistake');
%! fail ("kernel ('__device__ void f () {}')", "no __global__ function");
%! fail ("kernel ('__global__ void f () {}', 1, 'Options', '--no-such')", "no-such");
%! fail ("kernel (sprintf ('.version 8.0\\n.entry f () { nonsense }'), 1, '')", "the PTX is damaged");

%!testif ; on_gpu ()
%! file = cuda_file ("typical.cu");
%! expect (feval (kernel (file, 2, "doubled"), 1:2, 3:4, 2), single ([6, 8]));
%! k = kernel (file, 2, "doubled", "options", {"-D", "USE_DOUBLE=1"});
%! expect (feval (k, 1:2, 3:4, 2), [6, 8]);
%! assert (k.MaxThreadsPerBlock, 128);
%! expect (feval (kernel (file, 2, "advance<double, 5>"), 1:2, 2), [11, 12]);

%!testif ; on_gpu ()
%! k = kernel (cuda_file ("typical.cu"), 1, "waves::turn");
%! setConstantMemory (k, "phase", [10, 20]);
%! expect (feval (k, 1 + 1i, 2, 3i), 11 + 22i);

## Hand-written PTX, with a byte order mark and CRLF, in a folder on the path.
%!testif ; on_gpu ()
%! folder = [tempname() " it's here"];
%! mkdir (folder);
%! unwind_protect
%!   file = fopen (fullfile (folder, "my seven.ptx"), "w");
%!   fprintf (file, "%s\r\n", "\xEF\xBB\xBF// Stores 7.", ".version 7.0", ".target sm_75",
%!            ".address_size 64", ".visible .entry seven (.param .u64 x) {", ".reg .b64 %a;",
%!            "ld.param.u64 %a, [x];", "st.u32 [%a], 7;", "ret; }");
%!   fclose (file);
%!   addpath (folder);
%!   expect (feval (parallel.gpu.CUDAKernel ("my seven.ptx", "unsigned int *"), 0), uint32 (7));
%! unwind_protect_cleanup
%!   rmpath (folder);
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect

## MATLAB's way.
%!testif ; has_nvcc ()
%! [ptx, cu] = deal ([tempname() ".ptx"], cuda_file ("typical.cu"));
%! setenv ("GPUARRAY_TEST_PTX", ptx);
%! setenv ("GPUARRAY_TEST_CU", cu);
%! unwind_protect
%!   assert (system ('nvcc -w -ptx "$GPUARRAY_TEST_CU" -o "$GPUARRAY_TEST_PTX"'), 0);
%!   expect (feval (kernel (ptx, 2, cu, "doubled"), 1:2, 3:4, 2), single ([6, 8]));
%!   expect (feval (kernel (ptx, 2, cu, "advanceIf"), 1:2, 2), single ([5, 6]));
%!   expect (feval (kernel (ptx, 2, "short *, short", "fill_short"), 1:2, 9), int16 ([9, 9]));
%!   k = kernel (ptx, 1, "double2 *, const float2 *, double2", "turn");
%!   setConstantMemory (k, "phase", single ([10, 20]));
%!   expect (feval (k, 1 + 1i, 2, 3i), 11 + 22i);
%!   fail ("kernel (ptx, 1, cu)", "name the kernel that you want");
%! unwind_protect_cleanup
%!   unlink (ptx);
%! end_unwind_protect

%!testif ; on_gpu ()
%! assert (example_result ("run_own_kernel") < 1e-12);

%!testif ; on_gpu ()
%! k = adder ();
%! reset (gpuDevice ());
%! assert (! existsOnGPU (k) && k.ThreadBlockSize(1) == 64);
%! fail ("feval (k, 1, 1, 1, 1)", "no longer exists");
%! expect (feval (adder (), 1, 1, 1, 1), 2);
