## The host's result WANT of the row NAME, put right where its fault makes it complex: Octave 7's
## lgamma takes -0 for a negative number.
function want = without_host_fault (name, args, want)
  if (strcmp (name, "lgamma") && isfloat (args{1}))
    want(args{1} == 0) = Inf;
  endif
endfunction
