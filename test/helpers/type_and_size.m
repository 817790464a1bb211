## For messages: "complex single [2 3]".
function text = type_and_size (x)
  extents = sprintf (" %d", size (x));
  text = [merge(iscomplex (x), "complex ", ""), class(x), " [", extents(2:end), "]"];
endfunction
