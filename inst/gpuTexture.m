## -*- texinfo -*-
## @deftypefn  {} {@var{t} =} gpuTexture (@var{A})
## @deftypefnx {} {@var{t} =} gpuTexture (@var{A}, @var{name}, @var{value}, @dots{})
## Make a texture of the vector, matrix or 3-D array @var{A}.
##
## @code{@var{t}(@var{x}, @var{y}, @var{z})} samples it.  The coordinates broadcast, and
## @code{@var{t}(i, j)} is @code{@var{A}(i, j)} at whole numbers.  A kernel receives @var{t} as a
## @code{cudaTextureObject_t}, and fetches the type that @code{@var{t}.TexelType} names.
##
## @table @asis
## @item @qcode{"Filter"}
## Between elements: @qcode{"nearest"}, the default, or @qcode{"linear"}.  On a GPU, the weights for
## single data are rounded to multiples of 1/256.
##
## @item @qcode{"Address"}
## Outside the array: @qcode{"clamp"}, the default, repeats the edge, @qcode{"wrap"} the array and
## @qcode{"mirror"} its reflection; @qcode{"border"} gives zero.
##
## @item @qcode{"Dimensions"}
## Whether a kernel uses @code{tex1D}, @code{tex2D} or @code{tex3D}.  The default is the least that
## holds @var{A}.
## @end table
##
## @example
## t = gpuTexture (gpuArray (single (magic (4))), "Filter", "linear");
## halfway = t(1.5, 1:4)
## @end example
## @seealso{parallel.gpu.CUDAKernel, interpn}
## @end deftypefn

function t = gpuTexture (A, varargin)
  if (nargin < 1)
    print_usage ();
  elseif (! (isnumeric (A) || islogical (A)) || issparse (A))
    error ("gpuarray:texture", "gpuTexture: A must be a full numeric or logical array");
  elseif (mod (nargin, 2) == 0)
    error ("gpuarray:texture", "gpuTexture: options are pairs of a name and a value");
  endif
  [filter, address, dimensions] = deal (0);
  for pair = reshape (varargin, 2, [])
    switch (choice ("an option", pair{1}, {"Filter", "Address", "Dimensions"}))
      case 0
        filter = choice ("Filter", pair{2}, {"nearest", "linear"});
      case 1
        address = choice ("Address", pair{2}, {"clamp", "wrap", "mirror", "border"});
      case 2
        dimensions = gather (pair{2});
        if (! (isnumeric (dimensions) && isscalar (dimensions) && any (dimensions == 1:3)))
          error ("gpuarray:texture", "gpuTexture: Dimensions must be 1, 2 or 3");
        endif
    endswitch
  endfor
  t = __gpu_texture__ (A, filter, address, dimensions);
endfunction

## Counts from 0.
function number = choice (what, word, words)
  if (! (ischar (word) && rows (word) == 1 && any (strcmpi (word, words))))
    error ("gpuarray:texture", "gpuTexture: %s must be \"%s\" or \"%s\"", what,
           strjoin (words(1:end-1), "\", \""), words{end});
  endif
  number = find (strcmpi (word, words)) - 1;
endfunction
