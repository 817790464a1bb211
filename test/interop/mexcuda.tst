## Building MEX files with nvcc, which needs no GPU.

%!function folder = folder_with (name, files)
%!  folder = fullfile (tempname (), name);
%!  for file = files'
%!    [~] = mkdir (fileparts ([folder "/" file{1}]));
%!    fid = fopen ([folder "/" file{1}], "w");
%!    fputs (fid, file{2});
%!    fclose (fid);
%!  endfor
%!endfunction
%!function remove (folder)
%!  rmpath (folder);
%!  confirm_recursive_rmdir (false, "local");
%!  rmdir (fileparts (folder), "s");
%!endfunction
%!function text = returning (expression, preamble = "")
%!  text = ["#include \"mex.h\"\r\n" preamble "\r\nvoid mexFunction (int n, mxArray **out, int m, " ...
%!          "const mxArray **in) { out[0] = " expression "; }\r\n"];
%!endfunction

## Paths and definitions stay text, though nvcc itself uses a shell.
%!testif ; has_nvcc ()
%! odd = "it's a \"$HOME\", `echo x` [1]*";
%! folder = folder_with (odd, {
%!   "say $(touch $MARK).cu", ["\xEF\xBB\xBF" returning("mxCreateString (joined (BESIDE))", ...
%!                    "#include \"beside.h\"\n#include \"gpu/mxGPUArray.h\"\nconst char *joined (const char *);")]
%!   "beside.h", "#define BESIDE \"beside \""
%!   "more files/below.h", "#include <string>"
%!   "joined.cpp", ["#include <below.h>\nconst char *joined (const char *first) {" ...
%!                  "static std::string all = std::string (first) + TEXT; return all.c_str (); }"]});
%! setenv ("MARK", tempname ());
%! unwind_protect
%!   mexcuda ("-c", "-outdir", folder, ["-I" folder "/more files"], "-DTEXT=\"a, $b `c` 'd'\"",
%!            [folder "/joined.cpp"]);
%!   mexcuda ([folder "/say $(touch $MARK).cu"], [folder "/joined.o"], "-output", [folder "/say"], ["-L" folder]);
%!   addpath (folder);
%!   assert (say (), "beside a, $b `c` 'd'");
%!   assert (! isfile (getenv ("MARK")));
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

## C++ written for MATLAB takes its types for granted.
%!testif ; has_nvcc ()
%! folder = folder_with ("types", {"typed.cpp", returning("mxCreateLogicalScalar (is_set (in[0]))", [
%!   "#include \"matrix.h\"\n#include \"tmwtypes.h\"\n#include \"gpu/mxGPUArray.h\"\n" ...
%!   "const size_t *(*dims_of) (const mxGPUArray *) = mxGPUGetDimensions; real32_T unused;" ...
%!   "bool is_set (const mxArray *x) { const size_t *dims = mxGetDimensions (x);" ...
%!   "const bool *flags = mxGetLogicals (x); return flags[dims[1] - 1]; }"])});
%! unwind_protect
%!   mexcuda ("-outdir", folder, [folder "/typed.cpp"]);
%!   addpath (folder);
%!   assert ([typed([false, true]), typed([true, false])], [true, false]);
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

## A shared library is found again when the function is loaded.
%!testif ; has_nvcc ()
%! folder = folder_with ("a, b", {"seven.c", "int seven (void) { return 7; }"
%!                                "week.c", returning("mxCreateDoubleScalar (seven ())", "int seven (void);")});
%! unwind_protect
%!   mexcuda ("-outdir", folder, [folder "/seven.c"], "-Wl,-z,now",
%!            'NVCCFLAGS=-gencode=arch=compute_80,code=\"sm_80,compute_80\"');
%!   rename ([folder "/seven.mex"], [folder "/libseven.so.1"]);
%!   mexcuda ("-outdir", folder, [folder "/libseven.so.1"], [folder "/week.c"]);
%!   addpath (folder);
%!   assert (week (), 7);
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

## A new build replaces a function that is loaded.
%!testif ; has_nvcc ()
%! folder = folder_with ("a b", {"number.c", returning("mxCreateDoubleScalar (VALUE)", "")
%!                               "broken.c", "\nnot C"});
%! unwind_protect
%!   addpath (folder);
%!   mexcuda ("-outdir", folder, "-largeArrayDims", "-D", "VALUE=1", ['"' folder '/number.c"']);
%!   assert (number (), 1);
%!   mexcuda ("-outdir", folder, "-R2018a", [folder "/num*.c"], "-lmwgpu",
%!            'CFLAGS="$CFLAGS -fopenmp -DVALUE=mxGetComplexDoubles(in[0])[1].imag+!_OPENMP"');
%!   assert (number ([1+2i, 3+4i]), 4);
%!   fail ("mexcuda ([folder '/broken.c'])", "nvcc failed:.*a b/broken.c:2");
%!   fail ("mexcuda ([folder '/number.c'], '-arch=$(true)')", "would let a shell interpret");
%!   shown = evalc ("mexcuda ('-n', '-G', '-arch=sm_80', '-outdir', [folder '/new'], [folder '/number.c'])");
%!   assert (numel (strfind (shown, "-arch=sm_80")), 2);
%!   assert (! isfolder ([folder "/new"]));
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

