## -*- texinfo -*-
## @deftypefn  {} {@var{mode} =} gpuCompatibility ()
## @deftypefnx {} {@var{previous} =} gpuCompatibility (@var{mode})
## Query or set whether gpuArrays follow Octave's host arrays or MATLAB's gpuArrays.
##
## In the default @var{mode}, @qcode{"octave"}, a script gives the same answers with gpuArrays as
## with host arrays.  Code that was written for MATLAB's gpuArrays can depend on ways in which
## those differ from host arrays.  The @var{mode} @qcode{"matlab"} provides them:
##
## @itemize
## @item
## @code{class (g)} is @qcode{"gpuArray"}, @code{isobject (g)} is true and
## @code{isa (g, "single")} is false.  Octave's own files and installed packages are still told
## the class of the elements.
##
## @item
## Given a gpuArray, a function such as @code{mean} runs on the device even if you have your own
## function of that name, as a method would.
##
## @item
## The device's random numbers start from seed 0, and only @code{gpurng} seeds them.
##
## @item
## @code{bsxfun} passes its function one element at a time.
##
## @item
## @code{ver}, @code{verLessThan}, @code{license}, @code{version ("-release")},
## @code{computer ("arch")} and @code{toolboxdir} answer as MATLAB R2024b with its parallel toolbox
## would, and @code{fields} exists.  Octave's own files and installed packages get the truth.
##
## @item
## Host arrays take @qcode{"all"}, @qcode{"omitnan"}, @qcode{"symmetric"} and their kin.
##
## @item
## A cpu device that @env{GPUARRAY_DEVICE} chose counts as a GPU.
##
## @item
## @code{mex} takes the arguments of @code{mexcuda}.
## @end itemize
##
## The mode lasts until it is set again or Octave ends.
##
## @example
## previous = gpuCompatibility ("matlab");
## class (gpuArray (1))
## gpuCompatibility (previous);
## @end example
## @seealso{isgpuarray, underlyingType, gpurng}
## @end deftypefn

function previous = gpuCompatibility (mode)
  if (nargin == 0 || nargout > 0)
    previous = merge (__gpu_acts_like_matlab__ (), "matlab", "octave");
  endif
  if (nargin > 0)
    if (! (ischar (mode) && isrow (mode) && any (strcmpi (mode, {"octave", "matlab"}))))
      error ('gpuCompatibility: MODE must be "octave" or "matlab"');
    endif
    __gpu_acts_like_matlab__ (strcmpi (mode, "matlab"));
  endif
endfunction
