## -*- texinfo -*-
## @deftypefn  {} {} mexcuda @var{option} @dots{} @var{file} @dots{}
## @deftypefnx {} {@var{folder} =} mexcuda ("-print-include")
## Build a MEX file from CUDA, C and C++ sources with NVIDIA's compiler, nvcc.
##
## The sources can include @file{gpu/mxGPUArray.h}, @file{gpuarray.h} and @file{gpuarray_mex.h},
## which lie in @var{folder}.  Object files and libraries may be named too.  The result is named
## after the first file, and is built for the selected GPU.
##
## @table @code
## @item -output @var{name}
## @itemx -outdir @var{folder}
## The result's name and folder.
##
## @item -I@var{folder} -L@var{folder} -l@var{library} -D@var{name}=@var{value} -U@var{name}
## As for any compiler.
##
## @item -c
## Only compile, to object files.
##
## @item -ptx
## Only compile, to PTX for @code{parallel.gpu.CUDAKernel}.
##
## @item -compatibleArrayDims
## Make @code{mwSize} an @code{int}.
##
## @item -lmwblas -lmwlapack
## Provide the routines of @file{blas.h} and @file{lapack.h}, with 64-bit integers.
##
## @item -g -G
## Add debugging information to the host's code, or to the kernels too.
##
## @item -R2018a
## Interleave the parts of complex host arrays.
##
## @item -dynamic
## Let kernels launch kernels.
##
## @item -v -n
## Show the commands and run them, or only show them.
##
## @item NVCCFLAGS=@dots{} CFLAGS=@dots{} CXXFLAGS=@dots{} LDFLAGS=@dots{} LINKLIBS=@dots{}
## Add options for nvcc, the host's compiler or the linker.
## @end table
##
## MATLAB's @option{-cxx} and @option{-f @var{file}} have no effect.  Other options, such as
## @option{-arch=sm_80}, go to nvcc, except for architectures that it no longer knows.  It is looked
## for in @env{MW_NVCC_PATH}, @env{CUDA_HOME}, @env{CUDA_PATH} and the @env{PATH}; if none of the
## first three is set, also in @file{/usr/local/cuda} and @file{/opt/cuda}.
##
## @example
## % needs a GPU
## fid = fopen ("count.cu", "w");
## fputs (fid, ['#include "gpu/mxGPUArray.h"' "\n" ...
##   'void mexFunction (int, mxArray **out, int, const mxArray **in) @{' ...
##   '  out[0] = mxCreateDoubleScalar (mxIsGPUArray (in[0])); @}']);
## fclose (fid);
## mexcuda count.cu
## count (gpuArray (1))
## @end example
## @seealso{gpuBorrow, gpuWrap, mex}
## @end deftypefn

function folder = mexcuda (varargin)
  headers = fullfile (fileparts (mfilename ("fullpath")), "include");
  if (nargin == 0)
    print_usage ();
  elseif (! (iscellstr (varargin) && all (cellfun ("rows", varargin) <= 1)))
    error ("mexcuda: each argument must be a string");
  elseif (isequal (varargin, {"-print-include"}))
    folder = headers;
    return;
  endif
  request = read_mex_arguments (varargin);
  request.includes(end+1:end+2) = {headers, octave_headers()};
  nvcc = find_nvcc ();
  request.flags = with_architectures (nvcc, request.flags);
  build_mex_file (nvcc, request);
endfunction

function folder = octave_headers ()
  folder = __octave_config_info__ ("octincludedir");
  if (! isfile (fullfile (folder, "mex.h")))
    error ("mexcuda: mex.h is not in %s; install Octave's development files (octave-dev)", folder);
  endif
endfunction

function nvcc = find_nvcc ()
  below = @(name, folder) repmat ({[getenv(name) folder]}, 1, ! isempty (getenv (name)));
  folders = [below("MW_NVCC_PATH", ""), below("CUDA_HOME", "/bin"), below("CUDA_PATH", "/bin"), ...
             ostrsplit(getenv ("PATH"), pathsep (), true)];
  if (isempty ([getenv("MW_NVCC_PATH"), getenv("CUDA_HOME"), getenv("CUDA_PATH")]))
    folders = [folders, {"/usr/local/cuda/bin", "/opt/cuda/bin"}];
  endif
  files = strcat (folders, "/nvcc");
  found = find (cellfun (@isfile, files), 1);
  if (isempty (found))
    error ("gpuarray:no-nvcc",
           ["mexcuda: NVIDIA's compiler nvcc was not found; install the CUDA Toolkit (or " ...
            "conda's cuda-nvcc), and put nvcc on the PATH or set CUDA_HOME"]);
  endif
  nvcc = make_absolute_filename (files{found});
endfunction
