## -*- texinfo -*-
## @deftypefn {} {[@var{counts}, @var{edges}, @var{bins}] =} histcounts (@var{x}, @var{edges})
## Count the elements of a real gpuArray in the bins between @var{edges}, which must be given. A
## bin includes its left edge, and the last bin includes both. @var{bins} holds each element's bin,
## or 0 if there is none.
##
## @example
## counts = histcounts (gpuArray ([0.5, 2, 7]), 0:2);
## @end example
## @seealso{discretize, histc}
## @end deftypefn

function [counts, edges, bins] = histcounts (x, edges)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "Invalid call to histcounts");
  endif
  bins = __gpu_bins__ ("histcounts", x, edges);
  counts = accumarray (bins(:) + 1, 1, [numel(edges), 1])(2:end).';
  edges = edges(:).';
endfunction
