## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isdistributed (@var{x})
## Return false: no array is spread over a pool of workers, as Octave has no such pools.
##
## @example
## isdistributed (gpuArray (1:3))
## @end example
## @seealso{isgpuarray, gcp}
## @end deftypefn

function tf = isdistributed (x)
  if (nargin != 1)
    print_usage ();
  endif
  tf = false;
endfunction