## The old code may stay loaded, for a deleter or for C++'s sake, but it never runs in the new one's place.
%!testif ; has_nvcc ()
%! folder = folder_with ("kept", {"version_of.cpp", returning("number (m)", [
%!   "#include \"gpuarray_mex.h\"\nGA_MEX_ACCEPTS_CPU_DEVICE; static void drop (void *) {}" ...
%!   "inline int &shared () { static int calls; return calls; }" ...
%!   "mxArray *number (int m) { ga_mex_device (); shared ()++; if (!m) return mxCreateDoubleScalar (VALUE);" ...
%!   "mxArray *a = mxCreateNumericMatrix (1, 1, mxUINT64_CLASS, mxREAL);" ...
%!   "*(void **) mxGetData (a) = (void *) drop; return a; }"])});
%! build = @(value, where) mexcuda ("-outdir", where, sprintf ("-DVALUE=%d", value), [folder "/version_of.cpp"]);
%! unwind_protect
%!   addpath (folder);
%!   build (1, folder);
%!   loan = gpuBorrow (gpuArray (1:4));
%!   hold = @() gpuWrap (loan.pointer, [1, 4], "double", "Deleter", version_of (1));
%!   first = hold ();
%!   build (2, folder);
%!   assert (version_of (), 2);
%!   second = hold ();
%!   build (3, [folder "/elsewhere"]);
%!   rename ([folder "/elsewhere/version_of.mex"], [folder "/version_of.mex"]);
%!   clear version_of;
%!   fail ("version_of ()", "has been built again");
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

## Build lines that were written for MATLAB, and the names that their sources use.
%!testif ; has_nvcc ()
%! folder = folder_with ("lines", {"old.cpp", returning("run (in)", [
%!   "#include \"io64.h\"\n extern \"C\" { bool utIsInterruptPending (); int mxUnshareArray (mxArray *, bool);" ...
%!   "mxArray *mxCreateSharedDataCopy (const mxArray *); }" ...
%!   "mxArray *run (const mxArray **in) { const int *dims = mxGetDimensions (in[0]);" ...
%!   "mxUnshareArray ((mxArray *) in[0], true); creal32_T z = {3, 4}; structStat about;" ...
%!   "*mxGetPr (in[0]) = z.im + utIsInterruptPending () + getFileStat (\"/\", &about);" ...
%!   "mwSize turned[] = {dims[1], dims[0]}; mxArray *cells = mxCreateCellArray (2, turned);" ...
%!   "mxSetCell (cells, 0, mxCreateSharedDataCopy (in[0])); return cells; }"])
%!   "singles.c", returning("mxCreateDoubleScalar (mxGetComplexSingles (in[0])[1].imag)")});
%! unwind_protect
%!   notes = evalc (["mexcuda ('-outdir', folder, '-cxx', '-f', 'options.xml', '-compatibleArrayDims', '-lut'," ...
%!                   "'-gencode=arch=compute_30,code=sm_30', '-gencode', 'arch=compute_80,code=sm_80'," ...
%!                   "'CXXFLAGS=--compiler-options=-fPIC,-pthread'," ...
%!                   "'LDFLAGS=$LDFLAGS -Wl,-rpath -Wl,\"/opt/x y\"', [folder '/old.cpp'])"]);
%!   assert (strtrim (notes), "mexcuda: leaving out -gencode=arch=compute_30,code=sm_30, which this nvcc no longer knows");
%!   assert (any (strfind (fileread ([folder "/old.mex"]), "/opt/x y")));
%!   mexcuda ("-outdir", folder, "-R2018a", [folder "/singles.c"]);
%!   addpath (folder);
%!   source = zeros (1, 3);
%!   x = source(:);
%!   assert ({old(x), x, source}, {{[4; 0; 0], [], []}, [4; 0; 0], [0, 0, 0]});
%!   same = x;
%!   fail ("old (x)", "mxUnshareArray cannot part");
%!   assert (singles (single ([1+2i, 3+4i])), 4);
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

%!testif ; has_nvcc ()
%! library = built_mex ("test/interop/mex/solve_by_lapack.c", "-lmwblas", "-lmwlapack");
%! [A, b] = deal ([1, 2, 0; 4, 1, 1; 2, 9, 3], [1; 2; 3]);
%! [x, product, facts] = solve_by_lapack (A, b);
%! assert ([x, product], [A \ b, b], 1e-14);
%! assert (facts, [2, 3, 3, 0, 3, b' * b, svd(A)'], 1e-13);
%! fail ("mexcuda ('-outdir', tempname (), [getenv('GPUARRAY_TEST_DIR') '/interop/mex/solve_by_lapack.c'])",
%!       "link_with_lmwblas");

## The stand-in for nvcc reports the mode of the folder that it is to work in.
%!assert (output_of (["addpath (package); system ('chmod +x nvcc'); umask (0); setenv ('MW_NVCC_PATH', pwd ());" ...
%!                    "try mexcuda -arch=sm_80 a.c; catch failure; puts (failure.message(end-2:end)); end"],
%!                   {"nvcc", '#!/bin/sh\nstat -c %a "$TMPDIR"; exit 1\n'; "a.c", ""}), "700")

%!assert (output_of_child (["cellfun (@(name) setenv (name, '/nowhere'), {'PATH', 'CUDA_HOME', 'CUDA_PATH', 'MW_NVCC_PATH'});" ...
%!                          "try mexcuda (which ('has_nvcc')); catch failure; puts (failure.message(1:71)); end"]),
%!        "mexcuda: NVIDIA's compiler nvcc was not found; install the CUDA Toolkit")

%!assert (isfile (fullfile (mexcuda ("-print-include"), "gpu", "mxGPUArray.h")))
%!error <there is no file missing.cu> mexcuda missing.cu
%!error <no source file> mexcuda -v
%!error <-output needs a value> mexcuda -output
%!error <must be a string> mexcuda (1)
