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
%!   "say $(it).cu", ["\xEF\xBB\xBF" returning("mxCreateString (joined (BESIDE))", ...
%!                    "#include \"beside.h\"\n#include \"gpu/mxGPUArray.h\"\nconst char *joined (const char *);")]
%!   "beside.h", "#define BESIDE \"beside \""
%!   "more files/below.h", "#include <string>"
%!   "joined.cpp", ["#include <below.h>\nconst char *joined (const char *first) {" ...
%!                  "static std::string all = std::string (first) + TEXT; return all.c_str (); }"]});
%! unwind_protect
%!   mexcuda ("-c", "-outdir", folder, ["-I" folder "/more files"], "-DTEXT=\"a, $b `c` 'd'\"",
%!            [folder "/joined.cpp"]);
%!   mexcuda ([folder "/say $(it).cu"], [folder "/joined.o"], "-output", [folder "/say"], ["-L" folder]);
%!   addpath (folder);
%!   assert (say (), "beside a, $b `c` 'd'");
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
%!   assert (numel (strfind (shown, "-arch")), 2);
%!   assert (! isfolder ([folder "/new"]));
%! unwind_protect_cleanup
%!   remove (folder);
%! end_unwind_protect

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
