## -*- texinfo -*-
## @deftypefn  {} {@var{k} =} parallel.gpu.CUDAKernel (@var{cu})
## @deftypefnx {} {@var{k} =} parallel.gpu.CUDAKernel (@var{cu}, @var{entry})
## @deftypefnx {} {@var{k} =} parallel.gpu.CUDAKernel (@var{ptx}, @var{cu})
## @deftypefnx {} {@var{k} =} parallel.gpu.CUDAKernel (@var{ptx}, @var{prototype})
## @deftypefnx {} {@var{k} =} parallel.gpu.CUDAKernel (@var{ptx}, @dots{}, @var{entry})
## @deftypefnx {} {@var{k} =} parallel.gpu.CUDAKernel (@dots{}, "Options", @var{options})
## Make a kernel from CUDA C++ or from PTX.
##
## @var{cu} and @var{ptx} are each the name of a file or the text itself.  @var{prototype} lists the
## parameters, as in @qcode{"float *, const float *, int"}.  Where the code has several kernels,
## @var{entry} chooses one: by name, as in @qcode{"add"} or @qcode{"add<float>"}, or by a part of
## its mangled name.  @var{options} is a cell array of the compiler's options, such as
## @qcode{"-DN=4"}.
##
## Set @code{@var{k}.ThreadBlockSize}, @code{@var{k}.GridSize} and
## @code{@var{k}.SharedMemorySize}, and run the kernel with
## @code{[@var{y1}, @dots{}] = feval (@var{k}, @var{x1}, @dots{})}.  Each pointer that is not
## @code{const} gets a copy of its argument, which is returned.  Host values are converted to the
## parameter's type; a gpuArray for a pointer must have that type already.
##
## @example
## % needs a GPU
## k = parallel.gpu.CUDAKernel (["__global__ void scale (double *x, double by)", ...
##                               "@{ x[threadIdx.x] *= by; @}"]);
## k.ThreadBlockSize = 4;
## y = feval (k, gpuArray (1:4), 10)
## @end example
## @seealso{setConstantMemory, gpuTexture, existsOnGPU}
## @end deftypefn

function k = CUDAKernel (varargin)
  options = {};
  if (nargin > 2 && ischar (varargin{end-1}) && strcmpi (varargin{end-1}, "Options"))
    options = varargin{end};
    varargin(end-1:end) = [];
    if (ischar (options))
      options = ostrsplit (options, " ", true);
    elseif (! iscellstr (options))
      refuse ("OPTIONS must be text or a cell array of texts");
    endif
  endif
  if (! any (numel (varargin) == 1:3)
      || ! all (cellfun (@(x) ischar (x) && rows (x) <= 1, varargin)))
    refuse ("takes the code, and then its .cu file or prototype and the entry, all as text");
  endif

  [ptx, source, prototype, entry] = deal ([]);
  [code, path] = text_of (varargin{1}, ! any (varargin{1} == "{"));
  if (__gpu_is_ptx__ (code))
    [ptx, path] = deal (code, []);
    if (numel (varargin) > 1)
      [source, path] = text_of (varargin{2}, has_extension (varargin{2}, {".cu", ".cuh", ".h"}));
      if (isempty (path) && isempty (strfind (source, "__global__")))
        [prototype, source] = deal (source, []);
      endif
    endif
  elseif (has_extension (path, {".ptx"}))
    refuse ("%s is not PTX; make it with nvcc -ptx", path);
  else
    source = code;
    if (numel (varargin) == 2)
      entry = varargin{2};
    elseif (numel (varargin) == 3)
      prototype = varargin{2};
    endif
  endif
  if (numel (varargin) == 3)
    entry = varargin{3};
  endif
  removed = fullfile (mexcuda ("-print-include"), "old_cuda", "removed.h");
  options{end+1} = ["--pre-include=" removed];
  try
    k = __gpu_kernel__ (ptx, source, path, prototype, entry, options);
  catch failure
    if (isempty (strfind (failure.message, "texture is not a template")))
      rethrow (failure);
    endif
    options{end+1} = "-DGA_TEXTURE_REFERENCES";
    k = __gpu_kernel__ (ptx, source, path, prototype, entry, options);
  end_try_catch
endfunction

## The contents and the path of the file that GIVEN names, or else GIVEN itself and [].
function [text, path] = text_of (given, must_be_file)
  [text, path] = deal (given, []);
  if (! isempty (given) && ! any (given == "\n"))
    path = file_in_loadpath (tilde_expand (given));
  endif
  if (! isempty (path))
    [file, reason] = fopen (path, "r");
    if (file < 0)
      refuse ("cannot read %s: %s", path, reason);
    endif
    text = fread (file, [1, Inf], "*char");
    fclose (file);
  elseif (must_be_file)
    refuse ("there is no file \"%s\"", given);
  endif
  if (any (text == 0))
    refuse ("the code must be text in ASCII or UTF-8, not binary or UTF-16");
  endif
endfunction

function tf = has_extension (name, extensions)
  tf = ischar (name) && any (strcmpi (name(max ([1, find(name == ".")]):end), extensions));
endfunction

function refuse (template, varargin)
  error ("parallel:gpu:kernel:InvalidCode", ["parallel.gpu.CUDAKernel: " template], varargin{:});
endfunction
