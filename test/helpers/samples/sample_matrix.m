## A reproducible array of the size DIMS with elements from -1 to 1. KIND is 1 for double, 2 for
## single, and 3 and 4 for their complex forms. Square pages are well conditioned.
function x = sample_matrix (kind, dims, seed = 0)
  state = rand ("state");
  rand ("state", [kind, dims, seed]);
  x = 2 * rand (dims) - 1;
  if (kind > 2)
    x = complex (x, 2 * rand (dims) - 1);
  endif
  rand ("state", state);
  if (dims(1) == dims(2))
    ## Off the diagonal, so that rows must be interchanged.
    x += 3 * sqrt (dims(1)) * circshift (full (eye (dims(1))), 1);
  endif
  x = cast (x, merge (mod (kind, 2) == 1, "double", "single"));
endfunction
