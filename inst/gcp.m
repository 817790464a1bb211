## -*- texinfo -*-
## @deftypefn {} {@var{pool} =} gcp ("nocreate")
## Return the current pool of workers, which is empty: Octave has no such pools.
##
## Code for MATLAB asks this before it uses a GPU.  Asking to create a pool is an error.
##
## @example
## isempty (gcp ("nocreate"))
## @end example
## @seealso{isdistributed}
## @end deftypefn

function pool = gcp (option)
  if (nargin < 1 || ! (ischar (option) && strcmpi (option, "nocreate")))
    error ('gcp: Octave cannot create a pool of workers; use gcp ("nocreate"), or parcellfun');
  endif
  pool = [];
endfunction
