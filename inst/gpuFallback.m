## -*- texinfo -*-
## @deftypefn  {} {@var{mode} =} gpuFallback ()
## @deftypefnx {} {@var{previous} =} gpuFallback (@var{mode})
## Query or set what happens when a function cannot run on the device.
##
## Such a call takes the host fallback: its gpuArrays are gathered, Octave computes, and the
## results are uploaded.  The answer is right, but slow.  @var{mode} is one of:
##
## @table @asis
## @item @qcode{"warn"} (default)
## Warn once for each function, if an array has at least 65536 elements.  Setting this mode
## forgets which functions have warned.
##
## @item @qcode{"error"}
## Make every fallback an error, whatever its size.
##
## @item @qcode{"allow"}
## Say nothing.
## @end table
##
## The identifier of the warning and of the error is @code{gpuarray:host-fallback}.  Printing,
## plotting, saving and @code{gather} are not fallbacks.
##
## @example
## previous = gpuFallback ("error");
## g = sum (gpuArray (1:10));
## gpuFallback (previous);
## @end example
## @seealso{gpuStats}
## @end deftypefn

function previous = gpuFallback (mode)
  if (nargin == 0 || nargout > 0)
    previous = __gpu_fallback__ ();
  endif
  if (nargin > 0)
    if (! (ischar (mode) && isrow (mode) && any (strcmpi (mode, {"warn", "error", "allow"}))))
      error ('gpuFallback: MODE must be "warn", "error" or "allow"');
    endif
    __gpu_fallback__ (lower (mode));
  endif
endfunction
