## For messages: "complex single [2 3]".
function text = type_and_size (x)
  text = [merge(iscomplex (x), "complex ", ""), class(x), sprintf(" [%s]", sprintf (" %d", size (x))(2:end))];
endfunction
